// `gather_or` and `scatter_add`, which take the indices that `nearest_target` gives.
#include "support/bit_arrays.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"

#include <sightlane/selection.hpp>

namespace support {
namespace {

std::span<std::uint32_t> draw_some_indices(Random& random, const GuardedPages& pages, std::size_t count,
                                           std::uint32_t bound) {
    const auto indices = pages.place<std::uint32_t>(count, Edge::back);
    for (std::uint32_t& index : indices)
        index = bound == 0 || random.one_in(3) ? sl::no_index : random.below(bound);
    return indices;
}

constexpr std::size_t indexed_counts[] = {0, 1, 3, 4, 7, 8, 9, 16, 17, 33, 256, 257, 600};

TEST_ON_EVERY_BACKEND(GatherOr, EqualsAPlainLoop) {
    const GuardedArrays sources, fallbacks, outputs;
    const GuardedPages pages;
    Random random(1);
    for (const std::size_t count : indexed_counts)
        for (int round = 0; round < 24; ++round) {
            const int dimension = round % 3 + 1;
            const std::uint32_t size = random.below(6) * 7;
            const BitArrays source = sources.draw(random, dimension, size, Edge::back, random.one_in(4));
            const BitArrays out = outputs.draw(random, dimension, count);
            const BitArrays fallback =
                round % 4 == 0 ? out : fallbacks.draw(random, dimension, count, Edge::back, round % 4 == 1);
            const auto indices = draw_some_indices(random, pages, count, size);
            std::vector<std::uint32_t> right;
            for (std::size_t i = 0; i < count; ++i)
                for (int c = 0; c < dimension; ++c)
                    right.push_back(indices[i] == sl::no_index ? fallback.at(i, c)
                                                               : source.at(indices[i], c));
            ASSERT_OK(with_dimension<3>(dimension, [&](auto n) {
                return sl::gather_or(source.in<n>(), indices, fallback.in<n>(), out.out<n>());
            }));
            ASSERT_EQ(out.bits(), right) << count << " elements, round " << round;
        }
}

TEST_ON_EVERY_BACKEND(ScatterAdd, EqualsAPlainLoop) {
    const GuardedArrays inputs, outputs;
    const GuardedPages pages;
    Random random(2);
    for (const std::size_t count : indexed_counts)
        for (int round = 0; round < 12; ++round) {
            const int dimension = round % 3 + 1;
            const std::uint32_t size = random.below(6) * 20;
            const BitArrays values = inputs.draw(random, dimension, count, Edge::back, round % 4 == 0);
            const BitArrays out = outputs.draw(random, dimension, size);
            const auto indices = draw_some_indices(random, pages, count, size);
            std::vector<std::vector<float>> right;
            for (int c = 0; c < dimension; ++c) {
                for (const BitArrays& arrays : {values, out})
                    for (float& value : std::span(arrays.arrays[c], arrays.size))
                        value = random.one_in(40) ? value : random.any_magnitude(-8, 8);
                right.emplace_back(out.arrays[c], out.arrays[c] + size);
                for (std::size_t i = 0; i < count; ++i)
                    if (indices[i] != sl::no_index)
                        right.back()[indices[i]] += values.arrays[c][values.single ? 0 : i];
            }
            ASSERT_OK(with_dimension<3>(
                dimension, [&](auto n) { return sl::scatter_add(values.in<n>(), indices, out.out<n>()); }));
            for (std::size_t c = 0; c < right.size(); ++c)
                for (std::size_t j = 0; j < size; ++j)
                    ASSERT_EQ(canonical_bits(out.arrays[c][j]), canonical_bits(right[c][j])) << count;
        }
}

TEST_ON_EVERY_BACKEND(GatherOrAndScatterAdd, RefuseBadArgumentsAndWriteNothing) {
    const std::vector<float> source(20, 1.0F);
    std::vector<float> memory(21, 7.0F);
    const std::span<float> out(memory.data(), 20), shifted(memory.data() + 1, 20);
    std::vector<std::uint32_t> indices(20, sl::no_index);
    indices[0] = 19;
    EXPECT_EQ(sl::gather(source, indices, out), sl::Status::invalid_argument);
    EXPECT_EQ(sl::scatter(source, indices, out), sl::Status::invalid_argument);
    EXPECT_EQ(sl::gather_or(source, indices, 0.0F, memory), sl::Status::size_mismatch);
    EXPECT_EQ(sl::gather_or(source, indices, memory, out), sl::Status::size_mismatch);
    EXPECT_EQ(sl::gather_or(out, indices, 0.0F, out), sl::Status::overlap);
    EXPECT_EQ(sl::gather_or(source, indices, shifted, out), sl::Status::overlap);
    EXPECT_EQ(sl::gather_or(out.first(0), indices, 0.0F, out), sl::Status::invalid_argument);
    EXPECT_EQ(sl::scatter_add(memory, indices, out), sl::Status::size_mismatch);
    EXPECT_EQ(sl::scatter_add(out, indices, out), sl::Status::overlap);
    EXPECT_EQ(sl::scatter_add(source, indices, out.first(0)), sl::Status::invalid_argument);
    for (const std::uint32_t bad : {20U, 0x7fffffffU, sl::no_index - 1}) {
        indices[19] = bad;
        EXPECT_EQ(sl::gather_or(source, indices, 0.0F, out), sl::Status::invalid_argument);
        EXPECT_EQ(sl::scatter_add(source, indices, out), sl::Status::invalid_argument);
    }
    EXPECT_EQ(memory, std::vector<float>(21, 7.0F));
}

} // namespace
} // namespace support
