// What the search asks of tiles, beyond plain rays: rays to a target with a radius, and whole hidden boxes.
#include "src/walls/cast/built_in.hpp"
#include "support/building.hpp"
#include "walls/tile_checks.hpp"

namespace grid_cases {
namespace {

using sl::walls::BuiltIn;

const BuiltIn& kind_of(const sl::TileOccluder& tiles) {
    return *sl::walls::built_in_at(sl::Occluder2(tiles).context);
}

struct BodyRay {
    Ray<2> ray;
    sl::Vec2 centre;
    float radius;
    bool arrives_clear = true;
};

using AskTiles = void (BuiltIn::*)(const sl::kernels::Fans&, const sl::walls::Bodies&, int) const noexcept;

/// Whether each of up to 256 rays is left clear. Neighbours with the same eye make a fan.
std::vector<bool> left_clear(const sl::TileOccluder& tiles, AskTiles ask, const std::vector<BodyRay>& rays,
                             int dimension) {
    std::vector<float> eye[3], to[3], centre[3], radius;
    std::vector<std::uint32_t> ends;
    const auto append = [&](std::vector<float>* arrays, sl::Vec2 p) {
        const sl::Vec3 raised =
            dimension == 2 ? sl::Vec3{p.x, p.y, 0} : in_world_order(tiles.grid(), {p.x, p.y, -9});
        arrays[0].push_back(raised.x);
        arrays[1].push_back(raised.y);
        arrays[2].push_back(raised.z);
    };
    std::uint64_t clear[] = {~0ULL, ~0ULL, ~0ULL, ~0ULL};
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const sl::Vec2 from = rays[i].ray.from;
        if (i == 0 || from.x != rays[i - 1].ray.from.x || from.y != rays[i - 1].ray.from.y) {
            append(eye, from);
            ends.push_back(static_cast<std::uint32_t>(i));
        }
        ++ends.back();
        append(to, rays[i].ray.to);
        append(centre, rays[i].centre);
        radius.push_back(rays[i].radius);
        clear[i / 64] ^= std::uint64_t{rays[i].arrives_clear ? 0U : 1U} << i % 64;
    }
    (kind_of(tiles).*ask)({ends.size(),
                           rays.size(),
                           {eye[0].data(), eye[1].data(), eye[2].data()},
                           ends.data(),
                           {to[0].data(), to[1].data(), to[2].data()},
                           clear},
                          {{centre[0].data(), centre[1].data(), centre[2].data()}, radius.data()}, dimension);
    std::vector<bool> result;
    for (std::size_t i = 0; i < 256; ++i) {
        const bool bit = (clear[i / 64] >> i % 64 & 1) != 0;
        if (i < rays.size())
            result.push_back(bit);
        else if (!bit)
            ADD_FAILURE() << "bit " << i << " is past the last ray";
    }
    return result;
}

/// Whether the centre or a point on the rim shows, by the steps that the search takes.
bool shows(const sl::TileOccluder& tiles, sl::Vec2 eye, sl::Vec2 centre, float radius) {
    const auto passes = [&](AskTiles ask, sl::Vec2 from, sl::Vec2 to) -> bool {
        return left_clear(tiles, ask, {{{from, to}, centre, radius}}, 2)[0];
    };
    const float scale = radius / std::hypot(centre.x - eye.x, centre.y - eye.y);
    const auto aside = [&](float radii) {
        return sl::Vec2{centre.x - (centre.y - eye.y) * scale * radii,
                        centre.y + (centre.x - eye.x) * scale * radii};
    };
    const auto rim_shows = [&](float side) {
        return passes(&BuiltIn::drop_buried, eye, aside(side)) &&
               passes(&BuiltIn::block_around, eye, aside(side)) &&
               passes(&BuiltIn::block_around, centre, aside(side * 65 / 64));
    };
    return passes(&BuiltIn::block_around, eye, centre) || rim_shows(1) || rim_shows(-1);
}

TEST_ON_EVERY_BACKEND(TileBodies, ABuildingShowsFromEverySideButNotThroughAWallBesideIt) {
    for (int side = 2; side <= 5; ++side) {
        Tiles level = blank_level<std::uint8_t>({.width = 40, .height = 40});
        for (int i = 0; i < side * side; ++i)
            level.at(18 + i % side, 18 + i / side) = 1;
        const sl::TileOccluder alone = occluder_for(level);
        for (int y = 0; y < 40; ++y)
            level.at(17, y) = 1;
        const sl::TileOccluder walled = occluder_for(level);
        const float half = static_cast<float>(side) / 2, middle = 18 + half;
        for (int turn = 0; turn < 48; ++turn) {
            const float radians = static_cast<float>(turn) * 0.13089969F;
            const sl::Vec2 eye{middle + 12 * std::cos(radians), middle + 12 * std::sin(radians)};
            EXPECT_TRUE(shows(alone, eye, {middle, middle}, half * 1.415F)) << side << ' ' << turn;
            if (eye.x < 17 || eye.x >= 18) {
                EXPECT_EQ(shows(walled, eye, {middle, middle}, half * 1.415F), eye.x >= 18)
                    << side << ' ' << turn;
            }
        }
    }
}

TEST_ON_EVERY_BACKEND(TileBodies, TheLargestRadiusTakesInEveryTile) {
    const Tiles level{{sl::max_grid_side, 3, 1e-3F}, std::vector<std::uint8_t>(3 * sl::max_grid_side, 1)};
    const sl::TileOccluder tiles = occluder_for(level);
    const Ray<2> ray{{-1, 0.0012F}, {19.9F, 0.0025F}};
    for (const AskTiles ask : {&BuiltIn::block_around, &BuiltIn::drop_buried})
        EXPECT_EQ(left_clear(tiles, ask,
                             {{ray, {5, 0.0015F}, 3e38F}, {ray, {5, 1}, 3e38F}, {ray, {5, 0.0015F}, 1e-38F}},
                             2),
                  (std::vector{true, false, false}));
}

TEST(TileBodies, MatchBruteForce) {
    support::Random random(21);
    std::size_t spared = 0, dropped = 0, kept = 0;
    for (std::size_t n = 0; n < support::scaled(120, 120) && !HasFailure(); ++n) {
        const Tiles level = draw_tiles(random, draw_grid(random, 50), 2 + random.below(5));
        const sl::TileOccluder tiles = occluder_for(level);
        const auto place = [&](sl::Vec2 p) { return place_of(level.grid, p.x, p.y); };
        std::vector<BodyRay> rays(1 + random.below(n % 4 == 0 ? 6 : 256));
        std::vector<bool> clear, unburied;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            BodyRay& body = rays[i];
            const Ray<2> within = draw_tile_ray(random, level.grid, 3);
            body = {draw_tile_ray(random, level.grid, 6), within.from,
                    static_cast<float>(random.between(1, random.one_in(4) ? 400 : 60)) / 8 *
                        level.grid.cell_size,
                    !random.one_in(8)};
            if (random.one_in(2))
                body.ray.to = within.to;
            if (n % 2 == 0 && i != 0 && random.one_in(2))
                body.ray.from = rays[i - 1].ray.from;
            const sl::Vec2 centre = place(body.centre), to = place(body.ray.to);
            const bool is_building = stands_in_solid(level, centre);
            const auto is_wall = [&](TileAt tile) {
                return !is_building ||
                       !support::is_tile_of_building(tile.x, tile.y, centre.x, centre.y,
                                                     double{body.radius} / level.grid.cell_size,
                                                     [&](std::int64_t x, std::int64_t y) {
                                                         return is_solid(level, {x, y});
                                                     });
            };
            clear.push_back(body.arrives_clear && !enters_solid(level, place(body.ray.from), to, 1, is_wall));
            unburied.push_back(body.arrives_clear &&
                               !(stands_in_solid(level, to) && is_wall(tile_of(level, to))));
            spared += clear.back() && tiles_block(level, body.ray) ? 1U : 0U;
            dropped += body.arrives_clear && !unburied.back() ? 1U : 0U;
            kept += unburied.back() && stands_in_solid(level, to) ? 1U : 0U;
        }
        support::on_every_backend([&] {
            for (const int dimension : {2, 3}) {
                ASSERT_EQ(left_clear(tiles, &BuiltIn::block_around, rays, dimension), clear) << "level " << n;
                ASSERT_EQ(left_clear(tiles, &BuiltIn::drop_buried, rays, dimension), unburied)
                    << "level " << n;
            }
        });
    }
    EXPECT_GT(std::min({spared, dropped, kept}), 3U);
}

TEST(TileBodies, OnlyALevelWithTilesHasAnUpAxis) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        EXPECT_EQ(
            kind_of(occluder_for(blank_level<std::uint8_t>({.width = 1, .height = 1, .up = up}))).up_axis(),
            up);
        EXPECT_FALSE(kind_of(occluder_for(blank_level<std::uint8_t>({.width = 1, .up = up}))).up_axis());
    }
}

// Eyes and corners are often on a face, where an end leaves its tile.
TEST(TileBoxes, EveryRayToAHiddenBoxIsBlocked) {
    support::Random random(22);
    std::size_t hidden = 0, asked = 0;
    for (std::size_t n = 0; n < support::scaled(150, 10) && !HasFailure(); ++n) {
        const Tiles level = draw_tiles(random, draw_grid(random, 24), 2 + random.below(4));
        const sl::TileOccluder tiles = occluder_for(level);
        for (int i = 0; i < 400; ++i, ++asked) {
            const Ray<2> ray = draw_tile_ray(random, level.grid, 7);
            const auto corner = [&](float at, float way) {
                return random.one_in(2)
                           ? at
                           : at + way * static_cast<float>(random.between(0, 4)) / 4 * level.grid.cell_size;
            };
            const float xs[] = {corner(ray.to.x, -1), ray.to.x, corner(ray.to.x, 1)};
            const float ys[] = {corner(ray.to.y, -1), ray.to.y, corner(ray.to.y, 1)};
            const sl::walls::EyeAndBox view{
                {ray.from.x, ray.from.y, 0}, {xs[0], ys[0], 0}, {xs[2], ys[2], 0}, 100};
            sl::walls::EyeAndBox raised = view;
            if (level.grid.up == sl::UpAxis::y)
                for (float* point : {raised.eye, raised.low, raised.high})
                    std::swap(point[1], point[2]);
            const bool hides = kind_of(tiles).hides(view, 2);
            ASSERT_EQ(kind_of(tiles).hides(raised, 3), hides);
            hidden += hides ? 1U : 0U;
            for (int k = 0; hides && k < 9; ++k)
                ASSERT_TRUE(tiles_block(level, {ray.from, {xs[k % 3], ys[k / 3]}}))
                    << "level " << n << ", box " << i;
        }
    }
    EXPECT_GT(hidden, asked / 50);
}

} // namespace
} // namespace grid_cases
