// The loop of the calls that give a result for each target. It takes the observers in rising order, and a
// row names a target once, so the order inside a row plays no part.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/pairs/filter.hpp"

namespace sightlane::kernels {
namespace {

struct MarkTargets {
    SIGHTLANE_INLINE explicit MarkTargets(const PairCall& call) : words(call.mask) {
        std::memset(words, 0, (call.target_count + std::size_t{63}) / 64 * sizeof *words);
    }

    SIGHTLANE_INLINE static float value_of(std::uint32_t /*observer*/) { return 1.0F; }

    SIGHTLANE_INLINE void apply(std::uint32_t target, float /*value*/) const {
        words[target / 64] |= std::uint64_t{1} << target % 64;
    }

    std::uint64_t* words;
};

struct AddToTargets {
    SIGHTLANE_INLINE explicit AddToTargets(const PairCall& call)
        : values(call.values), sums(call.outputs[0]) {
        std::memset(sums, 0, call.target_count * sizeof *sums);
    }

    SIGHTLANE_INLINE float value_of(std::uint32_t observer) const {
        return values.arrays[0][values.single ? 0 : observer];
    }

    SIGHTLANE_INLINE void apply(std::uint32_t target, float value) const { sums[target] += value; }

    PairInput<float> values;
    float* sums;
};

/// Neither zero, which changes no sum, nor infinite or NaN.
SIGHTLANE_INLINE bool has_effect(float value) {
    return (__builtin_bit_cast(std::uint32_t, value) << 1) - 1 < 0xfeffffffU;
}

/// The pairs that count wait in a queue, so that no branch depends on one pair or on a short row's length.
template <int D, class Effect>
SIGHTLANE_LOOP void spread_rows(const PairCall& call) {
    constexpr std::uint32_t block = 256;
    constexpr std::uint32_t stride = lane_count == 1 ? 1 : max_lanes;
    const PairTests tests(call);
    const Effect effect(call);
    std::uint32_t queued_targets[block + stride];
    float queued_values[block + stride];
    std::size_t queued = 0;
    const auto flush = [&] {
        SIGHTLANE_UNROLL(4)
        for (std::size_t i = 0; i < queued; ++i)
            effect.apply(queued_targets[i], queued_values[i]);
        queued = 0;
    };
    const auto spread = [&](std::uint32_t observer) {
        const std::uint32_t* const row = call.targets + call.rows[observer].first;
        const std::uint32_t length = call.rows[observer].count;
        const float value = effect.value_of(observer);
        const bool all_count = !tests.layers && !tests.range;
        if (all_count && length > 2 * max_lanes) {
            flush();
            SIGHTLANE_UNROLL(8)
            for (std::size_t i = 0; i < length; ++i)
                effect.apply(row[i], value);
            return;
        }
        Filter<D, false> filter(call, tests, OneIndex{observer});
        for (std::uint32_t start = 0; start < length; start += stride) {
            SIGHTLANE_UNROLL(4)
            for (std::uint32_t i = 0; i < stride; i += vector_size) {
                const std::uint32_t done = lesser(start + i, length);
                const Int targets = load_up_to(row + done, length - done);
                store(queued_values + queued, Float(value));
                store(queued_targets + queued, targets);
                if (all_count) {
                    queued += lesser(length - done, vector_size);
                    continue;
                }
                std::uint32_t lanes[lane_count];
                store(lanes, targets);
                const Bool counts = filter.pairs(lanes, less_signed(lane_indices(), length - done)).counts;
                queued += store_packed(queued_targets + queued, targets, to_bits(counts));
            }
            if (queued >= block)
                flush();
        }
    };
    for (std::uint32_t first = 0; first < call.observer_count; first += block) {
        std::uint32_t observers[block];
        std::uint32_t count = 0;
        for (std::uint32_t i = first; i < lesser(first + block, call.observer_count); ++i) {
            observers[count] = i;
            count += static_cast<std::uint32_t>(length_in_call(call, i) != 0) &
                     static_cast<std::uint32_t>(has_effect(effect.value_of(i)));
        }
        for (std::uint32_t i = 0; i < count; ++i)
            spread(observers[i]);
    }
    flush();
}

} // namespace
} // namespace sightlane::kernels
