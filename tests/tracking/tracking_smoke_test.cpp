// A tracker that looks through smoke, and through the entries of `sees_through`.
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"
#include "support/shape_checks.hpp"

namespace shape_checks {
namespace {

/// Eyes and targets that a test moves, with a tracker over them. Ids fall as indices rise.
template <int D>
struct Watch {
    support::VectorArrays<D> eye, position;
    std::vector<std::uint64_t> observer_ids, target_ids;
    sl::ShapeOccluder<D> shapes;
    sl::Observers<D> observers{.cone = sl::Cone::from_fov_degrees(360), .occluders = shapes};
    sl::Targets<D> targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;
    sl::Tracker<D> tracker;

    void add_eye(Corner<D> point) {
        eye.push_back(point);
        observer_ids.push_back(1000 - observer_ids.size());
    }
    void add_target(Corner<D> point) {
        position.push_back(point);
        target_ids.push_back(5000 - target_ids.size());
    }

    sl::Status update() {
        observers.eye = eye.view();
        targets.position = position.view();
        frame.observer_ids = observer_ids;
        frame.target_ids = target_ids;
        frame.seconds += 0.125;
        return tracker.update(observers, targets, frame, options);
    }

    void answer_all_clear() {
        const std::size_t count = tracker.rays().size();
        const std::vector<std::uint64_t> ones(sl::mask_words(count), ~std::uint64_t{0});
        EXPECT_OK(tracker.answer(tracker.rays().ticket, sl::MaskView(ones.data(), count)));
    }

    [[nodiscard]] sl::Contact<D> contact(std::size_t i = 0, std::size_t j = 0) const {
        return tracker.contact(observer_ids[i], target_ids[j]).value_or(sl::Contact<D>{});
    }

    [[nodiscard]] sl::Explanation why() const {
        sl::Explanation explanation;
        EXPECT_OK(tracker.explain(observers, targets, frame, options, 0, 0, explanation));
        return explanation;
    }
};

/// A guard at the origin, and a target at x = 8 whose visibility is 1 in clean air.
template <int D>
struct GuardInSmoke : Watch<D> {
    GuardInSmoke() {
        this->add_eye({});
        this->add_target(at<D>(8, 0));
    }

    /// Both are inside it.
    void leave_clarity(float clarity) {
        EXPECT_OK(this->shapes.set(ball<D>(20).with_sight_depth(8 / (1 - clarity)), {}));
    }
};

TEST_ON_SHAPES(TrackingSmoke, VisibilityIsMultipliedByTheClarityOfEachPair) {
    ShapeScene<D> scene = drawn<D>({.shapes = 9, .rays = 1500, .smoke = true, .instances = false});
    for (sl::Shape<D>& kind : scene.kinds)
        kind.sight_depth *= 3;
    for (const bool tickets : {false, true}) {
        Watch<D> smoky, clean;
        ASSERT_OK(support::set_shapes(smoky.shapes, scene));
        std::vector<std::uint32_t> sees_through;
        for (Watch<D>* watch : {&smoky, &clean}) {
            for (std::size_t i = 0; i < 25; ++i)
                watch->add_eye(scene.rays[i * 60].from);
            for (std::size_t j = 0; j < 40; ++j)
                watch->add_target(scene.rays[j * 37].to);
            watch->observers.cone = sl::Cone::from_fov_degrees(360, 50);
            watch->options.occlusion = tickets;
        }
        for (std::uint32_t i = 0; i < 25; ++i)
            sees_through.push_back(i % 7 == 2 ? 1 : 0);
        smoky.observers.sees_through = sees_through;
        for (Watch<D>* watch : {&smoky, &clean}) {
            ASSERT_OK(watch->update());
            watch->answer_all_clear();
            ASSERT_OK(watch->update());
        }
        std::size_t dimmed = 0;
        for (std::size_t i = 0; i < 25; ++i) {
            const std::vector<float> clarity =
                clarities<D>(smoky.shapes, smoky.observers.eye[i], smoky.position.view());
            for (std::size_t j = 0; j < clarity.size(); ++j) {
                const float left = sees_through[i] != 0 ? 1 : clarity[j];
                ASSERT_EQ(smoky.contact(i, j).seen, left != 0);
                ASSERT_EQ(smoky.contact(i, j).visibility, clean.contact(i, j).visibility * left)
                    << i << ' ' << j;
                dimmed += left > 0 && left < 1 ? 1U : 0U;
            }
        }
        EXPECT_GT(dimmed, 30U);
    }
}

TEST_ON_SHAPES(TrackingSmoke, TheMeterFillsMoreSlowlyWhileTheSmokeLasts) {
    GuardInSmoke<D> guard;
    ASSERT_OK(guard.update());
    for (const float clarity : {1.0F, 0.5F, 0.75F, 1.0F, 0.5F}) {
        if (clarity < 1)
            guard.leave_clarity(clarity);
        else
            ASSERT_OK(guard.shapes.set({}, {}));
        const float before = guard.contact().awareness;
        ASSERT_OK(guard.update());
        EXPECT_EQ(guard.contact().visibility, clarity);
        EXPECT_EQ(guard.contact().awareness, before + 0.125F * clarity);
    }
    guard.leave_clarity(0);
    ASSERT_OK(guard.update());
    EXPECT_EQ(guard.tracker.lost().size(), 1U);
}

TEST_ON_SHAPES(TrackingSmoke, ExplainSaysSmokeOnlyWhenItIsTheCause) {
    GuardInSmoke<D> guard;
    guard.options.min_visibility = 0.4F;
    const auto expect = [&](float clarity, float light, sl::SightReason reason) {
        guard.leave_clarity(clarity);
        guard.frame.visibility_factor = light;
        ASSERT_OK(guard.update());
        EXPECT_EQ(guard.why().reason, reason) << clarity << ' ' << light;
        EXPECT_EQ(guard.why().occluder, reason == sl::SightReason::smoke ? 0 : sl::no_index);
    };
    expect(0.5F, 1, sl::SightReason::seen);
    expect(0.25F, 1, sl::SightReason::smoke);
    expect(0.5F, 0.5F, sl::SightReason::smoke);
    expect(0.5F, 0.25F, sl::SightReason::too_faint);
    expect(0, 1, sl::SightReason::smoke);
    guard.observers.sees_through = 1U;
    expect(0, 1, sl::SightReason::seen);
}

/// The line to the centre has a clarity of 0.75, and those to the rim 0.5. A post may hide the centre.
TEST_ON_SHAPES(TrackingSmoke, TheRayThatShowedTheTargetCounts) {
    for (const bool post : {false, true}) {
        ShapeScene<D> scene;
        add<D>(scene, ball<D>(0.25F).with_sight_depth(2), at<D>(4, 0));
        for (const double side : {-1, 1})
            for (int axis = 1; axis < D; ++axis)
                add<D>(scene, ball<D>(0.25F).with_sight_depth(1),
                       axis == 1 ? at<D>(4, side) : at<D>(4, 0, side));
        if (post)
            add<D>(scene, ball<D>(0.1F), at<D>(6, 0));
        GuardInSmoke<D> guard;
        ASSERT_OK(support::set_shapes(guard.shapes, scene));
        guard.add_target(at<D>(-8, 0));
        guard.add_target(at<D>(8, 0));
        const float radius[] = {2, 2, 0};
        guard.targets.radius = radius;
        ASSERT_OK(guard.update());
        EXPECT_NEAR(guard.contact(0, 0).visibility, post ? 0.5 : 0.75, 1e-4);
        EXPECT_EQ(guard.contact(0, 1).visibility, 1);
        EXPECT_NEAR(guard.contact(0, 2).visibility, post ? 0 : 0.75, 1e-4);
    }
}

TEST_ON_SHAPES(TrackingSmoke, AGroupTakesTheMeanOverItsPointsOfTheBestCone) {
    GuardInSmoke<D> guard;
    guard.add_eye(at<D>(2, 0));
    guard.add_target(at<D>(-4, 0));
    guard.observer_ids[1] = guard.observer_ids[0];
    guard.target_ids[1] = guard.target_ids[0];
    guard.frame.grouped = true;
    guard.leave_clarity(0.5F);
    ASSERT_OK(guard.update());
    EXPECT_EQ(guard.contact().visibility, ((1 - 6.0F / 16) + (1 - 4.0F / 16)) / 2);
}

TEST_ON_SHAPES(TrackingSmoke, AHeldObserverKeepsItsVisibilityAndCastsNoRay) {
    for (const float radius : {0.0F, 1.0F}) {
        GuardInSmoke<D> guard;
        guard.add_eye({});
        guard.targets.radius = radius;
        std::uint32_t casters = 0;
        ASSERT_OK(guard.observers.occluders.add(
            {[](void* bits, const sl::RayBlock<D>& rays, sl::MaskSpan /*clear*/) {
                 for (const std::uint32_t observer : rays.observer)
                     *static_cast<std::uint32_t*>(bits) |= 1U << observer;
             },
             &casters}));
        guard.leave_clarity(0.5F);
        ASSERT_OK(guard.update());
        const std::uint64_t first = 1;
        guard.frame.hold = sl::MaskView(&first, 2);
        guard.leave_clarity(0.75F);
        casters = 0;
        ASSERT_OK(guard.update());
        EXPECT_EQ(guard.contact(0).visibility, 0.5F);
        EXPECT_EQ(guard.contact(1).visibility, 0.75F);
        EXPECT_EQ(casters, 2U);
    }
}

TEST(TrackingSmoke, AnExecutorChangesNoBit) {
    ShapeScene<3> scene = drawn<3>({.shapes = 8, .rays = 1500, .smoke = true, .instances = false});
    support::Scheduler scheduler(support::Order::at_once, 3);
    Watch<3> watches[2];
    watches[1].options.query.executor = scheduler.executor();
    std::vector<std::byte> saved[2];
    for (std::size_t k = 0; k < 2; ++k) {
        ASSERT_OK(support::set_shapes(watches[k].shapes, scene));
        for (std::size_t i = 0; i < 170; ++i) {
            watches[k].add_eye(scene.rays[i * 8].from);
            watches[k].add_target(scene.rays[i * 7].to);
        }
        watches[k].targets.radius = 0.5F;
        ASSERT_OK(watches[k].update());
        ASSERT_OK(watches[k].update());
        saved[k].resize(watches[k].tracker.saved_size());
        ASSERT_OK(watches[k].tracker.save(saved[k]));
    }
    EXPECT_GT(watches[0].tracker.pair_count(), 2 * 8192U) << "enough for two tasks";
    EXPECT_TRUE(saved[0] == saved[1]);
}

TEST(TrackingSmoke, AFailedAllocationForTheRimsChangesNothing) {
    support::CountingAllocator memory;
    GuardInSmoke<2> guard;
    guard.tracker = sl::Tracker2(memory.allocator());
    guard.targets.radius = 1.0F;
    for (int update = 0; update < 4; ++update)
        ASSERT_OK(guard.update());
    guard.leave_clarity(0.5F);
    memory.fail_after(0);
    EXPECT_EQ(guard.update(), sl::Status::out_of_memory);
    EXPECT_EQ(guard.contact().visibility, 1);
    memory.fail_after(support::CountingAllocator::never);
    ASSERT_OK(guard.update());
    EXPECT_EQ(guard.contact().visibility, 0.5F);
}

} // namespace
} // namespace shape_checks
