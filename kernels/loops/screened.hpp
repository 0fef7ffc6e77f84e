// The commonest calls of `in_cone`, through the screen: one eye against many targets, and many against one.
#pragma once

#include "kernels/formulas/geometry.hpp"
#include "kernels/formulas/unit_screen.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {
namespace {

/// Mixes of `(eye, forward, cone, target)`.
constexpr unsigned one_eye = single<0, 1, 2>;
constexpr unsigned many_eyes = single<2, 3>;

/// Finishes a mask of at least one vector from `first`, a multiple of 64.
template <class Test>
SIGHTLANE_INLINE void write_to_end(std::uint64_t* mask, std::size_t first, std::size_t count, Test test) {
    const std::size_t whole = whole_vectors(count);
    // Cleared first: reading a word back just after its bytes were written one by one would stall.
    if (count % 64 != 0)
        mask[count / 64] = 0;
    write_vectors(mask, first, whole, test);
    // The tail is the end of a vector that overlaps the last whole one.
    if (whole != count)
        write_lanes(mask, whole,
                    from_bits(to_bits(test(count - lane_count)) >> (whole + lane_count - count)));
}

template <int D>
struct OneEye {
    SIGHTLANE_INLINE explicit OneEye(const Call& call)
        : screen(make_screen(broadcast<Vec<D>>(call, 0), broadcast<Vec<D>>(call, 1),
                             unpack_cone(broadcast<Vec<3>>(call, 2)))),
          targets(call, nullptr) {}

    SIGHTLANE_INLINE OneEye(const Call& call, ScreenedCone cone) : targets(call, nullptr) {
        Vec<D> forward = broadcast<Vec<D>>(call, 1);
        const Float squared = dot(forward, forward);
        screen = {broadcast<Vec<D>>(call, 0),
                  forward * -1.0F * Root(cone.k * squared, Known::ordinary).inverse(), cone.near_radius,
                  cone.range, select(is_extreme(squared), infinity, cone.error_bound)};
    }

    SIGHTLANE_INLINE Vec<D> offset_at(std::size_t i) const { return screen.eye - targets.at(i); }
    SIGHTLANE_INLINE Float depth_at(std::size_t i) const { return depth_in_view(screen, targets.at(i)); }
    SIGHTLANE_INLINE static Bool unsuited() { return no_lanes(); }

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

    SIGHTLANE_INLINE static Bool unsuited() { return no_lanes(); }

    RootlessScreen screen;
    Vec<D> target;
    Feed<Vec<D>, 0, all_many> eyes;
    Feed<Vec<D>, 1, all_many> forwards;
};

template <int D>
struct ManyUnitEyes {
    SIGHTLANE_INLINE explicit ManyUnitEyes(const Call& call)
        : ManyUnitEyes(call, screened(unpack_cone(broadcast<Vec<3>>(call, 2)))) {}

    SIGHTLANE_INLINE ManyUnitEyes(const Call& call, ScreenedCone cone)
        : screen(make_unit_screen(cone)), target(broadcast<Vec<D>>(call, 3)), eyes(call, nullptr),
          forwards(call, nullptr) {}

    SIGHTLANE_INLINE Vec<D> offset_at(std::size_t i) const { return target - eyes.at(i); }

    SIGHTLANE_INLINE Float depth_at(std::size_t i) {
        Vec<D> forward = forwards.at(i, /*reused=*/true);
        evidence = evidence | unit_evidence(forward);
        return depth_in_view(screen, forward, offset_at(i));
    }

    /// The lanes in which a depth so far meant nothing.
    SIGHTLANE_INLINE Bool unsuited() const { return not_unit(evidence); }

    UnitScreen screen;
    Vec<D> target;
    Feed<Vec<D>, 0, all_many> eyes;
    Feed<Vec<D>, 1, all_many> forwards;
    Int evidence = 0U;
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

/// Gives a screen's answers, and remembers whether any was in doubt.
template <class Pairs>
struct Screening {
    SIGHTLANE_INLINE Bool seen_at(std::size_t i) {
        const Float depth = pairs.depth_at(i);
        closest = least_magnitude(depth, closest);
        return depth > 0.0F;
    }

    SIGHTLANE_INLINE bool in_doubt() const {
        return any((closest <= pairs.screen.error_bound) | pairs.unsuited());
    }

    Pairs pairs;
    Float closest = infinity;
};

constexpr std::size_t unscreenable = ~std::size_t{0};

/// Screens blocks from `first` up to the first in doubt, and returns where that starts, or the count.
template <class Pairs>
SIGHTLANE_LOOP std::size_t screen_blocks(const Call& call, std::size_t first) {
    Screening<Pairs> screening{Pairs(call)};
    std::uint64_t* const mask = call.mask;
    const std::size_t count = call.count;
    if (!any(screening.pairs.screen.error_bound < infinity))
        return unscreenable;
    const auto seen_at = [&](std::size_t i) { return screening.seen_at(i); };
    const auto seen_if_near = [&](std::size_t i) {
        return any_in_range(screening.pairs, i, lane_count) ? seen_at(i) : no_lanes();
    };
    std::size_t crowd_stretch = test_block;
    while (count - first > test_block) {
        // In a large world most are out of range, and a branch saves their angle test. In a crowd it would
        // only be mispredicted, so the first few choose for a stretch, which grows while they find a crowd.
        if (any_in_range(screening.pairs, first, 16)) {
            const std::size_t last =
                count - first > crowd_stretch ? first + crowd_stretch : count - test_block;
            crowd_stretch += crowd_stretch < 8 * test_block ? crowd_stretch : 0;
            for (; first < last; first += test_block) {
                write_vectors(mask, first, first + test_block, seen_at);
                if (screening.in_doubt()) [[unlikely]]
                    return first;
            }
        } else {
            write_vectors(mask, first, first + test_block, seen_if_near);
            if (screening.in_doubt()) [[unlikely]]
                return first;
            first += test_block;
            crowd_stretch = test_block;
        }
    }
    write_to_end(mask, first, count, seen_at);
    return screening.in_doubt() ? first : count;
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

/// Screens from `first` and settles each block in doubt, until doubt twice running shows that it is the rule
/// for this call. Returns where it gave up, or the count.
template <int D, class Pairs>
SIGHTLANE_INLINE std::size_t screen_and_settle(const Call& call, Loop in_cone, std::size_t first) {
    for (;;) {
        const std::size_t doubtful = screen_blocks<Pairs>(call, first);
        if (doubtful == unscreenable) {
            in_cone(call);
            return call.count;
        }
        if (call.count - doubtful <= test_block || (first != 0 && doubtful == first))
            return doubtful;
        first = doubtful + test_block;
        settle<D>(in_cone, call, doubtful, first);
    }
}

template <int D>
SIGHTLANE_INLINE bool starts_with_unit_forwards(const Call& call) {
    return !any(not_unit(unit_evidence(Feed<Vec<D>, 1, all_many>(call, nullptr).at(0))));
}

template <int D>
SIGHTLANE_NOINLINE void screen_any_call(const Call& call, Loop in_cone) {
    std::size_t done = 0;
    if (call.singles == one_eye) {
        done = screen_and_settle<D, OneEye<D>>(call, in_cone, 0);
    } else {
        if (starts_with_unit_forwards<D>(call))
            done = screen_and_settle<D, ManyUnitEyes<D>>(call, in_cone, 0);
        if (done != call.count)
            done = screen_and_settle<D, ManyEyes<D>>(call, in_cone, done);
    }
    if (done != call.count)
        settle<D>(in_cone, call, done, call.count);
}

/// Whether the call is one block with an ordinary cone under 180 degrees, well inside what `screened`
/// accepts.
SIGHTLANE_INLINE bool is_short(const Call& call) {
    const float k = *call.inputs[2][0];
    const float range = *call.inputs[2][1];
    return call.count <= test_block && k >= 0x1p-6F && k <= 1.0F && range >= 0x1p-6F && range <= 0x1p20F;
}

/// Setting up costs a short call more than its elements do, so it takes the error bound of the widest cone,
/// whose cosine is 1/8, and leaves the whole call to the exact test in any doubt.
template <class Pairs>
SIGHTLANE_LOOP void screen_short_call(const Call& call, Loop in_cone) {
    Cone cone = unpack_cone(broadcast<Vec<3>>(call, 2));
    Screening<Pairs> screening{
        Pairs(call, {cone.k, abs(cone.near_radius), cone.range, square(cone.range) * 0x1p-15F})};
    write_to_end(call.mask, 0, call.count, [&](std::size_t i) { return screening.seen_at(i); });
    if (screening.in_doubt()) [[unlikely]]
        in_cone(call);
}

template <int D>
void screen_cone(const Call& call, Loop in_cone) {
    if (call.count < lane_count || (call.singles != one_eye && call.singles != many_eyes))
        in_cone(call);
    else if (is_short(call) && call.singles == one_eye)
        screen_short_call<OneEye<D>>(call, in_cone);
    else if (is_short(call) && starts_with_unit_forwards<D>(call))
        screen_short_call<ManyUnitEyes<D>>(call, in_cone);
    else
        screen_any_call<D>(call, in_cone);
}

} // namespace
} // namespace sightlane::kernels
