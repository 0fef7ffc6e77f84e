// The loop of the calls that give a result for each target. It takes the observers in rising order, and a
// row names a target once, so the order inside a row plays no part.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/queries/filter.hpp"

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

/// Short rows wait end to end in a queue, so that they fill the lanes and no branch depends on their length.
template <int D, class Effect>
class RowScatter {
public:
    SIGHTLANE_INLINE explicit RowScatter(const PairCall& call)
        : call_(call), tests_(call.tests), effect_(call) {}

    SIGHTLANE_LOOP void scatter_block(std::uint32_t first, std::uint32_t end) {
        std::uint32_t observers[block];
        std::uint32_t count = 0;
        for (std::uint32_t i = first; i < end; ++i) {
            observers[count] = i;
            count += static_cast<std::uint32_t>(length_in_call(call_, i) != 0) &
                     static_cast<std::uint32_t>(has_effect(effect_.value_of(i)));
        }
        std::uint32_t queued = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            SIGHTLANE_PREFETCH(call_.targets + call_.rows[observers[lesser(i + 8, count - 1)]].first);
            const PairRow row = call_.rows[observers[i]];
            const bool is_long = row.count > 4 * max_lanes;
            if (queued >= block || is_long) {
                flush(queued);
                queued = 0;
            }
            if (is_long) {
                scatter_long(observers[i], call_.rows[observers[lesser(i + 1, count - 1)]]);
                continue;
            }
            const Float value = effect_.value_of(observers[i]);
            for (std::uint32_t start = 0; start < row.count; start += stride) {
                SIGHTLANE_UNROLL(4)
                for (std::uint32_t at = start; at < start + stride; at += vector_size) {
                    const std::uint32_t done = lesser(at, row.count);
                    store(targets_ + queued + at,
                          load_up_to(call_.targets + row.first + done, row.count - done));
                    store(observers_ + queued + at, Int(observers[i]));
                    store(values_ + queued + at, value);
                }
            }
            queued += row.count;
        }
        flush(queued);
    }

    static constexpr std::uint32_t block = 256;

private:
    static constexpr std::uint32_t stride = lane_count == 1 ? 1 : max_lanes;
    static constexpr std::uint32_t room = block + 5 * max_lanes;

    SIGHTLANE_LOOP void flush(std::uint32_t count) {
        apply(
            targets_, count, [&](std::uint32_t i) { return values_[i]; },
            [&](std::uint32_t i) { return Filter<D, false>(call_, tests_, observers_ + i); });
    }

    SIGHTLANE_LOOP void scatter_long(std::uint32_t observer, PairRow next) {
        prefetch_row(call_, next);
        const PairRow row = call_.rows[observer];
        const float value = effect_.value_of(observer);
        Filter<D, false> filter(call_, tests_, OneIndex{observer});
        for (std::uint32_t done = 0; done < row.count; done += block) {
            const std::uint32_t* targets = call_.targets + row.first + done;
            const std::uint32_t count = lesser(row.count - done, block);
            if (tests_.layers || tests_.range) {
                // The filter reads whole vectors.
                for (std::uint32_t i = 0; i < count; i += vector_size)
                    store(targets_ + i, load_up_to(targets + i, count - i));
                targets = targets_;
            }
            apply(
                targets, count, [&](std::uint32_t /*i*/) { return value; },
                [&](std::uint32_t /*i*/) -> const auto& { return filter; });
        }
    }

    /// It tests all before it packs any: a store whose address waits for a test would hold up the next loads.
    template <class ValueAt, class FilterAt>
    SIGHTLANE_INLINE void apply(const std::uint32_t* targets, std::uint32_t count, ValueAt value_at,
                                FilterAt filter_at) const {
        const Effect effect = effect_;
        if (!tests_.layers && !tests_.range) {
            SIGHTLANE_UNROLL(8)
            for (std::size_t i = 0; i < count; ++i)
                effect.apply(targets[i], value_at(static_cast<std::uint32_t>(i)));
            return;
        }
        std::uint32_t passed[room / lane_count];
        for (std::uint32_t i = 0; i < count; i += vector_size)
            passed[i / lane_count] =
                to_bits(filter_at(i).pairs(targets + i, less_signed(lane_indices(), count - i)).counts);
        std::uint32_t places[room];
        std::size_t kept = 0;
        for (std::uint32_t i = 0; i < count; i += vector_size)
            kept += store_packed(places + kept, lane_indices() + i, passed[i / lane_count]);
        SIGHTLANE_UNROLL(4)
        for (std::size_t i = 0; i < kept; ++i)
            effect.apply(targets[places[i]], value_at(places[i]));
    }

    const PairCall& call_;
    PairTests tests_;
    Effect effect_;
    /// Past the queue's end they hold old indices or 0, which are safe to read at.
    std::uint32_t targets_[room] = {}, observers_[room] = {};
    float values_[room];
};

template <int D, class Effect>
void scatter_rows(const PairCall& call, std::uint32_t first, std::uint32_t end) {
    RowScatter<D, Effect> scatter(call);
    assert(first == 0 && end == call.observer_count);
    for (; first < end; first += scatter.block)
        scatter.scatter_block(first, lesser(first + scatter.block, end));
}

} // namespace
} // namespace sightlane::kernels
