// What the kinds on a grid promise of their state: refusals, memory, moves, and rays that they never expect.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "walls/grid_cases.hpp"

#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

#include <algorithm>
#include <bit>
#include <string>

namespace grid_cases {
namespace {

struct TileKind {
    using Walls = sl::TileOccluder;
    using Element = std::uint8_t;
    static sl::Status change(Walls& walls, std::uint32_t x, std::uint32_t y) {
        return walls.set_tile(x, y, true);
    }
    static bool is_raised(const Walls& walls, std::uint32_t x, std::uint32_t y) { return walls.solid(x, y); }
    static constexpr std::size_t most_bytes_for_100 = 115;
    static constexpr const char* array = "solid";
};

struct TerrainKind {
    using Walls = sl::TerrainOccluder;
    using Element = float;
    static sl::Status change(Walls& walls, std::uint32_t x, std::uint32_t y) {
        return walls.set_height(x, y, 1);
    }
    static bool is_raised(const Walls& walls, std::uint32_t x, std::uint32_t y) {
        return walls.height(x, y) != 0;
    }
    static constexpr std::size_t most_bytes_for_100 = 900;
    static constexpr const char* array = "heights";
};

template <class Kind>
class GridKind : public testing::Test {
protected:
    using Walls = typename Kind::Walls;
    using Elements = std::vector<typename Kind::Element>;

    static_assert(std::is_convertible_v<const Walls&, sl::Occluders3> &&
                  !std::is_convertible_v<Walls, sl::Occluders3>);

    /// Flat, but for a wall at (2, 1).
    static sl::Status set_wall(Walls& walls, std::uint32_t width = 5, std::uint32_t height = 4) {
        auto level = blank_level<typename Kind::Element>({width, height});
        level.at(2, 1) = 1;
        return walls.set(level.grid, level.elements);
    }

    static std::vector<bool> answers(const sl::Occluders3& walls) {
        return blocked<3>(walls, {{{0, 0.5F, 1.25F}, {4, 0.5F, 1.25F}}, {{0, 0.5F, 2.5F}, {4, 0.5F, 2.5F}}});
    }

    static void expect_wall(const Walls& walls, std::uint32_t width = 5) {
        EXPECT_EQ(answers(walls), (std::vector{true, false}));
        EXPECT_EQ(walls.grid().width, width);
        EXPECT_TRUE(Kind::is_raised(walls, 2, 1));
        EXPECT_FALSE(Kind::is_raised(walls, 1, 2));
    }

    static void expect_empty(Walls& walls) {
        EXPECT_EQ(answers(walls), (std::vector{false, false}));
        EXPECT_EQ(walls.grid().width * walls.grid().height, 0U);
        EXPECT_FALSE(Kind::is_raised(walls, 0, 0));
        EXPECT_EQ(Kind::change(walls, 0, 0), sl::Status::invalid_argument);
    }
};

using GridKinds = testing::Types<TileKind, TerrainKind>;
TYPED_TEST_SUITE(GridKind, GridKinds, );

TYPED_TEST(GridKind, AnEmptyOneBlocksNothing) {
    typename TestFixture::Walls walls;
    this->expect_empty(walls);
    for (const sl::GroundGrid& empty : {sl::GroundGrid{}, sl::GroundGrid{7, 0}, sl::GroundGrid{0, 7}}) {
        ASSERT_OK(this->set_wall(walls));
        ASSERT_OK(walls.set(empty, {}));
        this->expect_empty(walls);
    }
}

TYPED_TEST(GridKind, BadInputLeavesTheOldLevel) {
    typename TestFixture::Walls walls;
    ASSERT_OK(this->set_wall(walls));
    const sl::GroundGrid invalid[] = {{2, 2, 0},
                                      {2, 2, -1},
                                      {2, 2, not_a_number},
                                      {2, 2, sl::unlimited},
                                      {2, 2, std::nextafter(sl::max_cell_size, sl::unlimited)},
                                      {2, 2, 1, {not_a_number, 0}},
                                      {2, 2, 1, {0, -sl::unlimited}},
                                      {2, 2, 1, {}, static_cast<sl::UpAxis>(2)},
                                      {sl::max_grid_side + 1, 1},
                                      {1, sl::max_grid_side + 1},
                                      {0x80000002U, 2}};
    for (const sl::GroundGrid& grid : invalid)
        EXPECT_EQ(walls.set(grid, typename TestFixture::Elements(grid.width * grid.height)),
                  sl::Status::invalid_argument);
    for (const std::size_t size : {0U, 3U, 5U})
        EXPECT_EQ(walls.set({2, 2}, typename TestFixture::Elements(size)), sl::Status::size_mismatch);
    for (const auto& [x, y] : {std::pair{5U, 0U}, {0U, 4U}, {~0U, ~0U}}) {
        EXPECT_EQ(TypeParam::change(walls, x, y), sl::Status::invalid_argument);
        EXPECT_FALSE(TypeParam::is_raised(walls, x, y));
    }
    this->expect_wall(walls);
    EXPECT_OK(walls.set({2, 2, sl::max_cell_size}, typename TestFixture::Elements(4)));
}

TYPED_TEST(GridKind, EachRefusalOfAGridNamesItsCause) {
    typename TestFixture::Walls walls;
    const typename TestFixture::Elements four(4);
    const std::string array = TypeParam::array;
    constexpr sl::Status invalid = sl::Status::invalid_argument;
    support::expect_refusal(walls.set({sl::max_grid_side + 1, 1}, four), invalid, "grid.width");
    support::expect_refusal(walls.set({2, 2, 0}, four), invalid, "grid.cell_size");
    support::expect_refusal(walls.set({2, 2, 1, {0, not_a_number}}, four), invalid, "grid.origin");
    support::expect_refusal(walls.set({2, 2, 1, {}, static_cast<sl::UpAxis>(2)}, four), invalid, "grid.up");
    support::expect_refusal(walls.set({2, 3}, four), sl::Status::size_mismatch, array + " does not fit");
    const typename TypeParam::Element* const none = nullptr;
    support::expect_refusal(walls.set({2, 2}, {none, 4}), invalid, array + " is null");
}

TEST(Tiles, EachRefusalOfAChangeNamesItsCause) {
    support::CountingAllocator memory;
    sl::TileOccluder tiles(memory.allocator());
    ASSERT_OK(tiles.set({2, 2}, std::vector<std::uint8_t>(4)));
    support::expect_refusal(tiles.set_tile(2, 0, true), sl::Status::invalid_argument,
                            "set_tile is off the grid");
    memory.fail_after(0);
    support::expect_refusal(tiles.set({90, 90}, std::vector<std::uint8_t>(8100)), sl::Status::out_of_memory,
                            "memory for the tiles");
}

TYPED_TEST(GridKind, EveryFailedAllocationLeavesTheOldLevel) {
    support::CountingAllocator memory;
    for (std::size_t grants = 0;; ++grants) {
        typename TestFixture::Walls walls(memory.allocator());
        memory.fail_after(grants);
        if (const sl::Status status = this->set_wall(walls); status != sl::Status::ok) {
            EXPECT_EQ(status, sl::Status::out_of_memory);
            this->expect_empty(walls);
        } else if (const sl::Status larger = this->set_wall(walls, 90, 80); larger != sl::Status::ok) {
            EXPECT_EQ(larger, sl::Status::out_of_memory);
            this->expect_wall(walls);
        } else {
            break;
        }
        memory.fail_after(memory.never);
        ASSERT_OK(this->set_wall(walls, 90, 80));
        this->expect_wall(walls, 90);
    }
    EXPECT_EQ(memory.refusals(), 3U);
}

TYPED_TEST(GridKind, HoldsTheStatedMemoryAndUsesItAgain) {
    support::CountingAllocator memory;
    typename TestFixture::Walls walls(memory.allocator());
    ASSERT_OK(walls.set({300, 400}, typename TestFixture::Elements(120'000, 1)));
    EXPECT_LE(memory.peak_bytes(), 1200 * TypeParam::most_bytes_for_100);
    memory.fail_after(0);
    for (const std::uint32_t width : {5U, 300U, 100U}) {
        ASSERT_OK(this->set_wall(walls, width, 400));
        EXPECT_OK(TypeParam::change(walls, 4, 399));
        this->expect_wall(walls, width);
    }
}

TYPED_TEST(GridKind, AListFollowsTheObjectThroughAMove) {
    typename TestFixture::Walls first, second;
    const sl::Occluders3 of_first = first, of_second = second;
    ASSERT_OK(this->set_wall(first));
    second = std::move(first);
    EXPECT_FALSE(this->answers(of_first)[0]);
    EXPECT_TRUE(this->answers(of_second)[0]);
}

// A game may call `test` itself, with rays that `line_of_sight` would have held back.
TYPED_TEST(GridKind, AnyRayStaysInBoundsAndLeavesItsNeighboursAlone) {
    const std::vector<support::GuardedPages> pages(7);
    typename TestFixture::Walls walls;
    ASSERT_OK(this->set_wall(walls));
    const sl::Occluder3 occluder = walls;
    support::Random random(8);
    support::on_every_backend([&] {
        for (const std::size_t count : {1U, 3U, 8U, 17U, 63U, 65U, 255U, 256U, 600U}) {
            // Every third ray is awkward, and the others are those of `answers` in turn.
            float* arrays[6];
            for (std::size_t c = 0; c < 6; ++c) {
                arrays[c] = pages[c].place<float>(count, support::Edge::back).data();
                for (std::size_t i = 0; i < count; ++i) {
                    const float z = i % 3 == 0 ? 1.25F : 2.5F, usual[] = {0, 0.5F, z, 4, 0.5F, z};
                    arrays[c][i] = i % 3 == 2 && random.one_in(2)
                                       ? std::bit_cast<float>(random.awkward_bits())
                                       : usual[c];
                }
            }
            const auto words = pages[6].place<std::uint64_t>(sl::mask_words(count), support::Edge::back);
            std::ranges::fill(words, ~std::uint64_t{0});
            occluder.test(occluder.context,
                          {sl::Vec3View(arrays[0], arrays[1], arrays[2], count),
                           sl::Vec3View(arrays[3], arrays[4], arrays[5], count)},
                          sl::MaskSpan(words.data(), count));
            const sl::MaskView clear(words.data(), 64 * words.size());
            for (std::size_t i = 0; i < clear.size(); ++i)
                ASSERT_TRUE(i >= count ? clear[i] : i % 3 == 2 || clear[i] == (i % 3 == 1))
                    << i << " of " << count;
        }
    });
}

TEST(Terrain, RefusesHeightsOutOfRange) {
    sl::TerrainOccluder terrain;
    float heights[] = {1, 2, sl::max_terrain_height, -sl::max_terrain_height};
    ASSERT_OK(terrain.set({2, 2}, heights));
    for (const float bad : {not_a_number, sl::unlimited, -sl::unlimited, 1.1e37F, -1.1e37F}) {
        heights[0] = 7;
        heights[3] = bad;
        EXPECT_EQ(terrain.set({2, 2}, heights), sl::Status::invalid_argument);
        EXPECT_EQ(terrain.set_height(0, 0, bad), sl::Status::invalid_argument);
        EXPECT_EQ(terrain.height(0, 0), 1);
    }
}

TEST_ON_EVERY_BACKEND(Terrain, AGridWithNoCellBlocksNothing) {
    sl::TerrainOccluder terrain;
    const float heights[] = {5, 6, 7};
    ASSERT_OK(terrain.set({1, 3}, heights));
    EXPECT_EQ(terrain.height(0, 2), 7);
    EXPECT_FALSE(blocked<3>(terrain, {{{-1, 0, 1}, {1, 0, 1}}})[0]);
}

} // namespace
} // namespace grid_cases
