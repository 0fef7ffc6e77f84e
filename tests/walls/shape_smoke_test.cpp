// `clarity`: its formula, its lists, and the forms of its arguments.
#include "core/failed_with.hpp"
#include "support/executors.hpp"
#include "support/shape_checks.hpp"

namespace shape_checks {
namespace {

template <int D>
sl::Shape<D> smoke_bank(float width, float sight_depth) {
    return sl::Shape<D>::box(vec<D>(width, 10, 10)).with_sight_depth(sight_depth);
}

TEST_ON_SHAPES(Smoke, AddsUpInOneOccluderAndMultipliesInAList) {
    ShapeScene<D> scene;
    add<D>(scene, ball<D>(1).with_sight_depth(8), {});
    add<D>(scene, smoke_bank<D>(2, 4), at<D>(1, 0));
    add<D>(scene, sl::Shape<D>::capsule(1, 6).with_sight_depth(4), at<D>(20, 0));
    add<D>(scene, ball<D>(1).with_sight_depth(sl::unlimited), at<D>(-3, 0));
    add<D>(scene, ball<D>(1).with_sight_depth(1e-37F), at<D>(-20, 0));
    add<D>(scene, ball<D>(1), at<D>(10, 0));
    const sl::ShapeOccluder<D> smoke = occluder_of(scene);
    const auto along_x = [&](double from, double to) {
        return clarity_of<D>(smoke, at<D>(from, 0), at<D>(to, 0));
    };
    EXPECT_NEAR(along_x(-5, 5), 1 - 2.0 / 8 - 2.0 / 4, 1e-5);
    EXPECT_NEAR(along_x(-0.5, 0.5), 1 - 1.0 / 8 - 0.5 / 4, 1e-5) << "both ends inside";
    EXPECT_NEAR(along_x(15, 25), 0.5, 1e-5);
    EXPECT_EQ(along_x(0.5, 0.5), 1);
    EXPECT_EQ(along_x(-5, -2), 1);
    EXPECT_EQ(along_x(-20, -19.999), 0);
    EXPECT_EQ(along_x(-5, 15), 0) << "a solid among the smoke";
    EXPECT_EQ(clarity_of<D>(smoke, at<D>(20, -5), at<D>(20, 5)), 0);
    EXPECT_EQ(clarity_of<D>({smoke, smoke}, at<D>(-5, 0), at<D>(5, 0)), along_x(-5, 5) * along_x(-5, 5));
    EXPECT_EQ(clarity_of<D>({}, at<D>(-5, 0), at<D>(5, 0)), 1);
}

TEST_ON_SHAPES(Smoke, DepthIsInUnitsOfTheWorldAtAnyScale) {
    sl::ShapeOccluder<D> smoke;
    ASSERT_OK(smoke.set(ball<D>(1).with_sight_depth(10), {.scale = vec<D>(-4, 0.5, 1)}));
    EXPECT_NEAR(clarity_of<D>(smoke, at<D>(-9, 0), at<D>(9, 0)), 0.2, 1e-5);
    EXPECT_NEAR(clarity_of<D>(smoke, at<D>(0, -9), at<D>(0, 9)), 0.9, 1e-5);
}

/// The true product is far below the least float.
TEST_ON_SHAPES(Smoke, EightThatAreNearlyOpaqueLeaveSight) {
    sl::ShapeOccluder<D> s;
    ASSERT_OK(s.set(smoke_bank<D>(4, 1), {}));
    const Corner<D> to = at<D>(1 - 0x1p-22, 0);
    EXPECT_EQ(clarity_of<D>(s, {}, to), 0x1p-22F);
    const float left = clarity_of<D>({s, s, s, s, s, s, s, s}, {}, to);
    EXPECT_TRUE(left > 0 && left < 1e-29F) << left;
    EXPECT_EQ(clarity_of<D>({s, s, s, s, s, s, s, s}, {}, at<D>(1, 0)), 0);
}

TEST_ON_SHAPES(Smoke, ACallbackGivesAllOrNothing) {
    sl::ShapeOccluder<D> smoke;
    ASSERT_OK(smoke.set(smoke_bank<D>(4, 2), {}));
    const sl::Occluder<D> odd{[](void* /*context*/, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            clear.set(i, rays.target[i] % 2 == 0);
    }};
    const Rays<D> rays(3, {{}, at<D>(1, 0)});
    EXPECT_EQ(clarities<D>({odd, smoke}, rays), (std::vector<float>{0.5F, 0, 0.5F}));
    EXPECT_EQ(clarities<D>({smoke, odd}, rays), (std::vector<float>{0.5F, 0, 0.5F}));
}

TEST_ON_SHAPES(Smoke, ClarityIsTheSameInPlaceAndWithAnExecutor) {
    const ShapeScene<D> scene = drawn<D>({.shapes = 10, .rays = 2100, .smoke = true});
    const sl::ShapeOccluder<D> shapes = occluder_of(scene);
    support::RayArrays<D> ends(scene.rays);
    const std::vector<float> expected = clarities<D>({shapes, shapes}, ends.from.view(), ends.to.view());
    support::Scheduler scheduler(support::Order::at_once, 2);
    ASSERT_OK(sl::clarity(ends.from.view(), ends.to.view(), {shapes, shapes}, ends.to.axes[1],
                          scheduler.executor()));
    EXPECT_EQ(ends.to.axes[1], expected);
    EXPECT_EQ(scheduler.tasks_run(), 2U);
}

TEST(Smoke, ClarityRefusesBadArgumentsAndWritesNothing) {
    std::vector<float> out(4, 7);
    const sl::Vec2View three(out.data(), out.data(), 3);
    const sl::Vec2 eye;
    EXPECT_TRUE(
        support::mismatch_for(sl::clarity(eye, sl::Vec2View(three.subspan(0, 2)), {}, out), "target"));
    EXPECT_TRUE(support::overlap_for(sl::clarity(eye, three, {}, std::span(out).subspan(1)), "target"));
    EXPECT_TRUE(
        support::invalid_for(sl::clarity(eye, eye, sl::Occluder2{}, out), "an entry of occluders", 0));
    EXPECT_EQ(out, std::vector<float>(4, 7));
}

} // namespace
} // namespace shape_checks
