// The fog with every task on a thread of its own, so that ThreadSanitizer sees any two that share memory.
#include "fog/fog_cases.hpp"
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"

#include <thread>

namespace fog_test {
namespace {

using support::Order;
using support::Scheduler;

/// Among this many walls nearly every viewer lights a tile of its own.
struct Maze {
    support::Random random;
    Tiles level = open_level(331, 270);
    std::vector<Viewer> viewers{1500};

    explicit Maze(std::uint32_t seed) : random(seed) {
        std::ranges::generate(level.elements, [&] { return random.one_in(3) ? 1 : 0; });
        std::ranges::generate(viewers, [&] { return draw_viewer(random, level.grid); });
    }

    Crowd next_frame() {
        for (Viewer& viewer : viewers)
            viewer.eye.x += random.one_in(4) ? 1.0F : 0.0F;
        return Crowd(viewers);
    }
};

TEST(FogThreads, GiveTheSerialResult) {
    Maze maze(1);
    sl::TileOccluder tiles = occluder_of(maze.level);
    sl::TileFog fog;
    std::uint32_t threads = 2;
    support::on_every_backend([&] {
        for (const Order order : {Order::at_once, Order::falling, Order::at_once}) {
            const Crowd crowd = maze.next_frame();
            ASSERT_OK(tiles.set_tile(100, 100, !tiles.solid(100, 100)));
            Scheduler scheduler(order, threads++);
            sl::TileFog serial;
            ASSERT_OK(crowd.light(serial, tiles));
            ASSERT_OK(crowd.light(fog, tiles, {.executor = scheduler.executor()}));
            EXPECT_TRUE(same_tiles(fog, serial)) << threads - 1 << " threads";
            EXPECT_GT(scheduler.tasks_run(), 1U);
        }
    });
}

TEST(FogThreads, SeveralFogsShareOneOccluder) {
    const sl::TileOccluder tiles = occluder_of(Maze(1).level);
    const auto play = [&](std::uint32_t team) {
        Maze maze(2 + team);
        Scheduler scheduler(Order::at_once, 2);
        sl::TileFog fog;
        for (int frame = 0; frame < 3; ++frame) {
            const Crowd crowd = maze.next_frame();
            sl::TileFog serial;
            ASSERT_OK(crowd.light(serial, tiles));
            ASSERT_OK(crowd.light(fog, tiles, {.executor = scheduler.executor()}));
            EXPECT_TRUE(same_tiles(fog, serial));
        }
    };
    std::thread teams[] = {std::thread(play, 0U), std::thread(play, 1U), std::thread(play, 2U)};
    for (std::thread& team : teams)
        team.join();
}

TEST(FogThreads, NoMemoryForMoreTasksLeavesTheLastResult) {
    Maze maze(1);
    const sl::TileOccluder tiles = occluder_of(maze.level);
    const Crowd first = maze.next_frame(), second = maze.next_frame();
    support::CountingAllocator counter;
    sl::TileFog fog(counter.allocator()), serial;
    ASSERT_OK(first.light(fog, tiles));
    ASSERT_OK(first.light(serial, tiles));
    Scheduler scheduler(Order::at_once, 4);
    for (counter.fail_after(0);
         second.light(fog, tiles, {.executor = scheduler.executor()}) != sl::Status::ok;
         counter.fail_after(1))
        ASSERT_TRUE(same_tiles(fog, serial));
    EXPECT_GE(counter.refusals(), 3U);
    ASSERT_OK(second.light(serial, tiles));
    EXPECT_TRUE(same_tiles(fog, serial));
}

} // namespace
} // namespace fog_test
