// Long slanted walls are in many leaves at once. No ray may slip between the slices, and doors must follow.
#include "support/counting_allocator.hpp"
#include "walls/tree_checks.hpp"

#include <cmath>

namespace tree_checks {
namespace {

/// Thin walls side by side along the diagonal, each 1,024 long, with whole corners times 2^exponent. Each ray
/// is far shorter than the gap between two walls, and most cross one or end on it.
template <int D>
WallScene<D> slanted_scene(int count, int exponent, float slope = 1) {
    const auto at = [&](int wall, float along, float aside, float up) {
        const float values[] = {along + static_cast<float>(2 * wall) + aside,
                                slope * along - static_cast<float>(2 * wall), up};
        support::Corner<D> corner;
        for (std::size_t c = 0; c < D; ++c)
            corner[c] = std::ldexp(values[c], exponent);
        return corner;
    };
    WallScene<D> scene;
    for (int i = 0; i < count; ++i) {
        Wall<D>& wall = scene.walls.emplace_back();
        wall.fill(at(i, 1024, 0, 1));
        wall[0] = at(i, 0, 0, 0);
        wall[1] = at(i, 1024, 0, -1);
    }
    support::Random random(9);
    for (std::size_t i = 0; i < support::scaled(600, 80); ++i) {
        const int wall = random.between(0, count - 1);
        const auto along = static_cast<float>(random.between(-1, 65) * 16);
        const float up = along / 1024 * static_cast<float>(random.between(-1, 1));
        scene.rays.push_back(
            {at(wall, along, -0x1p-10F, up), at(wall, along, random.one_in(4) ? 0 : 0x1p-10F, up)});
    }
    return scene;
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeSlices, LeaveNoGap) {
    for (const int exponent : {-110, 0, 116})
        for (const float slope : {1.0F, 0.75F}) {
            const WallScene<D> scene = slanted_scene<D>(100, exponent, slope);
            EXPECT_GT(expect_exact(scene), scene.rays.size() / 2);
        }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeSlices, OpenAndShutTogether) {
    WallScene<D> scene = slanted_scene<D>(100, 0);
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    ASSERT_OK(walls.set_enabled(10, 90, false));
    ASSERT_OK(walls.set_enabled(60, 39, true));
    EXPECT_TRUE(walls.enabled(9) && !walls.enabled(10) && walls.enabled(60) && !walls.enabled(99));
    scene.walls.pop_back();
    scene.walls.erase(scene.walls.begin() + 10, scene.walls.begin() + 60);
    expect_blocked<D>(walls, scene.rays, support::truly_blocked_rays(scene));
}

/// The first bound shows that the walls were sliced at all.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeSlices, TakeTheStatedMemory) {
    for (const std::size_t count : {500U, 20'000U}) {
        support::CountingAllocator memory;
        WallOccluder<D> walls(memory.allocator());
        std::vector<Wall<D>> level = slanted_scene<D>(500, 0).walls;
        while (level.size() < count)
            level.push_back(level[level.size() % 500]);
        ASSERT_OK(support::set_walls<D>(walls, level));
        const std::size_t each = D == 2 ? 175 : 250;
        EXPECT_GT(memory.peak_bytes(), 4 * count * each);
        EXPECT_LT(memory.peak_bytes(), std::min(32 * count, count + (1U << 18)) * each);
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeSlices, OfWallsThatTurnNeverAllocate) {
    for (const float first_slope : {0.0F, 0.125F}) {
        support::CountingAllocator memory;
        WallOccluder<D> walls(memory.allocator());
        ASSERT_OK(support::set_walls<D>(walls, slanted_scene<D>(200, 0, first_slope).walls));
        memory.fail_after(0);
        for (const float slope : {1.0F, 0.0F, 0.5F}) {
            const WallScene<D> scene = slanted_scene<D>(slope == 0.5F ? 150 : 200, 0, slope);
            ASSERT_OK(support::set_walls<D>(walls, scene.walls));
            EXPECT_EQ(support::blocked_rays<D>(walls, scene.rays), support::truly_blocked_rays(scene));
        }
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeSlices, SurviveEveryFailedAllocation) {
    const WallScene<D> old = slanted_scene<D>(100, 0), next = slanted_scene<D>(150, 0, 0.75F);
    const std::vector<bool> old_answers =
        support::truly_blocked_rays<D>({{old.walls.begin() + 30, old.walls.end()}, old.rays});
    for (std::size_t grants = 0;; ++grants) {
        support::CountingAllocator memory;
        WallOccluder<D> walls(memory.allocator());
        ASSERT_OK(support::set_walls<D>(walls, old.walls));
        memory.fail_after(grants);
        if (support::set_walls<D>(walls, next.walls) == sl::Status::ok) {
            EXPECT_GT(grants, 8U);
            break;
        }
        ASSERT_OK(walls.set_enabled(0, 30, false));
        EXPECT_EQ(support::blocked_rays<D>(walls, old.rays), old_answers);
    }
}

} // namespace
} // namespace tree_checks
