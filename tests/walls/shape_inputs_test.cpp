// The forms in which shapes are given, the cause of each refusal, and their memory.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "support/heap.hpp"
#include "support/shape_checks.hpp"

#include <bit>

namespace shape_checks {
namespace {

TEST_ON_SHAPES(ShapeInputs, EachMemberIsOneValueOrMany) {
    const sl::Shape<D> kinds[] = {ball<D>(1), ball<D>(2)};
    const float x[] = {0, 10}, zeros[] = {0, 0}, scales[] = {2, 1};
    const float* const axes[] = {x, zeros, zeros};
    const sl::VecView<D> position(axes, 2);
    sl::ShapeOccluder<D> shapes;
    // Whether there is a shape at each place, and whether it is a large one.
    const auto expect_shapes = [&](sl::Status status, std::size_t size, const std::vector<float>& clear) {
        EXPECT_OK(status);
        EXPECT_EQ(shapes.size(), size);
        Rays<D> rays;
        for (const double across : {0.0, 1.5, 10.0, 11.5})
            rays.push_back({at<D>(across, -5), at<D>(across, 5)});
        EXPECT_EQ(clarities<D>(shapes, rays), clear);
    };
    expect_shapes(sl::Status::ok, 0, {1, 1, 1, 1});
    expect_shapes(shapes.set(kinds[0], {}), 1, {0, 1, 1, 1});
    expect_shapes(shapes.set(kinds, {}), 2, {0, 0, 1, 1});
    expect_shapes(shapes.set(kinds, {.position = position}), 2, {0, 1, 0, 0});
    expect_shapes(shapes.set(kinds, {.kind = 1U, .position = position}), 2, {0, 0, 0, 0});
    expect_shapes(shapes.set(kinds[0], {.position = position, .scale = scales}), 2, {0, 0, 0, 1});
    expect_shapes(shapes.set(kinds[0], {.position = position[1], .scale = 2.0F}), 1, {1, 1, 0, 0});
    expect_shapes(shapes.set(kinds, {.position = position.subspan(0, 0)}), 0, {1, 1, 1, 1});
    expect_shapes(shapes.set(kinds[0], {}), 1, {0, 1, 1, 1});
    sl::ShapeOccluder<D> moved = std::move(shapes);
    EXPECT_FALSE(sees<D>(moved, at<D>(0, -5), at<D>(0, 5)));
    shapes = std::move(moved);
    expect_shapes(shapes.set({}, {}), 0, {1, 1, 1, 1});
}

TEST_ON_SHAPES(ShapeInputs, APositionThatIsNotFiniteBlocksNothingAndFailsNothing) {
    ShapeScene<D> scene = drawn<D>({.shapes = 90, .smoke = true}), rest = scene;
    rest.shapes.clear();
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        Placed<D>& shape = scene.shapes[i];
        if (i % 3 == 1) {
            rest.shapes.push_back(shape);
            continue;
        }
        shape.position[i % D] = i % 4 == 0 ? sl::unlimited : not_a_number;
        shape.turn.fill(i % 5 == 0 ? 0 : not_a_number);
        shape.scale[0] = i % 2 == 0 ? 0 : not_a_number;
    }
    const sl::ShapeOccluder<D> expected = occluder_of(rest);
    sl::ShapeOccluder<D> shapes = occluder_of(scene);
    EXPECT_EQ(shapes.size(), 90U);
    EXPECT_EQ(clarities<D>(shapes, scene.rays), clarities<D>(expected, scene.rays));
    ASSERT_OK(shapes.set(ball<D>(1), {.position = vec<D>(not_a_number, 0), .scale = 0.0F}));
    EXPECT_EQ(clarities<D>(shapes, scene.rays), std::vector<float>(scene.rays.size(), 1));
}

TEST_ON_SHAPES(ShapeInputs, EachRefusalNamesItsCauseAndLeavesTheOldShapes) {
    using Shape = sl::Shape<D>;
    const ShapeScene<D> scene = drawn<D>({.smoke = true});
    sl::ShapeOccluder<D> shapes = occluder_of(scene);
    const std::vector<float> before = clarities<D>(shapes, scene.rays);

    const auto expect_bad_kind = [&](const Shape& kind, const char* words) {
        const Shape kinds[] = {ball<D>(1), ball<D>(1), kind};
        support::expect_refusal(shapes.set(kinds, {.kind = 0U}), sl::Status::invalid_argument, words, 2);
    };
    for (const float size : {0.0F, -1.0F, 0.99e-6F, 1.01e9F, sl::unlimited, not_a_number}) {
        expect_bad_kind(ball<D>(size), "a radius");
        expect_bad_kind(Shape::capsule(size, 1), "a radius");
        expect_bad_kind(Shape::capsule(1, size), "whose height");
        expect_bad_kind(Shape::box(D == 2 ? vec<D>(1, size) : vec<D>(1, 1, size)), "a box with a side");
    }
    expect_bad_kind(Shape::capsule(1, 1.99F), "whose height");
    expect_bad_kind(ball<D>(1).with_sight_depth(-1), "sight_depth that is");
    expect_bad_kind(ball<D>(1).with_sight_depth(not_a_number), "sight_depth that is");
    expect_bad_kind({.form = sl::ShapeForm::instance}, "no walls");
    expect_bad_kind(scene.kinds.back().with_sight_depth(1), "no inside");
    expect_bad_kind({.form = std::bit_cast<sl::ShapeForm>(4)}, "not a ShapeForm");

    const auto expect_bad_shape = [&](const Placed<D>& shape, const char* start) {
        ShapeScene<D> bad = scene;
        bad.shapes[33] = bad.shapes[37] = shape;
        EXPECT_TRUE(support::invalid_for(support::set_shapes(shapes, bad), start, 33)) << start;
    };
    const char* const turn = D == 2 ? "placements.forward" : "placements.rotation";
    expect_bad_shape({.kind = 8}, "placements.kind is past");
    for (const float part : {0.0F, sl::unlimited, not_a_number})
        expect_bad_shape({.turn = {0, part}}, turn);
    for (const float scale : {0.0F, -0.99e-6F, 1.01e6F, sl::unlimited, not_a_number})
        expect_bad_shape({.kind = 2, .scale = at<D>(1, scale, 1)}, "placements.scale is not");
    for (const std::uint32_t round : {0U, 1U})
        expect_bad_shape({.kind = round, .scale = at<D>(1, -16.1, 1)}, "placements.scale stretches");
    EXPECT_TRUE(support::invalid_for(shapes.set(ball<D>(1), {.kind = 1U}), "placements.kind is past", 0));
    EXPECT_TRUE(support::invalid_for(shapes.set(ball<D>(1), {.scale = 0.0F}), "placements.scale is not", 0));
    const std::uint32_t box_then_ball[] = {2, 0};
    EXPECT_TRUE(
        support::invalid_for(shapes.set(scene.kinds, {.kind = box_then_ball, .scale = vec<D>(17, 1, 1)}),
                             "placements.scale stretches", 1));

    const support::PlacementArrays<D> arrays(scene.shapes);
    const auto set_with = [&](auto change) {
        sl::Placements<D> placements = arrays.view();
        auto& [kind, position, own_turn, scale] = placements;
        change(kind, position, own_turn, scale);
        return shapes.set(scene.kinds, placements);
    };
    const auto cut_short = [](auto& input) { input = input.subspan(0, 39); };
    const auto make_null = [](auto& input) { input = input.subspan(1, 40); };
    EXPECT_TRUE(support::mismatch_for(
        set_with([&](auto&, auto& position, auto&, auto&) { cut_short(position); }), "placements.position"));
    EXPECT_TRUE(
        support::mismatch_for(set_with([&](auto&, auto&, auto& own, auto&) { cut_short(own); }), turn));
    EXPECT_TRUE(support::mismatch_for(set_with([&](auto&, auto&, auto&, auto& scale) { cut_short(scale); }),
                                      "placements.scale"));
    EXPECT_TRUE(support::invalid_for(set_with([&](auto& kind, auto&, auto&, auto&) { make_null(kind); }),
                                     "placements.kind"));
    EXPECT_TRUE(support::invalid_for(
        set_with([&](auto&, auto& position, auto&, auto&) { make_null(position); }), "placements.position"));
    EXPECT_TRUE(
        support::invalid_for(set_with([&](auto&, auto&, auto& own, auto&) { make_null(own); }), turn));
    EXPECT_TRUE(support::invalid_for(set_with([&](auto&, auto&, auto&, auto& scale) { make_null(scale); }),
                                     "placements.scale"));
    EXPECT_TRUE(support::mismatch_for(shapes.set(scene.kinds, {.position = arrays.position.view()}),
                                      "placements.kind was never set"));
    EXPECT_TRUE(support::invalid_for(shapes.set(sl::detail::unchecked_span<const Shape>(nullptr, 1), {}),
                                     "kinds is null"));

    // These arrays end at a guard page, so the status comes before they are read.
    const support::GuardedPages pages;
    constexpr std::size_t too_many = sl::ShapeOccluder<D>::max_size + 1;
    const std::span<const float> scales(pages.place<float>(1, support::Edge::back).data(), too_many);
    const std::span<const Shape> kinds(pages.place<Shape>(1, support::Edge::back).data(), too_many);
    EXPECT_TRUE(
        support::invalid_for(shapes.set(ball<D>(1), {.scale = scales}), "kinds or placements holds more"));
    EXPECT_TRUE(support::invalid_for(shapes.set(kinds, {.kind = 0U}), "kinds or placements holds more"));

    EXPECT_EQ(shapes.size(), scene.shapes.size());
    EXPECT_EQ(clarities<D>(shapes, scene.rays), before);
}

TEST(ShapeInputs, UpAxesMustAgree) {
    const ShapeScene<3> y_up = drawn<3>({}), z_up = drawn<3>({.up = sl::UpAxis::z});
    sl::ShapeOccluder3 shapes = occluder_of(z_up);
    const sl::Shape3 kinds[] = {y_up.kinds.back(), z_up.kinds.back()};
    EXPECT_TRUE(support::invalid_for(shapes.set(kinds, {}), "kinds holds meshes with different up", 1));
    float out[1] = {};
    const sl::Occluders3 list(*kinds[0].walls, shapes);
    EXPECT_TRUE(
        support::invalid_for(sl::clarity(sl::Vec3{}, sl::Vec3{}, list, out), "occluders holds walls", 1));
    ASSERT_OK(shapes.set(ball<3>(1), {}));
    EXPECT_OK(sl::clarity(sl::Vec3{}, sl::Vec3{}, list, out));
}

TEST_ON_SHAPES(ShapeInputs, NothingIsReadOrWrittenPastAnArray) {
    const support::GuardedPages pages[18];
    for (const support::Edge edge : {support::Edge::front, support::Edge::back})
        for (const std::size_t count : {1U, 7U, 17U, 129U}) {
            const ShapeScene<D> scene = drawn<D>({.shapes = count, .rays = count, .smoke = true});
            const support::GuardedPages* page = pages;
            const auto guarded = [&]<class T>(const std::vector<T>& values) {
                const std::span<T> copy = page++->place<T>(values.size(), edge);
                std::ranges::copy(values, copy.begin());
                return copy;
            };
            const auto guarded_view = [&]<int N>(const support::VectorArrays<N>& vectors) {
                const float* axes[std::size_t{N}];
                for (std::size_t c = 0; c < N; ++c)
                    axes[c] = guarded(vectors.axes[c]).data();
                return sl::VecIn<N>(sl::VecView<N>(axes, count));
            };
            const support::PlacementArrays<D> placed(scene.shapes);
            sl::ShapeOccluder<D> shapes;
            ASSERT_OK(
                shapes.set(guarded(scene.kinds), {guarded(placed.kind), guarded_view(placed.position),
                                                  guarded_view(placed.turn), guarded_view(placed.scale)}));
            // The rays overwrite the shapes' arrays, to which no pointer may be kept.
            page = pages;
            const support::RayArrays<D> ends(scene.rays);
            const std::span<float> out = guarded(std::vector<float>(count));
            ASSERT_OK(sl::clarity(guarded_view(ends.from), guarded_view(ends.to), shapes, out));
            const sl::ShapeOccluder<D> plain = occluder_of(scene);
            EXPECT_TRUE(std::ranges::equal(out, clarities<D>(plain, scene.rays)));
        }
}

TEST_ON_SHAPES(ShapeMemory, EveryFailedAllocationLeavesTheOldShapes) {
    const ShapeScene<D> small = drawn<D>({.shapes = 30, .rays = 60, .smoke = true});
    ShapeScene<D> large = drawn<D>({.shapes = 300, .rays = 60, .smoke = true}, 2);
    while (large.kinds.size() < 20)
        large.add_kind(ball<D>(1));
    const sl::ShapeOccluder<D> expected = occluder_of(large);
    for (const bool growing : {false, true}) {
        std::size_t grants = 0;
        for (bool failed = true; failed; ++grants) {
            support::CountingAllocator memory;
            sl::ShapeOccluder<D> shapes(memory.allocator());
            ASSERT_OK(growing ? support::set_shapes(shapes, small) : sl::Status::ok);
            const std::vector<float> before = clarities<D>(shapes, small.rays);
            memory.fail_after(grants);
            const sl::Status status = support::set_shapes(shapes, large);
            failed = memory.refusals() != 0;
            if (failed) {
                support::expect_refusal(status, sl::Status::out_of_memory, "allocator");
                EXPECT_EQ(shapes.size(), growing ? small.shapes.size() : 0);
                EXPECT_EQ(clarities<D>(shapes, small.rays), before) << grants;
                memory.fail_after(support::CountingAllocator::never);
            }
            ASSERT_OK(failed ? support::set_shapes(shapes, large) : status);
            EXPECT_EQ(clarities<D>(shapes, large.rays), clarities<D>(expected, large.rays));
        }
        EXPECT_GT(grants, 5U);
    }
}

TEST_ON_SHAPES(ShapeMemory, IsAsStatedAndASteadySetOrAQueryTakesNoMore) {
    support::CountingAllocator memory;
    sl::ShapeOccluder<D> shapes(memory.allocator());
    ASSERT_OK(support::set_shapes(shapes, drawn<D>({.shapes = 2048, .rays = 0})));
    EXPECT_LT(memory.peak_bytes() / shapes.size(), 175U);
    memory.fail_after(0);
    for (const std::size_t count : {2048U, 5U, 1000U, 2048U}) {
        const ShapeScene<D> scene = drawn<D>({.shapes = count, .smoke = count != 1000}, count);
        const support::PlacementArrays<D> placed(scene.shapes);
        const support::RayArrays<D> ends(scene.rays);
        std::vector<float> out(scene.rays.size());
        const std::size_t before = support::heap_allocations();
        ASSERT_OK(shapes.set(scene.kinds, placed.view()));
        ASSERT_OK(sl::clarity(ends.from.view(), ends.to.view(), shapes, out));
        EXPECT_EQ(support::heap_allocations(), before);
    }
    EXPECT_EQ(memory.refusals(), 0U);
}

} // namespace
} // namespace shape_checks
