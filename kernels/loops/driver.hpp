// The loops. `map`, `steer` and `test` make a kernel from a formula, and own its tails, masks and rare path.
// Each has one hot loop for any mix of one and many, and one more for each mix that it is given.
#pragma once

#include "kernels/loops/sink.hpp"

namespace sightlane::kernels {
namespace {

/// Elements `first` to `end` with the rare path on: the tail, and any stretch that tripped a guard.
template <auto formula, bool steering>
SIGHTLANE_LOOP void run_carefully(const Call& call, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; i += lane_count) {
        const std::size_t count = lanes_left(i, end);
        Sink<steering>(call).put(i, Formula<formula>::carefully(call, i, count), count);
    }
}

/// Runs whole vectors from `i` up to the first that trips the guard, and returns where it stopped. Nothing is
/// stored before the check, since the output may be an input.
template <auto formula, bool steering, unsigned mix>
SIGHTLANE_INLINE std::size_t map_vectors(const Call& call, std::size_t i) {
    const std::size_t end = whole_vectors(call.count);
    Sink<steering> sink(call);
    Formula<formula>::template feed<mix>(call, [&](auto result_at) {
        for (; i < end; i += lane_count) {
            if (sink.skips(i))
                continue;
            Guard guard = mix == any_mix ? Guard::hopeful() : Guard::strict();
            auto result = result_at(guard, i);
            if (Formula<formula>::is_guarded && guard.tripped()) [[unlikely]]
                break;
            sink.put(i, result);
        }
    });
    return i;
}

/// Everything from `first` on.
template <auto formula, bool steering>
SIGHTLANE_LOOP void map_rest(const Call& call, std::size_t first) {
    for (std::size_t i = first; i < call.count; i += lane_count) {
        i = map_vectors<formula, steering, any_mix>(call, i);
        if (i < call.count)
            run_carefully<formula, steering>(call, i, i + lanes_left(i, call.count));
    }
    if (steering && call.mask != nullptr)
        clear_past(call.mask, call.count);
}

/// A mix's own loop has no masks and a strict guard. It hands over for good at the first zero vector.
template <auto formula, bool steering, unsigned... mixes>
SIGHTLANE_LOOP void map_kernel(const Call& call) {
    std::size_t done = 0;
    if (!steering || (call.where == nullptr && call.mask == nullptr))
        static_cast<void>(
            ((call.singles == mixes && (done = map_vectors<formula, false, mixes>(call, 0), true)) || ...));
    if (done != call.count)
        map_rest<formula, steering>(call, done);
}

/// A mask is never an input, so a test writes first and checks its guard once in this many elements.
constexpr std::size_t test_block = 128;

template <auto formula, unsigned mix>
SIGHTLANE_LOOP void test_loop(const Call& call) {
    const std::size_t whole = whole_vectors(call.count);
    std::uint64_t* const mask = call.mask;
    for (std::size_t first = 0; first < whole; first += test_block) {
        // The feeds are made again after each rare block, so that they need not outlive a call.
        std::size_t end = first;
        bool tripped = false;
        Formula<formula>::template feed<mix>(call, [&](auto test_at) {
            while (!tripped && end < whole) {
                first = end;
                end = whole - first < test_block ? whole : first + test_block;
                Guard guard = Guard::hopeful();
                write_vectors(mask, first, end, [&](std::size_t i) { return test_at(guard, i); });
                tripped = Formula<formula>::is_guarded && guard.tripped();
            }
        });
        if (tripped) [[unlikely]]
            run_carefully<formula, false>(call, first, end);
    }
    if (whole != call.count)
        run_carefully<formula, false>(call, whole, call.count);
    clear_past(mask, call.count);
}

template <auto formula, unsigned... mixes>
void test_kernel(const Call& call) {
    if (!((call.singles == mixes && (test_loop<formula, mixes>(call), true)) || ...))
        test_loop<formula, any_mix>(call);
}

template <auto formula, unsigned... mixes>
constexpr Kernel<SignatureOf<formula>> test{test_kernel<formula, mixes...>};

template <auto formula, unsigned... mixes>
constexpr Kernel<SignatureOf<formula>> map{map_kernel<formula, false, mixes...>};

/// `map` with the options `where` and `arrived`.
template <auto formula, unsigned... mixes>
constexpr MaskedKernel<SignatureOf<formula>> steer{map_kernel<formula, true, mixes...>};

/// The mix in which just these arguments are single.
template <int... inputs>
constexpr unsigned single = (0U | ... | (1U << inputs));

constexpr unsigned all_many = single<>;

} // namespace
} // namespace sightlane::kernels
