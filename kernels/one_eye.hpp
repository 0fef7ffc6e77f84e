// The commonest call, one eye against many targets, through the screen.
#pragma once

#include "kernels/driver.hpp"
#include "kernels/formulas/screen.hpp"

namespace sightlane::kernels {
namespace {

/// The exact kernel for targets `first` to `end`.
template <int D>
SIGHTLANE_NOINLINE void settle(Kernel in_cone, const Call& call, std::size_t first, std::size_t end) {
    Call part = call;
    part.count = end - first;
    part.mask += first / 64;
    for (int c = 0; c < D; ++c)
        part.inputs[3][c] += first;
    in_cone(part);
}

constexpr std::size_t unscreenable = ~std::size_t{0};

/// Screens blocks from `first` up to the first in doubt, and returns where that starts, or the count.
template <int D>
SIGHTLANE_INLINE std::size_t screen_blocks(const Call& call, std::size_t first) {
    Screen<D> screen = make_screen(broadcast<Vec<D>>(call, 0), broadcast<Vec<D>>(call, 1),
                                   unpack_cone(broadcast<Vec<3>>(call, 2)));
    if (!any(screen.doubt < infinity))
        return unscreenable;
    Feed<Vec<D>, 3, all_many> targets(call, nullptr);
    std::uint64_t* const mask = call.mask;
    const std::size_t count = call.count;
    Float closest = infinity;
    const auto seen = [&](Vec<D> target) {
        const Float m = margin(screen, target);
        closest = least_magnitude(m, closest);
        return m > 0.0F;
    };
    const auto seen_at = [&](std::size_t i) { return seen(targets.at(i)); };
    for (; count - first > test_block; first += test_block) {
        write_vectors(mask, first, first + test_block, seen_at);
        if (any(closest <= screen.doubt)) [[unlikely]]
            return first;
    }
    const std::size_t whole = whole_vectors(count);
    write_vectors(mask, first, whole, seen_at);
    if (whole != count) {
        const Bool present = less_signed(lane_indices(), static_cast<std::uint32_t>(count - whole));
        Vec<D> nowhere = each<D>([](int) { return Float(not_a_number); });
        write_lanes(mask, whole,
                    seen(select(present, load_part<Vec<D>>(call, 3, whole, count - whole), nowhere)));
    }
    clear_past(mask, count);
    return any(closest <= screen.doubt) ? first : count;
}

template <int D>
SIGHTLANE_LOOP void screen_cone(const Call& call, Kernel in_cone) {
    for (std::size_t first = 0; first != call.count;) {
        const std::size_t doubtful = screen_blocks<D>(call, first);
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
