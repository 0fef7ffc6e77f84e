// A terrain's changes in place, and the causes of its refusals.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "walls/terrain_cases.hpp"

#include <sightlane/perception.hpp>

#include <string_view>

namespace grid_cases {
namespace {

// The first heights are vast, so that a stale copy of the grid's edge blocks the rays along it.
TEST_ON_EVERY_BACKEND(TerrainState, ChangesInPlaceMatchAFreshSet) {
    support::Random random(4);
    for (std::size_t round = 0; round < support::scaled(12, 4); ++round) {
        const sl::CellSplit split = both_splits[round % 2];
        Heights level{{.width = 13, .height = 6, .up = sl::UpAxis::z}, std::vector<float>(78, 1e30F)};
        sl::TerrainOccluder terrain, fresh;
        const sl::Occluders3 walls = terrain;
        ASSERT_OK(terrain.set(level.grid, level.elements, split));
        for (int change = 0; change < 600; ++change) {
            const std::uint32_t x = random.below(13), y = random.below(6);
            ASSERT_EQ(terrain.height(x, y), level.at(x, y));
            level.at(x, y) = random.positive(3);
            ASSERT_OK(terrain.set_height(x, y, level.at(x, y)));
        }
        ASSERT_OK(fresh.set(level.grid, level.elements, split));
        std::vector<Ray<3>> rays(1500);
        for (Ray<3>& ray : rays)
            ray = draw_terrain_ray(random, level.grid, 1);
        for (int i = 0; i < 200; ++i) {
            const float a = random.positive(0), b = random.positive(0), edge = i % 2 == 0 ? 0 : 1;
            rays.push_back({{12 * a, 5 * edge, 9}, {12 * b, 5 * edge, 9}});
            rays.push_back({{12 * edge, 5 * a, 9}, {12 * edge, 5 * b, 9}});
        }
        ASSERT_EQ(blocked<3>(walls, rays), blocked<3>(fresh, rays));
    }
}

TEST(TerrainState, EachRefusalNamesItsCause) {
    constexpr sl::Status invalid = sl::Status::invalid_argument;
    support::CountingAllocator memory;
    sl::TerrainOccluder terrain(memory.allocator());
    support::expect_refusal(terrain.set_height(0, 0, 1), invalid, "call set first");
    ASSERT_OK(terrain.set({2, 2}, std::vector<float>(4, 1)));

    const float heights[] = {0, 0, not_a_number, sl::unlimited};
    support::expect_refusal(terrain.set({2, 2}, heights), invalid, "heights holds", 2);
    support::expect_refusal(terrain.set({2, 2}, std::vector<float>(4), static_cast<sl::CellSplit>(2)),
                            invalid, "split");
    support::expect_refusal(terrain.set_height(2, 0, 1), invalid, "x or y");
    support::expect_refusal(terrain.set_height(0, 0, not_a_number), invalid, "height is NaN");
    memory.fail_after(0);
    support::expect_refusal(terrain.set({90, 90}, std::vector<float>(8100)), sl::Status::out_of_memory,
                            "terrain");
    EXPECT_EQ(terrain.height(0, 0), 1);

    ASSERT_OK(terrain.set_height(0, 0, 2));
    EXPECT_EQ(sl::last_failure().status, sl::Status::out_of_memory);
}

TEST(TerrainState, ItsUpAxisMustBeTheObservers) {
    sl::TerrainOccluder terrain;
    sl::Perception3 sight;
    const sl::Vec3Buffer points(1);
    const auto look_with_z_up = [&](const sl::GroundGrid& grid) {
        EXPECT_OK(terrain.set(grid, blank_level<float>(grid).elements));
        return sight.update({.eye = points,
                             .forward = sl::Vec3{1, 0, 0},
                             .cone = sl::Cone::from_fov_degrees(90, 10),
                             .up = sl::Vec3{0, 0, 1},
                             .occluders = terrain},
                            {.position = points});
    };
    EXPECT_EQ(look_with_z_up({2, 2}), sl::Status::invalid_argument);
    EXPECT_OK(look_with_z_up({.width = 2, .height = 2, .up = sl::UpAxis::z}));
    EXPECT_OK(look_with_z_up({1, 2})); // It has no cell.
}

} // namespace
} // namespace grid_cases
