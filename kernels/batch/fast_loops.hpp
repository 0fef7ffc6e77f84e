// Loops of their own for the commonest calls of `fast::in_cone` and `fast::move_towards`.
#pragma once

#include "kernels/formulas/steering.hpp"
#include "kernels/formulas/unit_cone.hpp"
#include "kernels/loops/screened.hpp"

namespace sightlane::kernels {
namespace {

template <int D, unsigned mix>
SIGHTLANE_LOOP void narrow_cone_loop(const Call& call) {
    NarrowCone cone(unpack_cone(broadcast<Vec<3>>(call, 2)));
    Feed<Vec<D>, 0, mix> eyes(call, nullptr);
    Feed<Vec<D>, 1, mix> forwards(call, nullptr);
    Feed<Vec<D>, 3, mix> targets(call, nullptr);
    std::uint64_t* const mask = call.mask;
    const std::size_t count = call.count;
    const auto seen_at = [&](std::size_t i) { return cone.sees(forwards.at(i), targets.at(i) - eyes.at(i)); };
    std::size_t first = 0;
    // A word at a time, which the compiler unrolls.
    for (; count - first >= 64; first += 64)
        write_vectors(mask + first / 64, 0, 64, [&](std::size_t i) { return seen_at(first + i); });
    write_to_end(mask, first, count, seen_at);
}

template <int D>
void unit_cone_kernel(const Call& call) {
    const bool narrow = call.count >= lane_count && NarrowCone::fits(*call.inputs[2][0]);
    if (narrow && call.singles == one_eye)
        narrow_cone_loop<D, one_eye>(call);
    else if (narrow && call.singles == many_eyes)
        narrow_cone_loop<D, many_eyes>(call);
    else
        test_kernel<in_unit_cone<D>, one_eye, many_eyes, single<2>>(call);
}

constexpr std::size_t travel_stride = 2 * lane_count;

/// Moves two vectors at a time from `i`, up to the first two in which anyone lands, and returns where it
/// stopped. It steps back along `from - to`, which lets the subtraction read the goal straight from memory.
template <int D, unsigned mix>
SIGHTLANE_LOOP std::size_t travel(const Call& call, std::size_t i) {
    Feed<Vec<D>, 0, mix> starts(call, nullptr);
    Feed<Vec<D>, 1, mix> goals(call, nullptr);
    const Float backwards = broadcast<Float>(call, 2) * -1.0F;
    Sink<false> sink(call);
    const auto step_at = [&](std::size_t at) {
        Guard guard = Guard::strict();
        Vec<D> from = starts.at(at, /*reused=*/true);
        Scaled<D> d = measure_between(guard, goals.at(at), from);
        const Float share = d.root().divide(backwards);
        return Flagged<D>{add_scaled(from, d.v, share), share <= -landing_share};
    };
    for (const std::size_t end = call.count - call.count % travel_stride; i != end; i += travel_stride) {
        Flagged<D> first = step_at(i);
        Flagged<D> second = step_at(i + lane_count);
        if (any(first.flag | second.flag)) [[unlikely]]
            break;
        sink.put(i, first.value);
        sink.put(i + lane_count, second.value);
    }
    return i;
}

/// While landings are rare, a branch is cheaper than choosing between step and goal in every vector. Two
/// landings close together show that it would be mispredicted, and hand over to the ordinary loop.
template <int D, unsigned mix>
SIGHTLANE_LOOP void travel_loop(const Call& call) {
    constexpr std::size_t landings_apart = 512;
    std::size_t i = travel<D, mix>(call, 0);
    for (std::size_t calm_from = travel_stride; i >= calm_from && call.count - i >= travel_stride;) {
        run_carefully<move_towards<D>, false>(call, i, i + travel_stride);
        calm_from = i + landings_apart;
        i = travel<D, mix>(call, i + travel_stride);
    }
    if (i != call.count)
        i = map_vectors<move_towards<D>, false, mix>(call, i);
    if (i != call.count)
        map_rest<move_towards<D>, true>(call, i);
}

template <int D>
void move_kernel(const Call& call) {
    if constexpr (exact) {
        map_kernel<move_towards<D>, true, single<2>, single<1, 2>>(call);
    } else {
        const bool plain = call.where == nullptr && call.mask == nullptr;
        if (plain && call.singles == single<2>)
            travel_loop<D, single<2>>(call);
        else if (plain && call.singles == single<1, 2>)
            travel_loop<D, single<1, 2>>(call);
        else
            map_rest<move_towards<D>, true>(call, 0);
    }
}

} // namespace
} // namespace sightlane::kernels
