// Searches that pass over whole boxes of targets, behind tiles or beyond the vertical limit, against brute
// force. Targets come in tight huddles, so that a box is little more than a point and a graze decides.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace support {
namespace {

/// Each observer's nearest among the targets whose bits `find_seen(observer, mask)` sets.
template <int D, class FindSeen>
void expect_nearest(const sl::Perception<D>& sight, sl::VecView<D> eye, sl::VecView<D> position,
                    std::uint32_t nearest, FindSeen find_seen) {
    sl::MaskBuffer seen(position.size());
    for (std::size_t i = 0; i < eye.size(); ++i) {
        find_seen(i, seen);
        std::vector<std::pair<double, std::uint32_t>> ranked;
        for (std::uint32_t j = 0; j < position.size(); ++j) {
            if (!seen[j])
                continue;
            double squared = 0;
            for (int c = 0; c < D; ++c) {
                const double offset = double{position.arrays()[c][j]} - eye.arrays()[c][i];
                squared += offset * offset;
            }
            ranked.emplace_back(squared, j);
        }
        std::ranges::sort(ranked);
        std::vector<std::uint32_t> expected;
        for (std::size_t k = 0; k < ranked.size() && (nearest == 0 || k < nearest); ++k)
            expected.push_back(ranked[k].second);
        std::vector<std::uint32_t> found(sight.targets_of(i).begin(), sight.targets_of(i).end());
        if (nearest == 0) {
            std::ranges::sort(found);
            std::ranges::sort(expected);
        }
        ASSERT_EQ(found, expected) << "observer " << i;
    }
}

enum class Maze { shut_rooms, scattered_doors, doors_in_line, diagonal_walls, rubble, count };

std::vector<std::uint8_t> tiles_of(Maze maze, const sl::GroundGrid& grid, Random& random) {
    std::vector<std::uint8_t> solid;
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x) {
            const bool is_wall = maze == Maze::rubble           ? random.one_in(7)
                                 : maze == Maze::diagonal_walls ? (x + y) % 13 == 0 || x % 17 == y % 17
                                                                : x % 8 == 0 || y % 8 == 0;
            const bool is_door = maze == Maze::doors_in_line ? x % 8 / 2 == 2 || y % 8 / 2 == 2
                                                             : maze != Maze::shut_rooms && random.one_in(6);
            solid.push_back(is_wall && !is_door ? 1 : 0);
        }
    return solid;
}

/// Agents in walls, on the lines between tiles, within a few steps of those, and off the grid.
template <int D>
struct MazeWorld {
    MazeWorld(Maze maze, const sl::GroundGrid& on, std::uint64_t seed) : grid(on), random(seed) {
        EXPECT_OK(tiles.set(grid, tiles_of(maze, grid, random)));
        for (int i = 0; i < 300; ++i)
            eye.push_back(in_world(any_place()));
        for (int huddle = 0; huddle < 60; ++huddle) {
            const sl::Vec2 centre = any_place();
            const int spread = random.one_in(3) ? 2 : random.between(-14, -6);
            for (int i = 0; i < 30; ++i)
                position.push_back(
                    in_world({centre.x + random.symmetric(spread), centre.y + random.symmetric(spread)}));
        }
    }

    sl::Vec2 any_place() {
        const auto along = [&](std::uint32_t side) {
            const auto line = static_cast<float>(random.between(-8, 2 * static_cast<int>(side) + 8)) / 2;
            return random.one_in(4) ? line : line + random.symmetric(random.one_in(2) ? -7 : -1);
        };
        return {along(grid.width), along(grid.height)};
    }

    sl::Vec<D> in_world(sl::Vec2 place) {
        const float x = grid.origin.x + place.x * grid.cell_size,
                    y = grid.origin.y + place.y * grid.cell_size;
        if constexpr (D == 2)
            return {x, y};
        else
            return grid.up == sl::UpAxis::y ? sl::Vec3{x, random.symmetric(-8), y}
                                            : sl::Vec3{x, y, random.symmetric(-8)};
    }

    /// Returns how many rays it took.
    std::size_t look(sl::Perception<D>& sight, const sl::Query& query) const {
        std::size_t rays = 0;
        const sl::Occluder<D> counter{[](void* total, const sl::RayBlock<D>& block, sl::MaskSpan /*clear*/) {
                                          *static_cast<std::size_t*>(total) += block.size();
                                      },
                                      &rays};
        // An object that has no room yet may search twice.
        for (int update = 0; update < 2; ++update) {
            rays = 0;
            EXPECT_OK(sight.update({.eye = eye,
                                    .cone = sl::Cone::from_fov_degrees(360),
                                    .occluders = {counter, never_set, tiles}},
                                   {.position = position, .radius = radius}, query));
        }
        return rays;
    }

    void check(std::uint32_t nearest) const {
        sl::Perception<D> sight;
        look(sight, {.nearest = nearest});
        // A search for all pairs passes over nothing.
        sl::Perception<D> all;
        if (radius != 0)
            look(all, {});
        expect_nearest<D>(sight, eye, position, nearest, [&](std::size_t i, sl::MaskSpan seen) {
            EXPECT_OK(sl::line_of_sight(eye[i], position, tiles, seen));
            for (const std::uint32_t target : all.targets_of(i))
                seen.set(target, true);
        });
    }

    sl::GroundGrid grid;
    Random random;
    sl::TileOccluder tiles, never_set;
    sl::VecBuffer<D> eye, position;
    float radius = 0;
};

TEST(HiddenTargets, TilesHideNoneThatARayReaches) {
    for (std::uint32_t seed = 0; seed < scaled(120, 10) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        sl::GroundGrid grid{.width = 40 + random.below(60), .height = 40 + random.below(60)};
        grid.up = random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z;
        if (random.one_in(3)) {
            grid.cell_size = 0.3F + random.positive(2);
            grid.origin = {random.symmetric(12), random.symmetric(6)};
        }
        const auto maze = static_cast<Maze>(seed % static_cast<std::uint32_t>(Maze::count));
        // So many that a huddle does not fill them, and the search goes on to the next that it can see.
        const std::uint32_t nearest = random.one_in(2) ? 1 : 35;
        if (seed % 2 == 0)
            MazeWorld<2>(maze, grid, seed).check(nearest);
        else
            MazeWorld<3>(maze, grid, seed).check(nearest);
    }
}

TEST(HiddenTargets, TilesHideNoRimAndNoBuildingThatARayReaches) {
    for (std::uint32_t seed = 0; seed < scaled(10, 3) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        MazeWorld<2> world(static_cast<Maze>(seed % static_cast<std::uint32_t>(Maze::count)),
                           {.width = 70, .height = 70}, seed);
        world.eye.resize(150);
        world.radius = 0.3F + world.random.positive(2);
        world.check(35);
    }
}

// The eyes are a few steps apart, so how each is rounded decides on which side of the corner it looks.
TEST(HiddenTargets, AShadowEndsExactlyWhereTheRaysSayItDoes) {
    for (std::uint32_t seed = 0; seed < scaled(40, 10) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        MazeWorld<2> world(Maze::rubble, {.width = 64, .height = 64}, seed);
        Random& random = world.random;
        const std::uint32_t x = 30 + 4 * random.below(2), y = 30 + random.below(5);
        for (std::uint32_t i = 0; i < 64 * 64; ++i)
            ASSERT_OK(world.tiles.set_tile(i % 64, i / 64, i == y * 64 + x || i / 64 == 25));
        const sl::Vec2 middle{32 + random.positive(0), 32 + random.positive(0)};
        const sl::Vec2 corner{static_cast<float>(x + random.below(2)),
                              static_cast<float>(y + random.below(2))};
        for (std::size_t i = 0; i < world.eye.size(); ++i)
            world.eye.set(i, {middle.x + random.symmetric(-7), middle.y + random.symmetric(-7)});
        world.position.resize(0);
        // Most targets are nearer but behind the long wall, so that each observer casts many rays in vain.
        for (int i = 0; i < 2000; ++i)
            world.position.push_back({32 + random.symmetric(1), 24 + random.positive(0)});
        for (int i = 0; i < 32; ++i)
            world.position.push_back(
                {corner.x + 20 * (corner.x - middle.x), corner.y + 20 * (corner.y - middle.y)});
        world.check(1);
    }
}

TEST(HiddenTargets, AgentsFarFromTheGridSeeAndAreSeen) {
    MazeWorld<2> world(Maze::doors_in_line, {.width = 65, .height = 65}, 1);
    for (const float distance : {-3e38F, -3e6F, -65'000.0F, 65'535.0F, 70'000.0F, 3e6F, 3e38F})
        for (int i = 0; i < 40; ++i) {
            world.position.push_back({distance, world.any_place().y});
            world.eye.push_back({world.any_place().x, distance});
        }
    world.check(1);
    world.check(35);
}

TEST(HiddenTargets, AnObserverStopsWhereItsViewDoesOnEveryBackEndAndThreadCount) {
    for (const Maze maze : {Maze::shut_rooms, Maze::scattered_doors, Maze::doors_in_line}) {
        MazeWorld<2> world(maze, {.width = 401, .height = 401}, 1);
        // Nobody is in the observers' half of the level.
        const auto inside = [&](float from) { return from + 180 * world.random.positive(0); };
        world.eye.resize(0);
        world.position.resize(0);
        for (int i = 0; i < 500; ++i)
            world.eye.push_back({inside(10), inside(10)});
        for (int i = 0; i < 10'000; ++i)
            world.position.push_back({inside(210), inside(10)});
        world.check(1);
        sl::Perception2 sight;
        const std::size_t rays = world.look(sight, {.nearest = 1});
        EXPECT_LT(rays, 200 * world.eye.size());
        on_every_backend([&] {
            Scheduler scheduler(Order::shuffled, 7);
            EXPECT_EQ(world.look(sight, {.nearest = 1, .executor = scheduler.executor(), .max_rays = rays}),
                      rays);
        });
    }
}

/// Eyes that are close together, under huddles that lie on the border of their band, or well beyond it.
void check_vertical_limit(std::uint64_t seed) {
    Random random(seed);
    const float scale = fixed_point(1, random.one_in(4) ? random.between(-60, 60) : 0);
    const float degrees = 2 + 170 * random.positive(0), radians = degrees * 3.14159265F / 360;
    const float lean = random.one_in(2) ? 0 : random.symmetric(2);
    const auto leaning = [&](float x, float y, float z) {
        return sl::Vec3{(x * std::cos(lean) - y * std::sin(lean)) * scale,
                        (x * std::sin(lean) + y * std::cos(lean)) * scale, z * scale};
    };
    const int blur = random.between(-20, 0);
    sl::Vec3Buffer eye, position;
    std::vector<float> radius;
    for (int i = 0; i < 200; ++i)
        eye.push_back({random.symmetric(blur) * scale, random.symmetric(blur) * scale, 0});
    const bool has_radii = random.one_in(2);
    for (int huddle = 0; huddle < 80; ++huddle) {
        const float distance = 4 + random.positive(6), turn = random.symmetric(2);
        const float beyond = random.one_in(10) ? random.symmetric(blur - 4) : random.positive(-2);
        const float rise = (random.one_in(2) ? 1.0F : -1.0F) * (radians + beyond);
        const float level = distance * std::cos(rise), size = has_radii ? random.positive(0) * scale : 0;
        for (int i = 0; i < 30; ++i) {
            const sl::Vec3 shift{random.symmetric(blur), random.symmetric(blur), random.symmetric(blur)};
            position.push_back(leaning(level * std::cos(turn) + shift.x, distance * std::sin(rise) + shift.y,
                                       level * std::sin(turn) + shift.z));
            radius.push_back(size);
        }
    }
    const sl::Cone cone =
        sl::Cone::from_fov_degrees(360).with_near_radius(random.one_in(3) ? 6 * scale : 0.0F);
    const sl::Vec3 forward{0, 0, 1}, up = leaning(0, 1, 0);
    for (const std::uint32_t nearest : {0U, 1U, 35U}) {
        sl::Perception3 sight;
        ASSERT_OK(sight.update(
            {.eye = eye, .forward = forward, .cone = cone, .vertical_fov_degrees = degrees, .up = up},
            {.position = position, .radius = radius}, {.nearest = nearest}));
        expect_nearest<3>(sight, eye, position, nearest, [&](std::size_t i, sl::MaskSpan seen) {
            EXPECT_OK(sl::in_cone(eye[i], forward, cone, position, seen,
                                  {.target_radius = radius, .vertical_fov_degrees = degrees, .up = up}));
        });
    }
}

TEST_ON_EVERY_BACKEND(HiddenTargets, TheVerticalLimitHidesNoneThatTouchItsBand) {
    for (std::uint64_t seed = 0; seed < scaled(40, 4) && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        check_vertical_limit(seed);
    }
}

} // namespace
} // namespace support
