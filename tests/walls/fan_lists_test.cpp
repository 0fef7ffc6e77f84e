// Fans that pass through several occluders, with rays that those before have blocked.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <vector>

namespace support {
namespace {

/// Blocks a third of the pairs by their indices, and checks that each ray's ends belong to those.
struct ByIndices {
    const sl::Vec2Buffer& position;

    static bool blocks(std::uint32_t observer, std::uint32_t target) {
        return (observer + 2 * target) % 3 == 0;
    }

    static void test(void* context, const sl::RayBlock2& rays, sl::MaskSpan clear) {
        const sl::Vec2Buffer& position = static_cast<const ByIndices*>(context)->position;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const sl::Vec2 from = position[rays.observer[i]], to = position[rays.target[i]];
            EXPECT_TRUE(from.x == rays.from[i].x && from.y == rays.from[i].y && to.x == rays.to[i].x &&
                        to.y == rays.to[i].y);
            clear.set(i, !blocks(rays.observer[i], rays.target[i]));
        }
    }
};

TEST_ON_EVERY_BACKEND(FanLists, GiveTheAnswersOfLoneRays) {
    Random random(1);
    const auto point = [&] { return sl::Vec2{16 + random.symmetric(4), 16 + random.symmetric(4)}; };
    std::vector<std::uint8_t> solid;
    while (solid.size() < std::size_t{32} * 32)
        solid.push_back(random.one_in(12) ? 1 : 0);
    sl::Vec2Buffer a, b, position;
    while (a.size() < 4) {
        a.push_back(point());
        b.push_back(point());
    }
    // Two agents stand on the end of a wall, and see each other all the same.
    position.push_back(a[0]);
    position.push_back(a[0]);
    while (position.size() < 300)
        position.push_back(point());
    sl::TileOccluder tiles;
    sl::SegmentOccluder segments;
    ASSERT_OK(tiles.set({.width = 32, .height = 32}, solid));
    ASSERT_OK(segments.set(a, b));
    ByIndices by_indices{position};
    const sl::Occluder2 callback{ByIndices::test, &by_indices};

    sl::Perception2 in_range, sight;
    sl::MaskBuffer clear(1);
    for (const std::size_t targets : {std::size_t{7}, position.size()})
        for (const float range : {2.0F, 9.0F}) {
            sl::Observers2 observers{.eye = position, .cone = sl::Cone::from_fov_degrees(360, range)};
            const sl::Targets2 some{.position = sl::Vec2View(position).subspan(0, targets)};
            ASSERT_OK(in_range.update(observers, some, {.sorted = true}));
            for (const sl::Occluders2& list :
                 {sl::Occluders2(tiles, segments, callback), sl::Occluders2(callback, segments, tiles)}) {
                observers.occluders = list;
                ASSERT_OK(sight.update(observers, some, {.sorted = true}));
                for (std::uint32_t i = 0; i < position.size(); ++i) {
                    std::vector<std::uint32_t> expected;
                    for (const std::uint32_t j : in_range.targets_of(i)) {
                        ASSERT_OK(sl::line_of_sight(position[i], position[j], {tiles, segments}, clear));
                        if (i == j || (i < 2 && j < 2) || (clear[0] && !ByIndices::blocks(i, j)))
                            expected.push_back(j);
                    }
                    ASSERT_EQ(std::vector(sight.targets_of(i).begin(), sight.targets_of(i).end()), expected)
                        << i;
                }
                EXPECT_LT(sight.pair_count(), in_range.pair_count());
            }
        }
}

TEST_ON_EVERY_BACKEND(FanLists, ARayThatIsNotFiniteAffectsNoOtherOfItsFan) {
    const float x[] = {1, 1}, low[] = {-1, 3}, high[] = {1, 4};
    sl::SegmentOccluder wall;
    ASSERT_OK(wall.set(sl::Vec2View(x, low, 2), sl::Vec2View(x, high, 2)));
    for (const float odd : {not_a_number, std::numeric_limits<float>::infinity()}) {
        sl::Vec2Buffer targets;
        for (std::size_t i = 0; i < 40; ++i)
            targets.push_back({i % 7 == 0 ? odd : i % 2 == 0 ? 0.5F : 1.5F, 0.25F});
        sl::MaskBuffer clear(targets.size());
        ASSERT_OK(sl::line_of_sight({0, 0}, targets, wall, clear));
        for (std::size_t i = 0; i < targets.size(); ++i)
            EXPECT_EQ(clear[i], i % 7 != 0 && i % 2 == 0) << i;
    }
}

} // namespace
} // namespace support
