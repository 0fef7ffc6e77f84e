// The loops. `map`, `steer` and `test` make a kernel from a formula, and own its tails, masks and rare path.
// Each has one hot loop for any mix of one and many, and one more for each mix that it is given.
#pragma once

#include "kernels/bits.hpp"
#include "kernels/feed.hpp"

namespace sightlane::kernels {
namespace {

/// Where results go. A loop keeps its own copy, since a vector store could alias the call.
template <bool steering>
class Sink {
public:
    SIGHTLANE_INLINE explicit Sink(const Call& call)
        : arrays_{call.outputs[0], call.outputs[1], call.outputs[2], call.outputs[3]},
          where_(steering ? call.where : nullptr), mask_(call.mask) {}

    /// Writes `count` results at `i`.
    template <int D>
    SIGHTLANE_INLINE void put(std::size_t i, Vec<D> result, std::size_t count = lane_count) const {
        const bool whole = count == lane_count;
        if (where_ != nullptr) {
            const auto old = [&](int c) {
                return whole ? load(arrays_[c] + i) : load_first(arrays_[c] + i, count);
            };
            result = select(read_lanes(where_, i), result, each<D>(old));
        }
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < D; ++c)
            whole ? store(arrays_[c] + i, result[c]) : store_first(arrays_[c] + i, result[c], count);
    }

    SIGHTLANE_INLINE void put(std::size_t i, Float result, std::size_t count = lane_count) const {
        put(i, Vec<1>{result}, count);
    }

    template <int D>
    SIGHTLANE_INLINE void put(std::size_t i, Flagged<D> result, std::size_t count = lane_count) const {
        put(i, result.value, count);
        if (mask_ != nullptr)
            put(i, where_ != nullptr ? result.flag & read_lanes(where_, i) : result.flag);
    }

    SIGHTLANE_INLINE void put(std::size_t i, Bool result, std::size_t /*count*/ = lane_count) const {
        write_lanes(mask_, i, result);
    }

private:
    float* arrays_[4];
    const std::uint64_t* where_;
    std::uint64_t* mask_;
};

/// Elements `first` to `end` with the rare path on: the tail, and any stretch that tripped a guard.
template <auto formula, bool steering>
SIGHTLANE_LOOP void run_carefully(const Call& call, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; i += lane_count) {
        const std::size_t count = lanes_left(i, end);
        Sink<steering>(call).put(i, Formula<formula>::carefully(call, i, count), count);
    }
}

/// Runs whole vectors from `first` up to the first that trips the guard, and returns where it stopped.
/// Nothing is stored before the check, since the output may be an input.
template <auto formula, bool steering, unsigned mix>
SIGHTLANE_LOOP std::size_t map_hopefully(const Call& call, std::size_t first, std::size_t end) {
    const Sink<steering> sink(call);
    std::size_t i = first;
    Formula<formula>::template feed<mix>(call, [&](auto result_at) {
        for (; i < end; i += lane_count) {
            Guard guard = Guard::hopeful();
            const auto result = result_at(guard, i);
            if (Formula<formula>::is_guarded && guard.tripped()) [[unlikely]]
                break;
            sink.put(i, result);
        }
    });
    return i;
}

/// Runs whole mask words from `first` up to the first that trips the guard, and returns where it stopped. A
/// mask is never an input, so one check a word is enough.
template <class Test>
SIGHTLANE_INLINE std::size_t test_words(std::uint64_t* mask, std::size_t first, std::size_t end,
                                        Test test_at) {
    std::size_t word = first / 64;
    for (; word < end / 64; ++word) {
        Guard guard = Guard::hopeful();
        write_word(mask, word, [&](std::size_t i) { return test_at(guard, i); });
        if (guard.tripped()) [[unlikely]]
            break;
    }
    return word * 64;
}

template <auto formula, unsigned mix>
SIGHTLANE_LOOP std::size_t test_hopefully(const Call& call, std::size_t first, std::size_t end) {
    Formula<formula>::template feed<mix>(
        call, [&](auto test_at) { first = test_words(call.mask, first, end, test_at); });
    return first;
}

using HotLoop = std::size_t (*)(const Call& call, std::size_t first, std::size_t end);
using CarefulLoop = void (*)(const Call& call, std::size_t first, std::size_t end);

/// Alternates between a hot loop, which works in steps of `step` elements, and the careful one.
template <std::size_t step>
SIGHTLANE_INLINE void drive(const Call& call, HotLoop hot, CarefulLoop careful) {
    const std::size_t count = call.count;
    const std::size_t whole = count - count % step;
    for (std::size_t i = 0; i < count; i += step) {
        if (i < whole)
            i = hot(call, i, whole);
        if (i < count)
            careful(call, i, i < whole ? i + step : count);
    }
    if (call.mask != nullptr)
        clear_past(call.mask, count);
}

template <auto formula, bool steering, unsigned... mixes>
void map_kernel(const Call& call) {
    HotLoop hot = map_hopefully<formula, steering, any_mix>;
    ((hot = call.singles == mixes ? map_hopefully<formula, steering, mixes> : hot), ...);
    drive<lane_count>(call, hot, run_carefully<formula, steering>);
}

template <auto formula, unsigned... mixes>
void test(const Call& call) {
    HotLoop hot = test_hopefully<formula, any_mix>;
    ((hot = call.singles == mixes ? test_hopefully<formula, mixes> : hot), ...);
    drive<64>(call, hot, run_carefully<formula, false>);
}

template <auto formula, unsigned... mixes>
constexpr Kernel map = map_kernel<formula, false, mixes...>;

/// `map` with the option `where`.
template <auto formula, unsigned... mixes>
constexpr Kernel steer = map_kernel<formula, true, mixes...>;

/// The mix in which just these arguments are single.
template <int... inputs>
constexpr unsigned single = (0U | ... | (1U << inputs));

constexpr unsigned all_many = single<>;

} // namespace
} // namespace sightlane::kernels
