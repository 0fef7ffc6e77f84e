// Masks, and choosing or moving elements by mask or index, against plain loops.
#include "support/bit_arrays.hpp"
#include "support/harness.hpp"

#include <sightlane/selection.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace {

using sl::Status;
using support::BitArrays;
using support::Edge;
using support::GuardedArrays;
using support::GuardedPages;
using support::Random;
using Words = std::vector<std::uint64_t>;
using Values = std::vector<std::uint32_t>;
using Indices = std::span<const std::uint32_t>;

/// Every size to 130 against both guards, then a few at random up to `longest`. Stops at the first failure.
void for_each_size(std::size_t longest, const std::function<void(std::size_t, Edge, Random&)>& body) {
    Random random(1);
    for (std::size_t step = 0; step < 2 * 131 + 40 && !testing::Test::HasFailure(); ++step) {
        const std::size_t size =
            step < 2 * 131 ? step / 2 : random.below(static_cast<std::uint32_t>(longest));
        SCOPED_TRACE(size);
        body(size, step % 2 == 0 ? Edge::front : Edge::back, random);
    }
}

/// About `set_in_64` bits of each word are set, and those past the size are junk.
sl::MaskSpan draw_mask(const GuardedPages& pages, Random& random, std::size_t size, Edge edge,
                       std::uint32_t set_in_64 = 32) {
    const std::span<std::uint64_t> words = pages.place<std::uint64_t>(sl::mask_words(size), edge);
    for (std::uint64_t& word : words)
        word = random.next();
    const sl::MaskSpan mask(words.data(), size);
    for (std::size_t i = 0; i < size && set_in_64 != 32; ++i)
        mask.set(i, random.below(64) < set_in_64);
    return mask;
}

Words words_of(sl::MaskView mask) { return {mask.words(), mask.words() + sl::mask_words(mask.size())}; }

Words words_where(std::size_t size, const std::function<bool(std::size_t)>& test) {
    Words words(sl::mask_words(size));
    for (std::size_t i = 0; i < size; ++i)
        words[i / 64] |= std::uint64_t{test(i)} << i % 64;
    return words;
}

std::span<std::uint32_t> draw_indices(const GuardedPages& pages, Random& random, std::size_t count,
                                      std::size_t bound, Edge edge = Edge::back) {
    const std::span<std::uint32_t> indices = pages.place<std::uint32_t>(count, edge);
    for (std::uint32_t& index : indices)
        index = random.below(static_cast<std::uint32_t>(bound));
    return indices;
}

Status select(sl::MaskView mask, const BitArrays& a, const BitArrays& b, const BitArrays& out) {
    return support::with_dimension<3>(
        out.dimension, [&](auto n) { return sl::select(mask, a.in<n>(), b.in<n>(), out.out<n>()); });
}

Status gather(const BitArrays& source, Indices indices, const BitArrays& out) {
    return support::with_dimension<3>(
        out.dimension, [&](auto n) { return sl::gather(source.in<n>(), indices, out.out<n>()); });
}

Status scatter(const BitArrays& values, Indices indices, const BitArrays& out) {
    return support::with_dimension<3>(
        out.dimension, [&](auto n) { return sl::scatter(values.in<n>(), indices, out.out<n>()); });
}

bool holds(float a, sl::Comparison comparison, float b) {
    const bool results[] = {(a < b), a <= b, (a > b), a >= b, a == b, a == a && b == b && a != b};
    return results[static_cast<int>(comparison)];
}

TEST_ON_EVERY_BACKEND(Selection, CompareMatchesTheOperators) {
    const GuardedArrays left, right;
    const GuardedPages pages;
    const float close[] = {0.0F,      -0.0F,         1.0F,           0x1.000002p0F,
                           0x1p-149F, sl::unlimited, -sl::unlimited, std::bit_cast<float>(0x7fc00000U)};
    for_each_size(1000, [&](std::size_t size, Edge edge, Random& random) {
        for (int kind = 0; kind < 6; ++kind) {
            const auto comparison = static_cast<sl::Comparison>(kind);
            const BitArrays a = left.draw(random, 1, size, edge, random.one_in(3));
            const BitArrays b = right.draw(random, 1, size, edge, random.one_in(3));
            for (const BitArrays& side : {a, b})
                for (float& value : side.out<1>())
                    value = random.one_in(4) ? value : close[random.below(8)];
            const sl::MaskSpan mask = draw_mask(pages, random, size, edge);
            ASSERT_OK(sl::compare(a.in<1>(), comparison, b.in<1>(), mask));
            ASSERT_EQ(words_of(mask),
                      words_where(
                          size, [&](std::size_t i) { return holds(a.in<1>()[i], comparison, b.in<1>()[i]); }))
                << kind;
        }
    });
}

struct Logic {
    Status (*call)(sl::MaskView a, sl::MaskView b, sl::MaskSpan out);
    bool truth[2][2];
};

constexpr Logic logics[] = {
    {sl::mask_and, {{false, false}, {false, true}}},
    {sl::mask_or, {{false, true}, {true, true}}},
    {sl::mask_and_not, {{false, false}, {true, false}}},
    {[](sl::MaskView a, sl::MaskView, sl::MaskSpan out) { return sl::mask_not(a, out); },
     {{true, true}, {false, false}}},
};

TEST_ON_EVERY_BACKEND(Selection, LogicMatchesItsTruthTableInPlaceOrNot) {
    const GuardedPages pages[3];
    for_each_size(2500, [&](std::size_t size, Edge edge, Random& random) {
        for (const Logic& logic : logics) {
            for (const std::size_t written : {0U, 1U, 2U}) {
                const sl::MaskSpan masks[] = {draw_mask(pages[0], random, size, edge),
                                              draw_mask(pages[1], random, size, edge),
                                              draw_mask(pages[2], random, size, edge)};
                const Words expected =
                    words_where(size, [&](std::size_t i) { return logic.truth[masks[0][i]][masks[1][i]]; });
                ASSERT_OK(logic.call(masks[0], masks[1], masks[written]));
                ASSERT_EQ(words_of(masks[written]), expected);
            }
        }
    });
}

TEST_ON_EVERY_BACKEND(Selection, CountsAndListsIgnoreTheBitsPastTheSize) {
    const GuardedPages mask_pages, index_pages(12000);
    for_each_size(2500, [&](std::size_t size, Edge edge, Random& random) {
        for (const std::uint32_t set_in_64 : {0U, 1U, 8U, 32U, 63U, 64U}) {
            const sl::MaskView mask = draw_mask(mask_pages, random, size, edge, set_in_64);
            Values expected;
            for (std::uint32_t i = 0; i < size; ++i)
                if (mask[i])
                    expected.push_back(i);
            const std::size_t set = expected.size();
            ASSERT_EQ(mask.count(), set);
            ASSERT_EQ(mask.any(), set != 0);
            ASSERT_EQ(mask.all(), set == size);
            for (const std::size_t spare : {0U, 20U}) {
                const std::span<std::uint32_t> out = index_pages.place<std::uint32_t>(set + spare, edge);
                std::fill(out.begin(), out.end(), sl::no_index);
                expected.resize(out.size(), sl::no_index);
                std::size_t count = 999;
                ASSERT_OK(sl::to_indices(mask, out, count));
                ASSERT_EQ(count, set);
                ASSERT_EQ(Values(out.begin(), out.end()), expected);
            }
        }
    });
}

TEST_ON_EVERY_BACKEND(Selection, AnyAndAllFindOneBitAnywhere) {
    constexpr std::size_t size = 19 * 64 + 5;
    for (const bool odd_one : {false, true}) {
        Words words(sl::mask_words(size), odd_one ? 0 : ~std::uint64_t{0});
        const sl::MaskSpan mask(words.data(), size);
        for (std::size_t i = 0; i < size; ++i) {
            mask.set(i, odd_one);
            ASSERT_TRUE(mask.any() && !mask.all()) << i;
            mask.set(i, !odd_one);
        }
    }
}

TEST_ON_EVERY_BACKEND(Selection, CountsMillionsOfBits) {
    const Words words(140'003, ~std::uint64_t{0});
    EXPECT_EQ(sl::MaskView(words.data(), words.size() * 64 - 7).count(), words.size() * 64 - 7);
}

TEST(Selection, NullWordsCountAsClear) {
    const sl::MaskView mask(nullptr, 100);
    EXPECT_EQ(mask.count(), 0U);
    EXPECT_FALSE(mask.any());
    EXPECT_FALSE(mask.all());
    EXPECT_TRUE(sl::MaskView().all());
}

TEST_ON_EVERY_BACKEND(Selection, SelectCopiesBitsInPlaceOrNot) {
    const GuardedArrays set, clear, result;
    const GuardedPages pages;
    for_each_size(400, [&](std::size_t size, Edge edge, Random& random) {
        for (int dimension = 1; dimension <= 3; ++dimension) {
            const BitArrays a = set.draw(random, dimension, size, edge, random.one_in(3));
            const BitArrays b = clear.draw(random, dimension, size, edge, random.one_in(3));
            const sl::MaskView mask = draw_mask(pages, random, size, edge);
            BitArrays out = result.draw(random, dimension, size, edge);
            if (const BitArrays& input = random.one_in(2) ? a : b; !input.single && random.one_in(2))
                out = input;
            if (random.one_in(2))
                std::swap(out.arrays[0], out.arrays[dimension - 1]);
            Values expected;
            for (std::size_t i = 0; i < size; ++i)
                for (int c = 0; c < dimension; ++c)
                    expected.push_back((mask[i] ? a : b).at(i, c));
            ASSERT_OK(select(mask, a, b, out));
            ASSERT_EQ(out.bits(), expected);
        }
    });
}

TEST_ON_EVERY_BACKEND(Selection, SelectTakesIntegersWhateverFloatTheirBitsWouldBe) {
    const GuardedPages pages;
    for_each_size(100, [&](std::size_t size, Edge edge, Random& random) {
        const sl::MaskView mask = draw_mask(pages, random, size, edge);
        const std::uint32_t single = random.one_in(2) ? 0x7f800001U : random.awkward_bits();
        std::vector<std::uint32_t> layers(size), expected(size);
        for (std::size_t i = 0; i < size; ++i) {
            layers[i] = random.awkward_bits();
            expected[i] = mask[i] ? layers[i] : single;
        }
        ASSERT_EQ(sl::select(mask, layers, single, std::span(layers.data(), size / 2)),
                  size == 0 ? Status::ok : Status::size_mismatch);
        ASSERT_OK(sl::select(mask, layers, single, layers));
        ASSERT_EQ(layers, expected);
    });
}

TEST_ON_EVERY_BACKEND(Selection, GatherCopiesBits) {
    const GuardedArrays from, to;
    const GuardedPages pages;
    for_each_size(400, [&](std::size_t size, Edge edge, Random& random) {
        for (int kind = 0; kind < 6; ++kind) {
            const BitArrays source = from.draw(random, 1 + kind % 3, 1 + random.below(50), edge, kind >= 3);
            const Indices indices =
                draw_indices(pages, random, size, source.single ? sl::no_index : source.size, edge);
            const BitArrays out = to.draw(random, source.dimension, size, edge);
            Values expected;
            for (const std::uint32_t index : indices)
                for (int c = 0; c < out.dimension; ++c)
                    expected.push_back(source.at(index, c));
            ASSERT_OK(gather(source, indices, out));
            ASSERT_EQ(out.bits(), expected) << kind;
        }
    });
}

TEST_ON_EVERY_BACKEND(Selection, ScatterCopiesBitsAndTheLastWins) {
    const GuardedArrays from, to;
    const GuardedPages pages;
    for_each_size(400, [&](std::size_t size, Edge edge, Random& random) {
        for (int kind = 0; kind < 6; ++kind) {
            const BitArrays values = from.draw(random, 1 + kind % 3, size, edge, kind >= 3);
            const BitArrays out = to.draw(random, values.dimension, 1 + random.below(100), edge);
            const Indices indices = draw_indices(pages, random, size, out.size, edge);
            const auto width = static_cast<std::size_t>(out.dimension);
            Values expected = out.bits();
            for (std::size_t i = 0; i < size; ++i)
                for (std::size_t c = 0; c < width; ++c)
                    expected[indices[i] * width + c] = values.at(i, static_cast<int>(c));
            ASSERT_OK(scatter(values, indices, out));
            ASSERT_EQ(out.bits(), expected) << kind;
        }
    });
}

TEST_ON_EVERY_BACKEND(Selection, OneBadIndexAnywhereWritesNothing) {
    const GuardedArrays indexed_pages, listed_pages;
    const GuardedPages pages;
    Random random(2);
    for (std::size_t size = 1; size <= 40; ++size) {
        const BitArrays indexed = indexed_pages.draw(random, random.between(1, 3), 9);
        const BitArrays listed = listed_pages.draw(random, indexed.dimension, size);
        const std::pair before(indexed.bits(), listed.bits());
        for (std::size_t place = 0; place < size; ++place) {
            const std::span<std::uint32_t> indices = draw_indices(pages, random, size, indexed.size);
            for (const std::uint32_t bad : {9U, 0x7fffffffU, 0x80000000U, 0x80000008U, sl::no_index}) {
                indices[place] = bad;
                ASSERT_EQ(gather(indexed, indices, listed), Status::invalid_argument);
                ASSERT_EQ(scatter(listed, indices, indexed), Status::invalid_argument);
            }
        }
        ASSERT_EQ(std::pair(indexed.bits(), listed.bits()), before);
    }
}

TEST(Selection, BadMasksWriteNothing) {
    Words words(12);
    std::iota(words.begin(), words.end(), 1);
    const Words before = words;
    const auto mask = [&](std::size_t word, std::size_t size = 130) {
        return sl::MaskSpan(&words[word], size);
    };
    const sl::MaskSpan null(nullptr, 130);
    for (const Logic& logic : logics) {
        EXPECT_EQ(logic.call(mask(0, 129), mask(3), mask(6)), Status::size_mismatch);
        EXPECT_EQ(logic.call(null, mask(3), mask(6)), Status::invalid_argument);
        EXPECT_EQ(logic.call(mask(0), mask(3), null), Status::invalid_argument);
        EXPECT_EQ(logic.call(mask(4), mask(0), mask(6)), Status::overlap);
        EXPECT_EQ(logic.call(mask(8), mask(0), mask(6)), Status::overlap);
        EXPECT_OK(logic.call({}, {}, {}));
    }
    EXPECT_EQ(sl::mask_or(mask(0), mask(3, 131), mask(6)), Status::size_mismatch);
    EXPECT_EQ(sl::mask_or(mask(0), null, mask(6)), Status::invalid_argument);
    EXPECT_EQ(sl::mask_or(mask(0), mask(4), mask(6)), Status::overlap);

    const std::span<float> floats(reinterpret_cast<float*>(words.data()), 8);
    EXPECT_EQ(sl::compare(floats, sl::Comparison::less, 0.0F, mask(6, 9)), Status::size_mismatch);
    EXPECT_EQ(sl::compare(floats, static_cast<sl::Comparison>(6), 0.0F, mask(6, 8)),
              Status::invalid_argument);
    EXPECT_EQ(sl::compare(floats, sl::Comparison::greater, 0.0F, mask(3, 8)), Status::overlap);
    EXPECT_EQ(sl::select(mask(6, 9), 1.0F, 2.0F, floats), Status::size_mismatch);
    EXPECT_EQ(sl::select(mask(6, 8), 1.0F, floats.first(7), floats), Status::size_mismatch);
    EXPECT_EQ(sl::select(sl::MaskView(nullptr, 8), 1.0F, 2.0F, floats), Status::invalid_argument);
    EXPECT_EQ(sl::select(mask(3, 8), 1.0F, 2.0F, floats), Status::overlap);
    EXPECT_EQ(sl::select(mask(6, 7), floats.first(7), 2.0F, floats.last(7)), Status::overlap);

    const std::span<std::uint32_t> indices(reinterpret_cast<std::uint32_t*>(words.data()), 8);
    std::size_t count = 999;
    EXPECT_EQ(sl::to_indices(mask(6, 64), indices.first(2), count), Status::size_mismatch);
    EXPECT_EQ(sl::to_indices(null, indices, count), Status::invalid_argument);
    EXPECT_EQ(sl::to_indices(mask(6), {static_cast<std::uint32_t*>(nullptr), 8}, count),
              Status::invalid_argument);
    EXPECT_EQ(sl::to_indices(mask(3), indices, count), Status::overlap);
    if constexpr (sizeof(std::size_t) > 4) {
        EXPECT_EQ(sl::to_indices(mask(6, std::size_t{sl::no_index} + 2), indices, count),
                  Status::invalid_argument);
    }
    EXPECT_EQ(count, 999U);
    EXPECT_EQ(words, before);
}

TEST(Selection, BadIndexedCopiesWriteNothing) {
    const GuardedArrays from, to;
    const GuardedPages pages;
    Random random(3);
    for (int dimension = 1; dimension <= 3; ++dimension) {
        const BitArrays in = from.draw(random, dimension, 20);
        const BitArrays out = to.draw(random, dimension, 20);
        const std::span<std::uint32_t> indices = draw_indices(pages, random, 20, 20, Edge::front);
        const std::pair before(in.bits(), out.bits());
        const int last = dimension - 1;
        for (const auto copy : {gather, scatter}) {
            EXPECT_EQ(copy(in, indices.first(19), out), Status::size_mismatch);
            EXPECT_EQ(copy(in.with_array(last, nullptr), indices, out), Status::invalid_argument);
            EXPECT_EQ(copy(in, indices, out.with_array(last, nullptr)), Status::invalid_argument);
            EXPECT_EQ(copy(in, {static_cast<std::uint32_t*>(nullptr), 20}, out), Status::invalid_argument);
            EXPECT_EQ(copy(out, indices, out), Status::overlap);
            EXPECT_EQ(copy(in.with_array(0, out.arrays[last] - 19), indices, out), Status::overlap);
            EXPECT_EQ(copy(in, indices, out.with_array(last, &indices[19])), Status::overlap);
            if (dimension > 1) {
                EXPECT_EQ(copy(in, indices, out.with_array(0, out.arrays[last])), Status::overlap);
            }
            EXPECT_OK(copy({dimension}, {}, {dimension}));
        }
        EXPECT_EQ(gather(in.with_size(0), indices, out), Status::invalid_argument);
        EXPECT_EQ(scatter(in, indices, out.with_size(0)), Status::invalid_argument);
        EXPECT_EQ(std::pair(in.bits(), out.bits()), before);
    }
}

} // namespace
