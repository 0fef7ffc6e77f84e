// The cone test of queued probes. The work is cut into several short loops with no branch that depends on the
// usual scene: one long loop waits on its own latency, at half the speed.
#pragma once

#include "kernels/formulas/screen.hpp"
#include "kernels/math/words.hpp"
#include "kernels/perception/fields.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t whole_probe = (1U << probe_width) - 1;

SIGHTLANE_INLINE std::size_t observer_of(const Probes& probes, std::size_t probe) {
    return probes.lanes[probe] >> Probes::observer_shift;
}

/// The bits of `test(slot)` for each vector of a probe. Narrow back ends stop after the last lane in use.
template <class Test>
SIGHTLANE_INLINE std::uint32_t test_vectors(const Probes& probes, std::size_t probe, Test test) {
    const std::size_t slot = probes.slots[probe];
    const std::uint32_t used =
        lane_count >= 8 ? probe_width : lowest_word_bit((probes.lanes[probe] & whole_probe) + 1U);
    std::uint32_t bits = 0;
    for (std::uint32_t lane = 0; lane < used; lane += lane_count)
        bits |= to_bits(test(slot + lane)) << lane;
    return bits;
}

template <int D>
SIGHTLANE_INLINE Vec<D> position_at(const SortedTargets& targets, std::size_t slot) {
    return each<D>([&](int c) { return load(targets.position[c] + slot); });
}

template <bool layered>
SIGHTLANE_INLINE Bool is_filtered_out(const SortedTargets& targets, std::size_t slot,
                                      const ObserverBlock& block, std::size_t observer) {
    const Bool itself = equal(load(targets.index + slot), block.self[observer]);
    if (layered && targets.layers != nullptr)
        return itself | equal(load(targets.layers + slot) & block.sees_layers[observer], 0U);
    return itself;
}

/// With the error bound taken off the depth, its sign says whether a target is surely seen. The unsure ones
/// are the negative floats nearest zero, which as integers are the lowest of all.
template <int D, bool layered, bool one_cone>
SIGHTLANE_LOOP void screen_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    struct Limits {
        Float near_radius, range, error_bound;
        Int unsure_below;
    };
    const auto limits_of = [&](std::size_t observer) {
        const Float bound = block.error_bound[observer];
        return Limits{block.near_radius[observer], block.cone[1][observer], bound, as_bits(bound * -2.0F)};
    };
    Limits shared = limits_of(0);
    std::uint16_t* unsure = probes.unsure;
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        const std::size_t observer = observer_of(probes, i);
        Limits limits = one_cone ? shared : limits_of(observer);
        Screen<D> screen{broadcast_observer<D>(block.eye, observer),
                         broadcast_observer<D>(block.screen_forward, observer), limits.near_radius,
                         limits.range, limits.error_bound};
        Bool near_an_edge = no_lanes();
        probes.unseen[i] = test_vectors(probes, i, [&](std::size_t slot) {
            const Int depth =
                as_bits(depth_in_view(screen, position_at<D>(targets, slot), screen.error_bound));
            const Int filtered = fill_lanes(is_filtered_out<layered>(targets, slot, block, observer), depth);
            near_an_edge = near_an_edge | less_signed(filtered, limits.unsure_below);
            return less_signed(filtered, 0U);
        });
        if (any(near_an_edge)) [[unlikely]]
            *unsure++ = static_cast<std::uint16_t>(i);
    }
    probes.unsure_count = static_cast<std::size_t>(unsure - probes.unsure);
}

template <int D>
void screen_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    if (targets.layers != nullptr)
        (block.one_cone ? screen_each<D, true, true> : screen_each<D, true, false>)(targets, block, probes);
    else
        (block.one_cone ? screen_each<D, false, true> : screen_each<D, false, false>)(targets, block, probes);
}

/// The bits of the targets that are not seen, by the exact formula. `view` is a `Sight` or a `View`.
template <int D, class Prepared>
SIGHTLANE_INLINE std::uint32_t test_probe(Guard& guard, const Prepared& view, const SortedTargets& targets,
                                          const ObserverBlock& block, const Probes& probes, std::size_t i) {
    return ~test_vectors(probes, i, [&](std::size_t slot) {
        const Bool passes = !is_filtered_out<true>(targets, slot, block, observer_of(probes, i));
        if constexpr (std::is_same_v<Prepared, View<D>>)
            return passes & sees(guard, view, position_at<D>(targets, slot), load(targets.radius + slot));
        else
            return passes & sees(guard, view, position_at<D>(targets, slot));
    });
}

template <int D, class Prepared>
SIGHTLANE_LOOP void test_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    std::uint16_t* unsure = probes.unsure;
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        Guard guard = Guard::hopeful();
        auto view = broadcast_view<Prepared>(block, observer_of(probes, i));
        probes.unseen[i] = test_probe<D>(guard, view, targets, block, probes, i);
        if (guard.tripped()) [[unlikely]]
            *unsure++ = static_cast<std::uint16_t>(i);
    }
    probes.unsure_count = static_cast<std::size_t>(unsure - probes.unsure);
}

template <int D>
void test_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    (block.shaped ? test_each<D, View<D>> : test_each<D, Sight<D>>)(targets, block, probes);
}

template <int D>
SIGHTLANE_LOOP void settle_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    for (std::size_t k = 0; k < probes.unsure_count; ++k) {
        const std::size_t i = probes.unsure[k];
        const std::size_t observer = observer_of(probes, i);
        Guard guard = Guard::careful();
        if (block.shaped) {
            auto view = broadcast_view<View<D>>(block, observer);
            probes.unseen[i] = test_probe<D>(guard, view, targets, block, probes, i);
        } else {
            Sight<D> sight = make_sight(guard, broadcast_observer<D>(block.eye, observer),
                                        broadcast_observer<D>(block.forward, observer),
                                        unpack_cone(broadcast_observer<3>(block.cone, observer)));
            probes.unseen[i] = test_probe<D>(guard, sight, targets, block, probes, i);
        }
    }
}

template <int D>
std::uint32_t collect_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    if (probes.unsure_count != 0)
        settle_probes<D>(targets, block, probes);
    const std::size_t count = probes.count;
    // The queue's room covers a vector past its end.
    store(probes.lanes + count, Int(0U));
    store(probes.unseen + count, Int(0U));
    store(probes.slots + count, Int(0U));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Int lanes = load(probes.lanes + i);
        const Int seen = lanes & whole_probe & (load(probes.unseen + i) ^ ~0U);
        const std::uint32_t hit = to_bits(unequal(seen, 0U));
        store(probes.lanes + i, seen);
        store_packed(probes.slots + kept, load(probes.slots + i), hit);
        kept += store_packed(probes.hit + kept, (lanes & ~whole_probe) | seen, hit);
    }
    for (std::size_t i = 0; i < kept; ++i)
        probes.seen[i] = static_cast<std::uint16_t>(probes.hit[i]);

    std::uint32_t hits = 0;
    SIGHTLANE_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i) {
        probes.hits_before[i] = hits;
        hits += static_cast<std::uint32_t>(count_word_bits(probes.lanes[i]));
    }
    probes.count = kept;
    return probes.hits_before[count] = hits;
}

inline void write_pairs(const std::uint32_t* index, const std::uint32_t* slots, const std::uint16_t* seen,
                        std::uint32_t* out, const std::uint32_t* end) {
    // A packed store may write a whole vector, so the last few go one by one.
    if constexpr (lane_count > 1)
        for (; end - out >= std::ptrdiff_t{probe_width}; ++slots, ++seen) {
            const std::uint32_t* const candidates = index + *slots;
            const std::uint32_t bits = *seen;
            SIGHTLANE_UNROLL(4)
            for (std::uint32_t lane = 0; lane < probe_width; lane += lane_count)
                out += store_packed(out, load(candidates + lane), bits >> lane & ((1U << lane_count) - 1));
        }
    for (; out != end; ++slots, ++seen)
        for (std::uint32_t bits = *seen; bits != 0; bits &= bits - 1)
            *out++ = index[*slots + lowest_word_bit(bits)];
}

} // namespace
} // namespace sightlane::kernels
