// Setting and changing a level of segments or triangles: doors, refusals, memory, and hostile shapes.
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "walls/tree_checks.hpp"

#include <bit>
#include <cmath>

namespace tree_checks {
namespace {

template <int D>
WallScene<D> plain_scene(std::size_t walls, std::uint64_t seed = 1) {
    support::Random random(seed);
    return support::draw_wall_scene<D>({WallStyle::lattice, 0, walls, 200}, random);
}

template <int D>
void expect_level(const WallOccluder<D>& occluder, const WallScene<D>& scene) {
    EXPECT_EQ(occluder.size(), scene.walls.size());
    expect_blocked<D>(occluder, scene.rays, support::truly_blocked_rays(scene));
}

static_assert(std::is_convertible_v<const sl::SegmentOccluder&, sl::Occluder2>);
static_assert(std::is_convertible_v<sl::MeshOccluder&, sl::Occluders3>);
static_assert(!std::is_convertible_v<sl::SegmentOccluder, sl::Occluder2>);
static_assert(!std::is_convertible_v<sl::MeshOccluder, sl::Occluders3>);
static_assert(!std::is_convertible_v<sl::SegmentOccluder&, sl::Occluders3>);

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, AnOccluderFollowsItsObject) {
    const WallScene<D> scene = plain_scene<D>(50);
    const WallScene<D> empty{{}, scene.rays};
    WallOccluder<D> walls;
    const sl::Occluder<D> taken_early = walls;
    expect_level(walls, empty);
    EXPECT_FALSE(walls.enabled(0));
    EXPECT_OK(walls.set_enabled(0, 0, false));

    ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    EXPECT_EQ(support::blocked_rays(taken_early, scene.rays), support::truly_blocked_rays(scene));

    WallOccluder<D> moved = std::move(walls);
    expect_level(moved, scene);
    EXPECT_EQ(support::blocked_rays(taken_early, scene.rays), support::truly_blocked_rays(empty));
    ASSERT_OK(support::set_walls<D>(moved, {}));
    expect_level(moved, empty);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, DoorsCountAtOnce) {
    const WallScene<D> scene = plain_scene<D>(120);
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    std::vector<bool> enabled(scene.walls.size(), true);
    support::Random random(4);
    for (int change = 0; change < 12; ++change) {
        const std::uint32_t first = random.below(120);
        const std::uint32_t count = random.below(121 - first);
        ASSERT_OK(walls.set_enabled(first, count, change % 3 == 2));
        std::fill_n(enabled.begin() + static_cast<int>(first), count, change % 3 == 2);
        for (const auto& [from, many] :
             {std::pair<std::size_t, std::size_t>{0, 121}, {121, 0}, {2, ~std::size_t{0}}})
            EXPECT_EQ(walls.set_enabled(from, many, true), sl::Status::invalid_argument);

        WallScene<D> shut{{}, scene.rays};
        for (std::size_t i = 0; i < enabled.size(); ++i) {
            ASSERT_EQ(walls.enabled(i), enabled[i]);
            if (enabled[i])
                shut.walls.push_back(scene.walls[i]);
        }
        expect_blocked<D>(walls, scene.rays, support::truly_blocked_rays(shut));
    }
    EXPECT_FALSE(walls.enabled(120));
    ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    expect_level(walls, scene);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, ACoordinateThatIsNotFiniteIsRefused) {
    const WallScene<D> scene = plain_scene<D>(30);
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, scene.walls));
    for (const float bad : {not_a_number, sl::unlimited, -sl::unlimited})
        for (std::size_t place = 0; place < 9 * D * D; ++place) {
            std::vector<Wall<D>> others = plain_scene<D>(9).walls;
            others[place / D / D][place / D % D][place % D] = bad;
            EXPECT_EQ(support::set_walls<D>(walls, others), sl::Status::invalid_argument);
        }
    expect_level(walls, scene);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, EveryFailedAllocationLeavesTheOldLevel) {
    for (const std::size_t old_size : {0U, 40U}) {
        const WallScene<D> next = plain_scene<D>(1500, 2);
        const WallScene<D> old = old_size != 0 ? plain_scene<D>(old_size) : WallScene<D>{{}, next.rays};
        const std::vector<bool> old_answers = support::truly_blocked_rays(old);
        for (std::size_t grants = 0;; ++grants) {
            support::CountingAllocator memory;
            WallOccluder<D> walls(memory.allocator());
            if (old_size != 0) {
                ASSERT_OK(support::set_walls<D>(walls, old.walls));
            }
            memory.fail_after(grants);
            const sl::Status status = support::set_walls<D>(walls, next.walls);
            if (memory.refusals() == 0) {
                EXPECT_OK(status);
                EXPECT_GT(grants, 8U);
                expect_level(walls, next);
                break;
            }
            EXPECT_EQ(status, sl::Status::out_of_memory);
            EXPECT_EQ(walls.size(), old_size);
            EXPECT_EQ(walls.enabled(39), old_size != 0);
            EXPECT_EQ(support::blocked_rays<D>(walls, old.rays), old_answers);
            memory.fail_after(support::CountingAllocator::never);
            EXPECT_OK(support::set_walls<D>(walls, next.walls));
        }
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, WallsThatMoveStopAllocating) {
    for (const std::size_t count : {1U, 9U, 30U, 100U, 1000U, 3000U}) {
        support::CountingAllocator memory;
        WallOccluder<D> walls(memory.allocator());
        std::size_t settled = 0;
        for (std::uint64_t frame = 0; frame < support::scaled(40, 6); ++frame) {
            ASSERT_OK(support::set_walls<D>(walls, plain_scene<D>(count, frame).walls));
            if (frame == (count <= 1024 ? 0 : 1))
                settled = memory.requests();
        }
        EXPECT_EQ(memory.requests(), settled) << count;
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, MemoryIsAsStated) {
    support::CountingAllocator memory;
    WallOccluder<D> walls(memory.allocator());
    ASSERT_OK(support::set_walls<D>(walls, plain_scene<D>(10'000).walls));
    EXPECT_LT(memory.live_bytes() / walls.size(), D == 2 ? 50U : 85U);
    EXPECT_LT(memory.peak_bytes() / walls.size(), D == 2 ? 130U : 175U);
    ASSERT_OK(support::set_walls<D>(walls, plain_scene<D>(10'000, 2).walls));
    EXPECT_LT(memory.live_bytes() / walls.size(), D == 2 ? 175U : 255U);
}

/// It lies across the diagonal, `size` out along each axis from `origin`.
template <int D>
Wall<D> slanted_wall(float origin, float size) {
    Wall<D> wall;
    for (std::size_t k = 0; k < D; ++k) {
        wall[k].fill(origin);
        wall[k][k] += size;
    }
    return wall;
}

template <int D>
WallRay<D> diagonal_ray(float from, float to) {
    WallRay<D> ray;
    ray.from.fill(from);
    ray.to.fill(to);
    return ray;
}

/// A quadratic build of so many would not end.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, IdenticalWallsBuild) {
    for (const float size : {0.0F, 1e-38F, 1.0F, 3e38F}) {
        WallOccluder<D> walls;
        const std::vector<Wall<D>> same(support::scaled(200'000), slanted_wall<D>(0, size));
        ASSERT_OK(support::set_walls<D>(walls, same));
        ASSERT_OK(walls.set_enabled(0, same.size() - 1, false));
        // A mesh would raise a ray of ordinary length over the tiny ones.
        const float from = size == 1e-38F ? -size : -1;
        expect_blocked<D>(walls, {diagonal_ray<D>(from, size), diagonal_ray<D>(from, 0)}, {size != 0, false});
    }
}

/// Each size is worth a cut of its own, which would make the tree a chain. With all but one wall open, every
/// ray goes through every node, which fills the walk's stacks.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, NestedWallsOfEverySizeBuild) {
    std::vector<Wall<D>> nested;
    for (int exponent = -149; exponent < 127; ++exponent)
        nested.insert(nested.end(), 20, slanted_wall<D>(0, std::ldexp(1.0F, exponent)));
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, nested));
    std::vector<WallRay<D>> rays;
    const int step = 276 / static_cast<int>(std::min<std::size_t>(support::scaled(276, 55), 276));
    for (int exponent = -149; exponent < 127; exponent += step)
        rays.push_back(diagonal_ray<D>(-1, std::ldexp(1.0F, exponent)));
    for (const std::size_t shut : {0U, 150U, 270U}) {
        ASSERT_OK(walls.set_enabled(0, walls.size(), false));
        ASSERT_OK(walls.set_enabled(shut * 20, 1, true));
        expect_blocked<D>(walls, rays, support::truly_blocked_rays<D>({{nested[shut * 20]}, rays}));
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, RaysThroughEveryBoxLoseNoWall) {
    const std::size_t count = support::scaled(40'000, 3000);
    std::vector<Wall<D>> row;
    for (std::size_t i = 0; i < count; ++i)
        row.push_back(slanted_wall<D>(static_cast<float>(i), 1));
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, row));
    ASSERT_OK(walls.set_enabled(0, count, false));
    ASSERT_OK(walls.set_enabled(count - 100, 1, true));
    std::vector<WallRay<D>> rays;
    std::vector<bool> blocked;
    for (std::size_t i = 0; i < 256; ++i) {
        rays.push_back(diagonal_ray<D>(-1, static_cast<float>(count - i)));
        blocked.push_back(i < 100);
    }
    expect_blocked<D>(walls, rays, blocked);
}

/// A game may call `test` itself, with any bits and with arrays that end at a page.
TEST_ON_SEGMENTS_AND_TRIANGLES(TreeLevels, AnyRaysStayInBounds) {
    WallOccluder<D> walls;
    ASSERT_OK(support::set_walls<D>(walls, plain_scene<D>(100).walls));
    const sl::Occluder<D> occluder = walls;
    const support::GuardedPages pages;
    support::Random random(5);
    for (std::size_t count = 1; count < 40; ++count) {
        const std::span<float> values = pages.place<float>(count + 3, support::Edge::back);
        for (float& value : values)
            value = random.one_in(2) ? std::bit_cast<float>(random.awkward_bits()) : random.symmetric(4);
        const float* const arrays[] = {&values[3], &values[2], &values[1], values.data()};
        const sl::RayBlock<D> rays{.from = sl::VecView<D>(arrays, count),
                                   .to = sl::VecView<D>(arrays + 1, count)};
        support::on_every_backend([&] {
            std::uint64_t clear = ~std::uint64_t{1};
            occluder.test(occluder.context, rays, sl::MaskSpan(&clear, count));
            EXPECT_EQ(clear >> count, ~std::uint64_t{0} >> count);
            EXPECT_EQ(clear & 1, 0U);
        });
    }
}

} // namespace
} // namespace tree_checks
