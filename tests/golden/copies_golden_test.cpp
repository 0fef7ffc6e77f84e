// The bits of the mask, selection and layout calls. Record a new hash only while their tests against plain
// loops pass. This is also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/bit_arrays.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"

#include <sightlane/layouts.hpp>
#include <sightlane/selection.hpp>

namespace {

using support::BitArrays;
using support::GuardedArrays;
using support::Hash;
using support::Random;

constexpr std::size_t sizes[] = {3, 77, 1003};

TEST_ON_EVERY_BACKEND(Golden, Masks) {
    const GuardedArrays left, right;
    Random random(1);
    Hash hash;
    for (const std::size_t size : sizes) {
        std::vector<std::uint64_t> words(sl::mask_words(size)), other_words(words.size());
        const sl::MaskSpan mask(words.data(), size), other(other_words.data(), size);
        const auto record = [&](sl::Status status) {
            ASSERT_OK(status);
            std::vector<std::uint32_t> indices(size);
            std::size_t count = 0;
            ASSERT_OK(sl::to_indices(mask, indices, count));
            hash.add_words(words);
            hash.add_indices(indices);
            for (const std::size_t summary :
                 {count, mask.count(), std::size_t{mask.any()}, std::size_t{mask.all()}})
                hash.add(summary);
        };
        for (int kind = 0; kind < 6; ++kind) {
            const BitArrays a = left.draw(random, 1, size);
            const BitArrays b = right.draw(random, 1, size);
            std::memcpy(a.arrays[0], b.arrays[0], size / 3 * sizeof(float));
            record(sl::compare(a.in<1>(), static_cast<sl::Comparison>(kind), b.in<1>(), mask));
            for (const auto logic : {sl::mask_or, sl::mask_and, sl::mask_and_not}) {
                for (std::uint64_t& word : other_words)
                    word = random.next();
                record(logic(mask, other, mask));
            }
            record(sl::mask_not(mask, mask));
        }
    }
    EXPECT_EQ(hash.value(), 0xd6c31925d31accb1U);
}

template <int N>
void add_copies(Hash& hash, Random& random, std::size_t size) {
    const GuardedArrays pages[3];
    const BitArrays a = pages[0].draw(random, N, size);
    const BitArrays b = pages[1].draw(random, N, size);
    const BitArrays out = pages[2].draw(random, N, size);
    const auto record = [&](sl::Status status) {
        ASSERT_OK(status);
        hash.add_indices(out.bits());
    };
    if constexpr (N <= 3) {
        std::vector<std::uint64_t> words(sl::mask_words(size));
        std::vector<std::uint32_t> indices(size);
        for (std::uint64_t& word : words)
            word = random.next();
        for (std::uint32_t& index : indices)
            index = random.below(static_cast<std::uint32_t>(size));
        record(sl::select(sl::MaskView(words.data(), size), a.in<N>(), b.in<N>(), out.out<N>()));
        record(sl::gather(a.in<N>(), indices, out.out<N>()));
        record(sl::scatter(b.in<N>(), indices, out.out<N>()));
    }
    for (const std::size_t floats : {std::size_t{N}, std::size_t{N + 1}}) {
        std::vector<std::uint32_t> structs(size * floats);
        ASSERT_OK(sl::store_strided(a.in<N>(), sl::strided(structs.data(), 4 * floats, size)));
        hash.add_indices(structs);
        record(sl::load_strided(sl::strided(structs.data(), 4 * floats, size), out.out<N>()));
    }
}

TEST_ON_EVERY_BACKEND(Golden, Copies) {
    Random random(2);
    Hash hash;
    for (const std::size_t size : sizes)
        for (const auto add : {add_copies<1>, add_copies<2>, add_copies<3>, add_copies<4>})
            add(hash, random, size);
    EXPECT_EQ(hash.value(), 0xdc2216869fedd77bU);
}

TEST_ON_EVERY_BACKEND(Golden, RelativePositions) {
    const GuardedArrays pages;
    Random random(3);
    Hash hash;
    for (const std::size_t size : sizes) {
        // Mostly between 2^29 and 2^30, as the origin's x is; some give subnormal or infinite floats.
        std::vector<std::uint64_t> doubles(3 * size);
        for (std::uint64_t& bits : doubles) {
            const std::uint64_t exponent = random.one_in(4) ? 860 + random.below(300) : 1023 + 29;
            bits = (random.next() & 0x800fffffffffffffU) | exponent << 52;
        }
        const BitArrays out = pages.draw(random, 3, size);
        const auto record = [&](sl::Status status) {
            ASSERT_OK(status);
            for (int c = 0; c < 3; ++c)
                hash.add_floats({out.arrays[c], size});
        };
        record(sl::load_relative(sl::strided(doubles.data(), 24, size), {1e9, 0, -0.1}, out.out<3>()));
        record(sl::load_relative(sl::strided(doubles.data(), 24, size), {1e9, 0}, out.out<2>()));
        record(sl::load_relative(sl::strided(doubles.data(), 16, size), {1e9, 0}, out.out<2>()));
    }
    EXPECT_EQ(hash.value(), 0x2f07d117e0598d64U);
}

} // namespace
