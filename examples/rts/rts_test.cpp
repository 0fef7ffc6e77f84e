#include "frame.hpp"
#include "picture.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"

namespace rts {
namespace {

constexpr int test_frames = 30;

World small_world() { return {levels::town(110, 70), 1000, 800}; }

std::uint64_t hash_of_game(const sl::Executor& executor) {
    World world = small_world();
    Frame frame(world, executor);
    Stopwatch watch;
    for (int i = 0; i < test_frames; ++i)
        frame.run(watch);
    return world.hash();
}

TEST_ON_EVERY_BACKEND(Rts, TheGameHashIsTheSameOnEveryThreadCount) {
    constexpr std::uint64_t golden = 0x3f057daad86b201cU;
    EXPECT_EQ(hash_of_game({}), golden);
    for (const auto& [order, threads] : {std::pair{support::Order::at_once, 2U},
                                         {support::Order::falling, 3U},
                                         {support::Order::shuffled, 16U}}) {
        support::Scheduler scheduler(order, threads);
        EXPECT_EQ(hash_of_game(scheduler.executor()), golden) << threads << " threads";
        EXPECT_GT(scheduler.tasks_run(), 0U);
    }
}

TEST(Rts, NobodyStepsIntoWater) {
    levels::TileMap map(30, 20);
    for (std::size_t tile = 0; tile < map.solid.size(); ++tile)
        map.water.push_back(tile % 30 >= 14 && tile % 30 < 17 ? 1 : 0);
    World world(map, 100, 20);
    Frame frame(world);
    Stopwatch watch;
    for (int i = 0; i < test_frames; ++i) {
        frame.run(watch);
        for (const float x : world.position.x())
            ASSERT_FALSE(x > 14.01F && x < 16.99F) << "frame " << i;
    }
    EXPECT_NE(draw(world).str().find("M14,10.5H17"), std::string::npos) << "the river is not drawn";
}

/// Found with no search and no sums: the unit is tested against every thing.
std::uint32_t nearest_enemy_in_sight(const World& world, const sl::TileOccluder& tiles, std::size_t unit) {
    const sl::Cone cone =
        sl::Cone::from_fov_degrees(sight_degrees, sight_range).with_near_radius(hearing_range);
    const sl::Vec2 eye = world.position[unit];
    sl::MaskBuffer in_view(world.thing_count()), clear(world.thing_count());
    sl::FloatBuffer distance(world.thing_count());
    EXPECT_EQ(sl::in_cone(eye, world.forward[unit], cone, world.position, in_view), sl::Status::ok);
    EXPECT_EQ(sl::line_of_sight(eye, world.position, tiles, clear), sl::Status::ok);
    EXPECT_EQ(sl::distance(eye, world.position, distance), sl::Status::ok);
    std::uint32_t nearest = sl::no_index;
    for (std::uint32_t thing = 0; thing < world.thing_count(); ++thing)
        if (world.layers[thing] == world.enemy_layer[unit] && in_view[thing] && clear[thing] &&
            (nearest == sl::no_index || distance[thing] < distance[nearest]))
            nearest = thing;
    return world.alive[unit] ? nearest : sl::no_index;
}

TEST(Rts, UnitsFightTheNearestEnemyInSightAndKeepOutOfWalls) {
    World world = small_world();
    Frame frame(world);
    sl::TileOccluder tiles;
    ASSERT_EQ(tiles.set({.width = world.map.width, .height = world.map.height}, world.map.solid),
              sl::Status::ok);
    Stopwatch watch;
    for (std::size_t i = 0; i < test_frames; ++i) {
        // Each unit is checked in one of the frames.
        std::vector<std::pair<std::size_t, std::uint32_t>> expected;
        for (std::size_t unit = i; unit < world.unit_count(); unit += test_frames)
            expected.emplace_back(unit, nearest_enemy_in_sight(world, tiles, unit));
        frame.run(watch);
        for (const auto& [unit, enemy] : expected)
            ASSERT_EQ(world.enemy[unit], enemy) << "unit " << unit << " in frame " << i;
    }
    EXPECT_LT(std::ranges::count(world.layers, blue_layer), 490);
    EXPECT_LT(std::ranges::count(world.layers, loot_layer), 790);
    for (std::size_t i = 0; i < world.unit_count(); ++i) {
        // A unit may stand on a wall's face.
        const auto solid_beside = [&](float x, float y) {
            return world.map.is_solid(static_cast<int>(world.position[i].x + x / 512),
                                      static_cast<int>(world.position[i].y + y / 512));
        };
        ASSERT_FALSE(solid_beside(-1, -1) && solid_beside(-1, 1) && solid_beside(1, -1) &&
                     solid_beside(1, 1));
    }
}

} // namespace
} // namespace rts
