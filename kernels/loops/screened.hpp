// The commonest calls of `in_cone`, through the screen: one eye against many targets, and many against one.
#pragma once

#include "kernels/formulas/geometry.hpp"
#include "kernels/formulas/screen.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
struct OneEye {
    SIGHTLANE_INLINE explicit OneEye(const Call& call)
        : screen(make_screen(broadcast<Vec<D>>(call, 0), broadcast<Vec<D>>(call, 1),
                             unpack_cone(broadcast<Vec<3>>(call, 2)))),
          targets(call, nullptr) {}

    SIGHTLANE_INLINE Vec<D> offset_at(std::size_t i) const { return targets.at(i) - screen.eye; }
    SIGHTLANE_INLINE Float depth_at(std::size_t i) const { return depth_in_view(screen, targets.at(i)); }

    Screen<D> screen;
    Feed<Vec<D>, 3, all_many> targets;
};

template <int D>
struct ManyEyes {
    SIGHTLANE_INLINE explicit ManyEyes(const Call& call)
        : screen(make_rootless_screen(unpack_cone(broadcast<Vec<3>>(call, 2)))),
          target(broadcast<Vec<D>>(call, 3)), eyes(call, nullptr), forwards(call, nullptr) {}

    SIGHTLANE_INLINE Vec<D> offset_at(std::size_t i) const { return target - eyes.at(i); }

    SIGHTLANE_INLINE Float depth_at(std::size_t i) const {
        return depth_in_view(screen, forwards.at(i, /*reused=*/true), offset_at(i));
    }

    RootlessScreen screen;
    Vec<D> target;
    Feed<Vec<D>, 0, all_many> eyes;
    Feed<Vec<D>, 1, all_many> forwards;
};

/// False only if all of these are clearly out of range.
template <class Pairs>
SIGHTLANE_INLINE bool any_in_range(const Pairs& pairs, std::size_t first, std::size_t count) {
    const Float limit = square(pairs.screen.range) * (1 + 0x1p-16F);
    for (std::size_t i = first; i != first + count; i += lane_count)
        if (any(length_squared(pairs.offset_at(i)) <= limit))
            return true;
    return false;
}

constexpr std::size_t unscreenable = ~std::size_t{0};

/// Screens blocks from `first` up to the first in doubt, and returns where that starts, or the count.
template <class Pairs>
SIGHTLANE_LOOP std::size_t screen_blocks(const Call& call, std::size_t first) {
    Pairs pairs(call);
    std::uint64_t* const mask = call.mask;
    const std::size_t count = call.count;
    if (count < lane_count || !any(pairs.screen.error_bound < infinity))
        return unscreenable;
    Float closest = infinity;
    const auto seen_at = [&](std::size_t i) {
        const Float m = pairs.depth_at(i);
        closest = least_magnitude(m, closest);
        return m > 0.0F;
    };
    for (; count - first > test_block; first += test_block) {
        // In a large world most are out of range, and a branch saves their angle test. In a crowd it would
        // only be mispredicted, so the first few choose for the block.
        if (any_in_range(pairs, first, 16))
            write_vectors(mask, first, first + test_block, seen_at);
        else
            write_vectors(mask, first, first + test_block, [&](std::size_t i) {
                return any_in_range(pairs, i, lane_count) ? seen_at(i) : no_lanes();
            });
        if (any(closest <= pairs.screen.error_bound)) [[unlikely]]
            return first;
    }
    const std::size_t whole = whole_vectors(count);
    write_vectors(mask, first, whole, seen_at);
    // The tail is the end of a vector that overlaps the last whole one.
    if (whole != count)
        write_lanes(mask, whole,
                    from_bits(to_bits(seen_at(count - lane_count)) >> (whole + lane_count - count)));
    clear_past(mask, count);
    return any(closest <= pairs.screen.error_bound) ? first : count;
}

/// The exact kernel for elements `first` to `end`.
template <int D>
SIGHTLANE_NOINLINE void settle(Loop in_cone, const Call& call, std::size_t first, std::size_t end) {
    Call part = call;
    part.count = end - first;
    part.mask += first / 64;
    for (unsigned input = 0; input < 4; ++input)
        for (int c = 0; c < D && (call.singles >> input & 1) == 0; ++c)
            part.inputs[input][c] += first;
    in_cone(part);
}

template <int D>
void screen_cone(const Call& call, Loop in_cone) {
    const bool one_eye = call.singles == single<0, 1, 2>;
    if (!one_eye && call.singles != single<2, 3>)
        return in_cone(call);
    for (std::size_t first = 0; first != call.count;) {
        const std::size_t doubtful =
            one_eye ? screen_blocks<OneEye<D>>(call, first) : screen_blocks<ManyEyes<D>>(call, first);
        if (doubtful == call.count)
            return;
        if (doubtful == unscreenable)
            return in_cone(call);
        // Doubt twice running is the rule for this call, not the exception.
        const bool give_up = (first != 0 && doubtful == first) || call.count - doubtful <= test_block;
        first = give_up ? call.count : doubtful + test_block;
        settle<D>(in_cone, call, doubtful, first);
    }
}

} // namespace
} // namespace sightlane::kernels
