// Threads that share built-in walls: inside one `line_of_sight`, and in calls of their own.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"
#include "support/shape_scenes.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#ifdef HAS_THREADS
#include <thread>
#endif
#ifdef __linux__
#include <pthread.h>
#endif

namespace support {
namespace {

/// One small level of each kind that takes 3D rays, and rays over it.
struct SharedWalls {
    static constexpr std::uint32_t side = 32;

    SharedWalls() {
        Random random(1);
        const auto point = [&] {
            return sl::Vec3{16 + random.symmetric(4), 2 + random.symmetric(0), 16 + random.symmetric(4)};
        };
        std::vector<std::uint8_t> solid;
        std::vector<float> heights;
        while (solid.size() < std::size_t{side} * side) {
            solid.push_back(random.one_in(40) ? 1 : 0);
            heights.push_back(random.symmetric(1));
        }
        sl::Vec3Buffer corners;
        while (corners.size() < 6)
            corners.push_back(point());
        const std::uint32_t indices[] = {0, 1, 2, 3, 4, 5};
        EXPECT_OK(tiles.set({.width = side, .height = side}, solid));
        EXPECT_OK(terrain.set({.width = side, .height = side}, heights));
        EXPECT_OK(mesh.set(corners, indices));
        while (from.size() < 5'003) {
            from.push_back(point());
            to.push_back(point());
        }
    }

    [[nodiscard]] std::vector<std::size_t> clear_rays(const sl::Vec3In& eye,
                                                      const sl::Executor& executor) const {
        sl::MaskBuffer clear(to.size());
        EXPECT_OK(sl::line_of_sight(eye, to, {tiles, terrain, mesh}, clear, executor));
        std::vector<std::size_t> rays;
        for (const std::size_t ray : clear)
            rays.push_back(ray);
        return rays;
    }

    sl::TileOccluder tiles;
    sl::TerrainOccluder terrain;
    sl::MeshOccluder mesh;
    sl::Vec3Buffer from, to;
};

TEST(WallsOnThreads, AnExecutorChangesNoBit) {
    const SharedWalls walls;
    for (const sl::Vec3In& eye : {sl::Vec3In(walls.from), sl::Vec3In(walls.from[0])}) {
        const std::vector<std::size_t> expected = walls.clear_rays(eye, {});
        EXPECT_TRUE(!expected.empty() && expected.size() < walls.to.size());
        for (const std::uint32_t threads : {2U, 3U}) {
            Scheduler scheduler(Order::at_once, threads);
            EXPECT_EQ(walls.clear_rays(eye, scheduler.executor()), expected);
            EXPECT_EQ(scheduler.tasks_run(), threads);
        }
    }
}

#ifdef HAS_THREADS
TEST(WallsOnThreads, ManyMayQueryThemAtOnce) {
    const SharedWalls walls;
    std::vector<std::size_t> others;
    std::thread other([&] { others = walls.clear_rays(walls.from, {}); });
    const std::vector<std::size_t> own = walls.clear_rays(walls.from, {});
    other.join();
    EXPECT_EQ(own, others);
}
#endif

// Frames are larger without optimisation, and under a sanitiser.
#if defined(__linux__) && defined(NDEBUG)
/// Runs `job` on a thread whose stack has been painted, and finds the deepest byte that has changed.
std::size_t stack_taken_by(std::function<void()> job) {
    constexpr std::uint8_t paint = 0xa5;
    std::vector<std::uint8_t> stack(std::size_t{1} << 20, paint);
    pthread_attr_t attributes;
    pthread_t thread;
    const auto run = [](void* data) -> void* {
        (*static_cast<std::function<void()>*>(data))();
        return nullptr;
    };
    EXPECT_TRUE(pthread_attr_init(&attributes) == 0 &&
                pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0 &&
                pthread_create(&thread, &attributes, run, &job) == 0 && pthread_join(thread, nullptr) == 0);
    pthread_attr_destroy(&attributes);
    return static_cast<std::size_t>(
        stack.end() - std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != paint; }));
}

TEST_ON_EVERY_BACKEND(WallsOnThreads, AQueryTakesNoMoreStackThanTheManualSays) {
    const SharedWalls walls;
    const sl::Occluders3 list(walls.tiles, walls.terrain, walls.mesh);
    const auto expect_within_40_kb = [idle = stack_taken_by([] {})](const std::function<void()>& job) {
        job(); // The dynamic linker takes stack too, on the first call of a function.
        EXPECT_LE(stack_taken_by(job) - idle, 40U * 1024);
    };
    sl::MaskBuffer clear(walls.to.size());
    expect_within_40_kb([&] { EXPECT_OK(sl::line_of_sight(walls.from[0], walls.to, list, clear)); });
    sl::Perception3 sight;
    for (const std::size_t targets : {4U, 100U, 5'000U})
        for (const std::uint32_t nearest : {0U, 1U}) {
            SCOPED_TRACE(testing::Message() << targets << " targets, nearest " << nearest);
            const sl::Observers3 observers{
                .eye = sl::Vec3View(walls.from).subspan(0, nearest != 0 ? 1'000 : 100),
                .forward = {1, 0, 0},
                .cone = sl::Cone::from_fov_degrees(90),
                .occluders = list};
            for (const float radius : {0.0F, 0.5F}) {
                const sl::Targets3 some{.position = sl::Vec3View(walls.to).subspan(
                                            0, radius != 0 ? std::min<std::size_t>(targets, 1'000) : targets),
                                        .radius = radius};
                expect_within_40_kb([&] { EXPECT_OK(sight.update(observers, some, {.nearest = nearest})); });
                sl::Explanation why;
                expect_within_40_kb(
                    [&] { EXPECT_OK(sl::explain(observers, some, 0, 0, why, {.nearest = nearest})); });
            }
        }
}

TEST_ON_EVERY_BACKEND(WallsOnThreads, ShapesTakeNoMoreStackThanTheirHeaderSays) {
    const std::size_t idle = stack_taken_by([] {});
    for (const bool instances : {false, true}) {
        Random random(1);
        const ShapeScene<3> scene =
            draw_shape_scene<3>({.shapes = 600, .rays = 200, .smoke = true, .instances = instances}, random);
        const RayArrays<3> rays(scene.rays);
        sl::ShapeOccluder3 shapes;
        ASSERT_OK(set_shapes(shapes, scene));
        const auto expect_within = [&](const std::function<sl::Status()>& query) {
            EXPECT_OK(query());
            EXPECT_LE(stack_taken_by([&] { static_cast<void>(query()); }) - idle,
                      (instances ? 55U : 35U) * 1024);
        };
        std::vector<float> out(scene.rays.size());
        expect_within([&] { return sl::clarity(rays.from.view(), rays.to.view(), shapes, out); });
        expect_within([&] { return sl::cast_rays(rays.from.view(), rays.to.view(), shapes, out); });
        const sl::Observers3 observers{
            .eye = rays.from.view(), .cone = sl::Cone::from_fov_degrees(360, 3), .occluders = shapes};
        const sl::Targets3 targets{.position = rays.to.view(), .radius = 0.5F};
        sl::Perception3 sight;
        expect_within([&] { return sight.update(observers, targets, {.nearest = 1}); });
        std::vector<std::uint64_t> ids(scene.rays.size());
        std::iota(ids.begin(), ids.end(), std::uint64_t{0});
        sl::Tracker3 tracker;
        expect_within(
            [&] { return tracker.update(observers, targets, {.observer_ids = ids, .target_ids = ids}); });
    }
}
#endif

} // namespace
} // namespace support
