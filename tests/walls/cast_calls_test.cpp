// `cast_rays` as a call: exact answers, lists and ties, the forms of its arguments, and its refusals.
#include "support/executors.hpp"
#include "support/guarded.hpp"
#include "support/heap.hpp"
#include "walls/cast_checks.hpp"

#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

namespace cast_cases {
namespace {

constexpr float just_below_one = 1 - 0x1p-24F;

/// A segment or a triangle that is square to x.
template <int D>
support::Wall<D> wall_at_x(float x) {
    if constexpr (D == 2)
        return {{{x, -9}, {x, 9}}};
    else
        return {{{x, -9, -9}, {x, 30, -9}, {x, -9, 30}}};
}

template <int D>
WallRay<D> along_x(float from, float to) {
    WallRay<D> ray{support::on_every_axis<D>(0.5F), support::on_every_axis<D>(0.5F)};
    ray.from[0] = from;
    ray.to[0] = to;
    return ray;
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, HitTilesOnTheirFaces) {
    const std::uint8_t solid[] = {0, 0, 1, 1, 0, 0, 0, 0, 0, 0};
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set({.width = 5, .height = 2}, solid));
    EXPECT_EQ(
        sound_casts<D>(tiles, {along_x<D>(0.5F, 6.5F), along_x<D>(4.5F, 3.5F), along_x<D>(0.5F, 2),
                               along_x<D>(2.5F, 4.5F), along_x<D>(-0x1p30F, 0x1p30F), along_x<D>(2.5F, 0),
                               along_x<D>(2, 0), along_x<D>(2.25F, 2.75F), along_x<D>(0, 1.999F)}),
        (std::vector<Cast>{{0.25F, {-1}, 0, 2},
                           {0.5F, {1}, 0, 3},
                           {just_below_one, {-1}, 0, 2},
                           {0.25F, {-1}, 0, 3},
                           {0.5F, {-1}, 0, 2},
                           {},
                           {},
                           {},
                           {}}));
}

TEST(Casts, HaveTheNormalOfAFlatWallAtASeamOfItsTiles) {
    const std::uint8_t solid[] = {1, 1, 1};
    sl::TileOccluder row, column;
    ASSERT_OK(row.set({.width = 3, .height = 1}, solid));
    ASSERT_OK(column.set({.width = 1, .height = 3}, solid));
    for (const float drift : {-2.0F, -1.0F, -0.5F, 0.0F, 0.5F, 1.0F, 2.0F})
        for (const float past : {0.0F, 1.0F}) {
            const WallRay<2> ray{{1 - drift, -1}, {1 + drift * past, past}};
            const WallRay<2> turned{{ray.from[1], ray.from[0]}, {ray.to[1], ray.to[0]}};
            EXPECT_EQ(sound_casts<2>(row, {ray})[0].normal, (Corner<3>{0, -1})) << drift << ' ' << past;
            EXPECT_EQ(sound_casts<2>(column, {turned})[0].normal, (Corner<3>{-1, 0})) << drift << ' ' << past;
        }
}

TEST(Casts, StopAtTheFrontOfATileThatTheyGraze) {
    const std::uint8_t solid[] = {1};
    sl::TileOccluder tile;
    ASSERT_OK(tile.set({.width = 1, .height = 1}, solid));
    const Cast cast = sound_casts<2>(tile, {{{-0.5F, -0x1p-21F}, {1.5F, 0x1p-20F}}})[0];
    EXPECT_EQ(cast, (Cast{0.25F, {-1}, 0, 0}));
}

TEST(Casts, DoNotHopRoundTheCornerOfATileThatTheyStartBy) {
    const std::uint8_t solid[] = {1};
    sl::TileOccluder tile;
    ASSERT_OK(tile.set({.width = 1, .height = 1}, solid));
    EXPECT_EQ(sound_casts<2>(tile, {{{-0x1p-19F, 1}, {0.5F - 0x1p-19F, 1 - 0x1p-20F}}})[0],
              (Cast{0x1p-18F, {-1}, 0, 0}));
}

TEST(Casts, HaveTheNormalOfTheFaceThatTheyStartOnAndRunAlong) {
    const std::uint8_t solid[] = {1};
    sl::TileOccluder tile;
    ASSERT_OK(tile.set({.width = 1, .height = 1}, solid));
    EXPECT_EQ(sound_casts<2>(tile, {{{0.95F, 0x1p-9F}, {0x1p20F, 0x1p-9F}}})[0].normal, (Corner<3>{0, -1}));
}

TEST(Casts, LandOnTheNearSideOfARidge) {
    const float heights[] = {0, 1, 0, 0, 1, 0};
    sl::TerrainOccluder terrain;
    ASSERT_OK(terrain.set({.width = 3, .height = 2}, heights));
    const float part = std::sqrt(0.5F);
    EXPECT_EQ(
        sound_casts<3>(terrain, {{{0, 1, 0.5F}, {1, 1, 0.5F}}, {{2, 1, 0.5F}, {1, 1, 0.5F}}}),
        (std::vector<Cast>{{just_below_one, {-part, part}, 0, 0}, {just_below_one, {part, part}, 0, 1}}));
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, GiveATieToTheEarliestOccluderAndTheLowestElement) {
    // Enough for many leaves, which the walk meets in its own order.
    std::vector<support::Wall<D>> pile(100, wall_at_x<D>(2));
    pile[0] = pile[1] = pile[2] = wall_at_x<D>(3);
    support::WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, pile));
    support::ShapeScene<D> instances, bodies;
    instances.add_kind(pile);
    bodies.add_kind(sl::Shape<D>{.radius = 1});
    instances.shapes.assign(40, {});
    instances.shapes[0].position[0] = 1;
    bodies.shapes.assign(40, {0, along_x<D>(3, 0).from});
    bodies.shapes[0].position[0] = bodies.shapes[1].position[0] = 4;
    sl::ShapeOccluder<D> copies, balls;
    ASSERT_OK(set_shapes(copies, instances));
    ASSERT_OK(set_shapes(balls, bodies));
    const std::uint8_t solid[] = {0, 0, 1};
    sl::TileOccluder tiles, never_set;
    ASSERT_OK(tiles.set({.width = 3, .height = 1}, solid));

    const CastRays<D> ray = {along_x<D>(0.5F, 6.5F)};
    const auto hit = [](std::uint32_t occluder, std::uint32_t element) {
        return std::vector<Cast>{{0.25F, {-1}, occluder, element}};
    };
    EXPECT_EQ(sound_casts<D>({walls, copies, balls, tiles}, ray), hit(0, 3));
    EXPECT_EQ(sound_casts<D>({never_set, copies, balls, tiles, walls}, ray), hit(1, 1));
    EXPECT_EQ(sound_casts<D>({balls, tiles, walls, copies}, ray), hit(0, 2));
    EXPECT_EQ(sound_casts<D>({tiles, walls, copies, balls}, ray), hit(0, 2));
    EXPECT_EQ(sound_casts<D>({}, ray), std::vector<Cast>(1));
}

/// Every kind that the dimension has, in one place.
template <int D>
struct MixedLevel {
    support::ShapeScene<D> scene;
    sl::ShapeOccluder<D> things;
    support::WallOccluder<D> walls;
    sl::TileOccluder tiles;
    sl::TerrainOccluder terrain;
    sl::Occluders<D> list{things, tiles, walls};

    explicit MixedLevel(std::size_t rays) {
        support::Random random(D);
        scene = support::draw_shape_scene<D>({.shapes = 20, .rays = rays}, random);
        EXPECT_OK(set_shapes(things, scene));
        EXPECT_OK(support::set_walls<D>(
            walls,
            support::draw_wall_scene<D>({support::WallStyle::grazing, -22, D == 2 ? 30 : 400, 0}, random)
                .walls));
        const sl::GroundGrid grid{16, 16, 1.1F, {-9, -9}};
        std::vector<std::uint8_t> solid;
        std::vector<float> heights;
        while (solid.size() < 256) {
            solid.push_back(random.one_in(12) ? 1 : 0);
            heights.push_back(random.symmetric(1) - 6);
        }
        EXPECT_OK(tiles.set(grid, solid));
        EXPECT_OK(terrain.set(grid, heights));
        if constexpr (D == 3) {
            EXPECT_OK(list.add(terrain));
        }
    }
};

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, GiveTheNearestHitOfAList) {
    const MixedLevel<D> level(600);
    std::vector<Cast> nearest(600);
    for (std::uint32_t entry = 0; entry < level.list.size(); ++entry) {
        const std::vector<Cast> alone = casts_of<D>(level.list[entry], level.scene.rays);
        for (std::size_t i = 0; i < alone.size(); ++i)
            if (alone[i].fraction < nearest[i].fraction)
                nearest[i] = {alone[i].fraction, alone[i].normal, entry, alone[i].element};
    }
    EXPECT_EQ(sound_casts<D>(level.list, level.scene.rays), nearest);
    for (std::uint32_t entry = 0; entry < level.list.size(); ++entry)
        EXPECT_GT(std::ranges::count(nearest, entry, &Cast::occluder), 5) << entry;
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, MissWithNoLengthOrAnEndThatIsNotFinite) {
    const MixedLevel<D> level(300);
    CastRays<D> rays = level.scene.rays;
    std::vector<Cast> expected = casts_of<D>(level.list, rays);
    const float bad[] = {not_a_number, sl::unlimited, -sl::unlimited};
    for (std::size_t i = 0; i < rays.size(); i += 2) {
        if (i % 7 == 0)
            rays[i].to = rays[i].from;
        else
            (i % 4 == 0 ? rays[i].from : rays[i].to)[i / 12 % D] = bad[i % 3];
        expected[i] = {};
    }
    EXPECT_EQ(sound_casts<D>(level.list, rays), expected);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, HaveTheSameBitsHoweverTheyAreGrouped) {
    const MixedLevel<D> level(2100);
    const support::RayArrays<D> ends(level.scene.rays);
    const sl::VecView<D> from = ends.from.view(), to = ends.to.view();
    const std::vector<Cast> whole = casts_of<D>(level.list, level.scene.rays);
    support::Scheduler scheduler(support::Order::falling, 3);
    EXPECT_EQ(casts_between<D>(level.list, from, to, whole.size(), scheduler.executor()), whole);
    EXPECT_GT(scheduler.tasks_run(), 1U);
    std::vector<float> fraction(whole.size());
    ASSERT_OK(sl::cast_rays(from, to, level.list, fraction));
    EXPECT_TRUE(std::ranges::equal(fraction, whole, {}, {}, &Cast::fraction));

    support::on_every_backend([&] {
        auto expected = whole.begin();
        for (const std::size_t count : {0U, 1U, 2U, 3U, 7U, 17U, 64U, 65U, 129U}) {
            const auto first = static_cast<std::size_t>(expected - whole.begin());
            for (const Cast& cast :
                 casts_between<D>(level.list, from.subspan(first, count), to.subspan(first, count), count))
                ASSERT_EQ(cast, *expected++) << count;
        }
        const sl::VecView<D> many = to.subspan(0, 131);
        support::VectorArrays<D> copies;
        for (std::size_t i = 0; i < many.size(); ++i)
            copies.push_back(as_corner(from[0]));
        const auto casts = [&](const sl::VecIn<D>& a, const sl::VecIn<D>& b) {
            return casts_between<D>(level.list, a, b, many.size());
        };
        EXPECT_EQ(casts(from[0], many), casts(copies.view(), many));
        EXPECT_EQ(casts(many, from[0]), casts(many, copies.view()));
        EXPECT_EQ(casts(from[0], to[0]), std::vector<Cast>(many.size(), whole[0]));
    });
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Casts, StayInsideTheirArraysAndNeverAllocate) {
    const MixedLevel<D> level(131);
    const std::vector<Cast> expected = casts_of<D>(level.list, level.scene.rays);
    const support::GuardedPages pages[12];
    support::on_every_backend([&] {
        for (const support::Edge edge : {support::Edge::front, support::Edge::back})
            for (const std::size_t count : {1U, 3U, 9U, 31U, 131U}) {
                float* arrays[10];
                for (std::size_t k = 0; k < 10; ++k)
                    arrays[k] = pages[k].place<float>(count, edge).data();
                for (std::size_t i = 0; i < count * D; ++i) {
                    arrays[i % D][i / D] = level.scene.rays[i / D].from[i % D];
                    arrays[3 + i % D][i / D] = level.scene.rays[i / D].to[i % D];
                }
                const sl::CastOptions<D> options{sl::VecSpan<D>(arrays + 6, count),
                                                 pages[10].place<std::uint32_t>(count, edge),
                                                 pages[11].place<std::uint32_t>(count, edge)};
                const std::size_t allocations = support::heap_allocations();
                const sl::Status status =
                    sl::cast_rays(sl::VecView<D>(arrays, count), sl::VecView<D>(arrays + 3, count),
                                  level.list, {arrays[9], count}, options);
                EXPECT_EQ(support::heap_allocations(), allocations);
                ASSERT_OK(status);
                EXPECT_EQ(arrays[9][count - 1], expected[count - 1].fraction);
            }
    });
}

TEST(Casts, NameEachRefusalAndWriteNothing) {
    std::vector<float> floats(40, 42);
    std::vector<std::uint32_t> words(8, 42);
    float* const f = floats.data();
    const sl::Vec3View from(f, f + 4, f + 8, 4), to(f + 12, f + 16, f + 20, 4);
    const std::span<float> fraction(f + 24, 4);
    const std::span<std::uint32_t> indices(words.data(), 4),
        null_indices(static_cast<std::uint32_t*>(nullptr), 4);
    const auto expect = [&](sl::Status got, sl::Status status, const std::string& start) {
        EXPECT_EQ(got, status) << start;
        EXPECT_EQ(std::string(sl::last_failure().cause).substr(0, start.size()), start);
        EXPECT_EQ(std::ranges::count(floats, 42.0F) + std::ranges::count(words, 42U), 48) << start;
    };
    const auto with = [&](const sl::CastOptions3& options) {
        return sl::cast_rays(from, to, {}, fraction, options);
    };
    using enum sl::Status;
    expect(sl::cast_rays(from.subspan(0, 3), to, {}, fraction), size_mismatch, "from differs");
    expect(sl::cast_rays(from, to.subspan(0, 3), {}, fraction), size_mismatch, "to differs");
    expect(with({.normal = sl::Vec3Span(f + 28, f + 32, f + 36, 3)}), size_mismatch,
           "options.normal differs");
    expect(with({.occluder = indices.first(3)}), size_mismatch, "options.occluder differs");
    expect(with({.element = indices.first(0)}), size_mismatch, "options.element differs");

    expect(sl::cast_rays(sl::Vec3View(f, nullptr, f, 4), to, {}, fraction), invalid_argument,
           "from is a null");
    expect(sl::cast_rays(from, sl::Vec3View(f, f, nullptr, 4), {}, fraction), invalid_argument,
           "to is a null");
    expect(sl::cast_rays(from, to, {}, {static_cast<float*>(nullptr), 4}), invalid_argument,
           "fraction is a null");
    expect(with({.normal = sl::Vec3Span(f + 28, f + 32, nullptr, 4)}), invalid_argument,
           "options.normal is a null");
    expect(with({.occluder = null_indices}), invalid_argument, "options.occluder is a null");
    expect(with({.element = null_indices}), invalid_argument, "options.element is a null");

    expect(sl::cast_rays(from, to, {}, {f, 4}), overlap, "fraction overlaps");
    expect(sl::cast_rays(from, to, {}, {f + 23, 4}), overlap, "fraction overlaps");
    expect(with({.normal = sl::Vec3Span(f + 27, f + 32, f + 36, 4)}), overlap, "options.normal overlaps");
    expect(with({.normal = sl::Vec3Span(f + 28, f + 32, f + 35, 4)}), overlap, "options.normal overlaps");
    expect(with({.occluder = indices, .element = std::span(words).subspan(3, 4)}), overlap,
           "options.element overlaps");

    const std::uint8_t solid[] = {1};
    sl::TileOccluder y_up, z_up;
    ASSERT_OK(y_up.set({.width = 1, .height = 1}, solid));
    ASSERT_OK(z_up.set({.width = 1, .height = 1, .up = sl::UpAxis::z}, solid));
    const sl::Occluder3 callback{[](void*, const sl::RayBlock3&, sl::MaskSpan) { ADD_FAILURE(); }};
    expect(sl::cast_rays(from, to, {y_up, callback}, fraction), invalid_argument,
           "occluders holds a callback");
    EXPECT_EQ(sl::last_failure().index, 1U);
    expect(sl::cast_rays(from, to, sl::Occluder3{}, fraction), invalid_argument,
           "an entry of occluders has a null");
    expect(sl::cast_rays(from, to, {y_up, z_up}, fraction), invalid_argument,
           "occluders holds walls with different up");
    if constexpr (sizeof(std::size_t) > 4)
        expect(sl::cast_rays(from[0], to[0], {}, {f, std::size_t{sl::no_index} + 1}), invalid_argument,
               "the output has 2^32");
}

} // namespace
} // namespace cast_cases
