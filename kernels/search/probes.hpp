// The cone test of queued probes. The work is cut into several short loops with no branch that depends on the
// usual scene: one long loop waits on its own latency, at half the speed.
#pragma once

#include "kernels/formulas/screen.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/search/fields.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t whole_probe = (1U << probe_width) - 1;

SIGHTLANE_INLINE std::size_t observer_of(const Probes& probes, std::size_t probe) {
    return probes.lanes[probe] >> Probes::observer_shift;
}

/// How many lanes of a probe to test. Narrow back ends stop after the last one in use.
SIGHTLANE_INLINE std::uint32_t width_of(const Probes& probes, std::size_t probe) {
    return lane_count >= 8 ? probe_width : lowest_word_bit((probes.lanes[probe] & whole_probe) + 1U);
}

template <int D>
SIGHTLANE_INLINE Vec<D> position_at(const SortedTargets& targets, std::size_t slot) {
    return each<D>([&](int c) { return load(targets.position[c] + slot); });
}

SIGHTLANE_INLINE Bool is_filtered_out(const SortedTargets& targets, std::size_t slot,
                                      const ObserverBlock& block, std::size_t observer) {
    Bool out = no_lanes();
    if (block.skips_by_index)
        out = equal(load(targets.index + slot), block.self[observer]);
    if (targets.layers != nullptr)
        out = out | equal(load(targets.layers + slot) & block.sees_layers[observer], 0U);
    return out;
}

/// With the error bound taken off the depth, its sign says whether a target is surely seen. The unsure ones
/// are the negative floats nearest zero, which as integers are the lowest of all. Where the screen has cut a
/// range short, they are every negative float but the one of all ones, which marks a target that is filtered
/// out.
template <int D, bool filtered, bool one_cone>
SIGHTLANE_LOOP void screen_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    struct Limits {
        Float near_radius, range, error_bound;
        Int unsure_below;
    };
    const auto limits_of = [&](std::size_t observer) {
        return Limits{block.near_radius[observer], block.screen_range[observer], block.error_bound[observer],
                      block.unsure_below[observer]};
    };
    Limits shared = limits_of(0);
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        const std::size_t observer = observer_of(probes, i);
        Limits limits = one_cone ? shared : limits_of(observer);
        Screen<D> screen{broadcast_observer<D>(block.eye, observer),
                         broadcast_observer<D>(block.screen_backward, observer), limits.near_radius,
                         limits.range, limits.error_bound};
        std::uint32_t verdict = 0;
        const std::size_t first = probes.slots[i];
        for (std::uint32_t lane = 0, width = width_of(probes, i); lane < width; lane += lane_count) {
            const std::size_t slot = first + lane;
            Int depth = as_bits(depth_in_view(screen, position_at<D>(targets, slot), screen.error_bound));
            if constexpr (filtered)
                depth = fill_lanes(is_filtered_out(targets, slot, block, observer), depth);
            verdict |= to_bits(less_signed(depth, 0U)) << lane |
                       to_bits(less_signed(depth, limits.unsure_below)) << (probe_width + lane);
        }
        probes.verdicts[i] = verdict;
    }
}

template <int D>
void screen_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    if (targets.layers != nullptr || block.skips_by_index)
        (block.one_cone ? screen_each<D, true, true> : screen_each<D, true, false>)(targets, block, probes);
    else
        (block.one_cone ? screen_each<D, false, true> : screen_each<D, false, false>)(targets, block, probes);
}

/// The bits of the targets that are not seen, by the exact formula. `view` is a `Sight` or a `View`.
/// The loop's body must not be a lambda: GCC leaves that out of line with AVX-512, which is much slower.
template <int D, class Prepared>
SIGHTLANE_INLINE std::uint32_t test_probe(Guard& guard, const Prepared& view, const SortedTargets& targets,
                                          const ObserverBlock& block, const Probes& probes, std::size_t i) {
    std::uint32_t seen = 0;
    const std::size_t first = probes.slots[i];
    for (std::uint32_t lane = 0, width = width_of(probes, i); lane < width; lane += lane_count) {
        const std::size_t slot = first + lane;
        const Bool passes = !is_filtered_out(targets, slot, block, observer_of(probes, i));
        if constexpr (std::is_same_v<Prepared, View<D>>)
            seen |= to_bits(passes &
                            sees(guard, view, position_at<D>(targets, slot), load(targets.radius + slot)))
                    << lane;
        else
            seen |= to_bits(passes & sees(guard, view, position_at<D>(targets, slot))) << lane;
    }
    return seen ^ whole_probe;
}

template <int D, class Prepared>
SIGHTLANE_LOOP void test_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        Guard guard = Guard::hopeful();
        auto view = broadcast_view<Prepared>(block, observer_of(probes, i));
        const std::uint32_t unseen = test_probe<D>(guard, view, targets, block, probes, i);
        probes.verdicts[i] = guard.tripped() ? ~0U : unseen;
    }
}

template <int D>
void test_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    (block.shaped ? test_each<D, View<D>> : test_each<D, Sight<D>>)(targets, block, probes);
}

/// Takes the careful formula to the probes from `first` on whose bits are set.
template <int D>
SIGHTLANE_LOOP void settle_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes,
                                  std::size_t first, std::uint32_t unsure) {
    while (unsure != 0) {
        const std::size_t observer = observer_of(probes, first + lowest_word_bit(unsure));
        Guard guard = Guard::careful();
        const auto settle_its_probes = [&](auto view) {
            for (; unsure != 0 && observer_of(probes, first + lowest_word_bit(unsure)) == observer;
                 unsure &= unsure - 1) {
                const std::size_t i = first + lowest_word_bit(unsure);
                probes.verdicts[i] = test_probe<D>(guard, view, targets, block, probes, i);
            }
        };
        if (block.shaped)
            settle_its_probes(broadcast_view<View<D>>(block, observer));
        else
            settle_its_probes(make_sight(guard, broadcast_observer<D>(block.eye, observer),
                                         broadcast_observer<D>(block.forward, observer),
                                         unpack_cone(broadcast_observer<3>(block.cone, observer))));
    }
}

/// The bit of each probe that is its observer's own slot, if any is.
SIGHTLANE_INLINE Int own_bit(std::uint32_t own_first_slot, Int slots, Int lanes) {
    const Int lane = (lanes >> Probes::observer_shift) + own_first_slot - slots;
    const Int bit = power_of_two(lane & (probe_width - 1));
    return only_in(equal(lane & ~(probe_width - 1), 0U), bit);
}

template <int D>
std::uint32_t collect_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    const std::size_t count = probes.count;
    const std::uint32_t own_first_slot = block.own_first_slot;
    // The queue's room covers a vector past its end.
    store(probes.lanes + count, Int(0U));
    store(probes.verdicts + count, Int(0U));
    store(probes.slots + count, Int(0U));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Int lanes = load(probes.lanes + i);
        const Int slots = load(probes.slots + i);
        const Int used = lanes & (own_bit(own_first_slot, slots, lanes) ^ whole_probe);
        if (const Bool unsure = unequal(load(probes.verdicts + i) >> probe_width & used, 0U); any(unsure))
            [[unlikely]]
            settle_probes<D>(targets, block, probes, i, to_bits(unsure));
        const Int seen = used & (load(probes.verdicts + i) ^ ~0U);
        const std::uint32_t hit = to_bits(unequal(seen, 0U));
        store(probes.verdicts + i, seen);
        store_packed(probes.slots + kept, slots, hit);
        kept += store_packed(probes.hit + kept, (lanes & ~whole_probe) | seen, hit);
    }

    std::uint32_t hits = 0;
    SIGHTLANE_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i) {
        probes.hits_before[i] = hits;
        hits += static_cast<std::uint32_t>(count_word_bits(probes.verdicts[i]));
    }
    probes.count = kept;
    return probes.hits_before[count] = hits;
}

/// Writes `values_at(slot)` for the bits of a probe that are set, and may write a whole probe.
template <class ValuesAt>
SIGHTLANE_INLINE std::size_t unpack_probe(std::uint32_t* out, std::uint32_t slot, std::uint32_t bits,
                                          ValuesAt values_at) {
    std::size_t count = 0;
    if constexpr (lane_count == 1) {
        for (bits &= whole_probe; bits != 0; bits &= bits - 1)
            store(out + count++, values_at(slot + lowest_word_bit(bits)));
    } else {
        SIGHTLANE_UNROLL(4)
        for (std::uint32_t lane = 0; lane < probe_width; lane += lane_count)
            count += store_packed(out + count, values_at(slot + lane), bits >> lane & all_lanes);
    }
    return count;
}

inline void unpack_slots(const Probes& probes, std::uint32_t* out) {
    for (std::size_t i = 0, count = probes.count; i < count; ++i)
        out += unpack_probe(out, probes.slots[i], probes.hit[i],
                            [](std::uint32_t slot) { return lane_indices() + slot; });
}

inline void write_pairs(const std::uint32_t* index, const std::uint32_t* slots, const std::uint16_t* seen,
                        std::uint32_t* out, const std::uint32_t* end) {
    while (end - out >= std::ptrdiff_t{probe_width}) {
        // Walls and `nearest` leave lone targets, for which a packed store is too dear.
        static constexpr std::uint16_t lone[] = {1, 1, 1, 1};
        if (std::memcmp(seen, lone, sizeof lone) == 0) {
            for (const std::uint32_t* const last = slots + 4; slots != last; ++seen)
                *out++ = index[*slots++];
        } else {
            out += unpack_probe(out, *slots++, *seen++,
                                [index](std::size_t slot) { return load(index + slot); });
        }
    }
    // What follows the end is another task's, so the last few go one by one.
    for (; out != end; ++slots, ++seen)
        for (std::uint32_t bits = *seen; bits != 0; bits &= bits - 1)
            *out++ = index[*slots + lowest_word_bit(bits)];
}

} // namespace
} // namespace sightlane::kernels
