// `line_of_sight` and the list of occluders, apart from any kind of wall.
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>
#include <vector>

namespace support {
namespace {

template <class... Each>
constexpr bool makes_a_list = std::is_constructible_v<sl::Occluders2, Each...>;
static_assert(makes_a_list<sl::TileOccluder&, const sl::SegmentOccluder&, sl::Occluder2>);
static_assert(!makes_a_list<sl::TileOccluder> && !makes_a_list<const sl::SegmentOccluder> &&
              !makes_a_list<sl::MeshOccluder&>);
static_assert(std::is_trivially_copyable_v<sl::Occluders2>);

/// Blocks the elements that are multiples of a number, and notes each ray that it is given.
struct Sieve {
    std::uint32_t every;
    std::vector<std::uint32_t> elements = {};
    std::vector<sl::Vec3> from = {}, to = {};

    static void test(void* context, const sl::RayBlock3& rays, sl::MaskSpan clear) {
        auto& self = *static_cast<Sieve*>(context);
        EXPECT_TRUE(clear.size() == rays.size() && clear.all() && rays.size() != 0 &&
                    rays.size() <= sl::max_block_rays);
        // A careless callback may write whole words.
        std::fill_n(clear.words(), sl::mask_words(clear.size()), ~std::uint64_t{0});
        for (std::size_t i = 0; i < rays.size(); ++i) {
            EXPECT_EQ(rays.observer[i], rays.target[i]);
            self.elements.push_back(rays.target[i]);
            self.from.push_back(rays.from[i]);
            self.to.push_back(rays.to[i]);
            clear.set(i, rays.target[i] % self.every != 0);
        }
    }
};

bool same_end(sl::Vec3 a, sl::Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
bool finite_end(sl::Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

void check_sieves(const sl::Vec3In& eye, const sl::Vec3In& target, std::size_t count,
                  std::size_t sieve_count) {
    Sieve sieves[] = {{5}, {3}, {1}, {2}};
    sl::Occluders3 list;
    for (Sieve& sieve : std::span(sieves, sieve_count))
        ASSERT_OK(list.add({Sieve::test, &sieve}));
    std::vector<std::uint64_t> words(sl::mask_words(count), 0x5555555555555555U);
    const sl::MaskSpan clear(words.data(), count);
    ASSERT_OK(sl::line_of_sight(eye, target, list, clear));

    std::size_t given[std::size(sieves)] = {};
    for (std::uint32_t i = 0; i < count; ++i) {
        bool expected = finite_end(eye[i]) && finite_end(target[i]);
        for (std::size_t k = 0; k < sieve_count && expected && !same_end(eye[i], target[i]); ++k) {
            const std::size_t ray = given[k]++;
            ASSERT_LT(ray, sieves[k].elements.size());
            ASSERT_EQ(sieves[k].elements[ray], i);
            ASSERT_TRUE(same_end(sieves[k].from[ray], eye[i]) && same_end(sieves[k].to[ray], target[i]));
            expected = i % sieves[k].every != 0;
        }
        ASSERT_EQ(clear[i], expected) << i << " of " << count;
    }
    for (std::size_t k = 0; k < sieve_count; ++k)
        EXPECT_EQ(given[k], sieves[k].elements.size());
    EXPECT_TRUE(count % 64 == 0 || words.back() >> count % 64 == 0);
}

TEST_ON_EVERY_BACKEND(LineOfSight, EachOccluderGetsJustTheRaysStillUndecided) {
    Random random(1);
    for (const std::size_t count : {0U, 1U, 7U, 63U, 64U, 65U, 255U, 256U, 257U, 777U})
        for (const bool awkward : {false, true}) {
            const auto draw = [&] {
                constexpr float odd[] = {not_a_number, std::numeric_limits<float>::infinity(),
                                         -0.0F,        -0.0F,
                                         -0.0F,        0.0F,
                                         0.0F,         0.0F,
                                         0.0F,         0.0F,
                                         0.0F,         0.0F};
                return awkward && !random.one_in(4) ? odd[random.below(std::size(odd))] : random.symmetric(4);
            };
            sl::Vec3Buffer eyes, targets;
            for (std::size_t i = 0; i < count; ++i) {
                eyes.push_back({draw(), draw(), draw()});
                targets.push_back({draw(), draw(), draw()});
            }
            for (std::size_t sieves = 0; sieves <= 4; ++sieves) {
                check_sieves(eyes, targets, count, sieves);
                check_sieves({0, 0, 0}, targets, count, sieves);
                check_sieves(eyes, {0, -0.0F, 0}, count, sieves);
                check_sieves({0, 0, 1}, {0, 0, awkward ? 1.0F : 2.0F}, count, sieves);
            }
        }
}

TEST_ON_EVERY_BACKEND(LineOfSight, ReadsNothingOutsideItsArraysAndNeverAllocates) {
    const std::uint8_t solid[] = {0, 1};
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set({.width = 2, .height = 1}, solid));
    const GuardedPages x_pages, y_pages;
    for (std::size_t count = 1; count < 40; ++count) {
        float* const x = x_pages.place<float>(count, Edge::back).data();
        float* const y = y_pages.place<float>(count, Edge::front).data();
        for (std::size_t i = 0; i < count; ++i) {
            x[i] = i % 3 == 0 ? 2.5F : 0.5F;
            y[i] = 0.5F;
        }
        std::uint64_t word = 0;
        const std::size_t allocations = heap_allocations();
        const sl::Status status = sl::line_of_sight({0.5F, 0.5F}, sl::Vec2View(x, y, count), {tiles, tiles},
                                                    sl::MaskSpan(&word, count));
        EXPECT_EQ(heap_allocations(), allocations);
        ASSERT_OK(status);
        EXPECT_EQ(word, 0x6db6db6db6db6db6U & ((std::uint64_t{1} << count) - 1));
    }
}

TEST(LineOfSight, BadInputIsNamedAndWritesNothing) {
    std::uint64_t words[] = {42, 42};
    const sl::MaskSpan clear(words, 3);
    const sl::Vec2Buffer two(2);
    const auto* const inside = reinterpret_cast<const float*>(words);
    EXPECT_EQ(sl::line_of_sight(two, {0, 0}, {}, clear), sl::Status::size_mismatch);
    EXPECT_EQ(sl::line_of_sight(sl::Vec2View(nullptr, nullptr, 3), {0, 0}, {}, clear),
              sl::Status::invalid_argument);
    EXPECT_EQ(sl::line_of_sight(sl::Vec2View(inside, inside, 3), {0, 0}, {}, clear), sl::Status::overlap);
    EXPECT_EQ(sl::line_of_sight({1, 1}, {0, 0}, sl::Occluder2{}, clear), sl::Status::invalid_argument);
    EXPECT_EQ(words[0], 42U);
}

TEST(LineOfSight, AListHoldsEightAndCopiesWhole) {
    sl::TileOccluder tiles;
    sl::Occluders2 list;
    EXPECT_EQ(list.add({}), sl::Status::invalid_argument);
    for (std::size_t i = 0; i < sl::max_occluders; ++i)
        ASSERT_OK(list.add(tiles));
    EXPECT_EQ(list.add(tiles), sl::Status::invalid_argument);
    const sl::Occluders2 copy{list};
    EXPECT_EQ(copy.size(), sl::max_occluders);
}

} // namespace
} // namespace support
