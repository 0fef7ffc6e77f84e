// Tests queued probes. The work is cut into several short loops with no data-dependent branch: one long loop
// waits on its own latency, at half the speed.
#pragma once

#include "kernels/math/words.hpp"
#include "kernels/perception/fields.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `test(slot, lane)` for each vector of a probe. Narrow back ends stop after the last lane in use.
template <class Test>
SIGHTLANE_INLINE void for_each_vector(const Probes& probes, std::size_t probe, Test test) {
    const std::size_t slot = probes.slots[probe];
    const std::uint32_t used = lane_count >= 8 ? probe_width : lowest_word_bit(probes.lanes[probe] + 1U);
    for (std::uint32_t lane = 0; lane < used; lane += lane_count)
        test(slot + lane, lane);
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

template <int D, bool layered>
SIGHTLANE_LOOP void screen_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        const std::size_t observer = probes.observers[i];
        auto screen = broadcast_observer<Screen<D>>(block, observer);
        std::uint32_t seen = 0;
        std::uint32_t perhaps = 0;
        for_each_vector(probes, i, [&](std::size_t slot, std::uint32_t lane) {
            const Bool left_out = is_filtered_out<layered>(targets, slot, block, observer);
            const Float m =
                select(left_out, not_a_number, depth_in_view(screen, position_at<D>(targets, slot)));
            seen |= to_bits(m > screen.error_bound) << lane;
            perhaps |= to_bits(m >= screen.minus_error_bound) << lane;
        });
        probes.seen[i] = static_cast<std::uint16_t>(seen);
        probes.perhaps_seen[i] = static_cast<std::uint16_t>(perhaps);
    }
}

template <int D>
void screen_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    (targets.layers != nullptr ? screen_each<D, true> : screen_each<D, false>)(targets, block, probes);
}

template <int D, bool shaped>
SIGHTLANE_INLINE std::uint16_t test_probe(Guard& guard, const SortedTargets& targets,
                                          const ObserverBlock& block, const Probes& probes, std::size_t i) {
    const std::size_t observer = probes.observers[i];
    auto view = broadcast_observer<std::conditional_t<shaped, View<D>, Sight<D>>>(block, observer);
    std::uint32_t seen = 0;
    for_each_vector(probes, i, [&](std::size_t slot, std::uint32_t lane) {
        const Bool passes = !is_filtered_out<true>(targets, slot, block, observer);
        if constexpr (shaped)
            seen |= to_bits(passes &
                            sees(guard, view, position_at<D>(targets, slot), load(targets.radius + slot)))
                    << lane;
        else
            seen |= to_bits(passes & sees(guard, view, position_at<D>(targets, slot))) << lane;
    });
    return static_cast<std::uint16_t>(seen);
}

template <int D, bool shaped>
SIGHTLANE_LOOP void test_each(SortedTargets targets, const ObserverBlock& block, Probes& probes) {
    for (std::size_t i = 0, count = probes.count; i < count; ++i) {
        Guard guard = Guard::hopeful();
        const std::uint16_t seen = test_probe<D, shaped>(guard, targets, block, probes, i);
        probes.seen[i] = seen;
        probes.perhaps_seen[i] = guard.tripped() ? static_cast<std::uint16_t>(~seen) : seen;
    }
}

template <int D>
void test_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    (targets.radius != nullptr ? test_each<D, true> : test_each<D, false>)(targets, block, probes);
}

template <int D, bool shaped>
SIGHTLANE_LOOP std::uint32_t settle_probe(const SortedTargets& targets, const ObserverBlock& block,
                                          const Probes& probes, std::size_t i) {
    Guard guard = Guard::careful();
    return test_probe<D, shaped>(guard, targets, block, probes, i);
}

template <int D>
std::uint32_t collect_probes(const SortedTargets& targets, const ObserverBlock& block, Probes& probes) {
    const std::size_t count = probes.count;
    // Two probes to a lane. The queue's room covers a vector past its end, which has no lanes in use.
    std::memset(probes.lanes + count, 0, 2 * probe_width * sizeof(std::uint16_t));
    Int doubts = 0U;
    for (std::size_t i = 0; i < count; i += 2 * lane_count) {
        const Int lanes = read_unaligned<Int>(probes.lanes + i);
        const Int seen = read_unaligned<Int>(probes.seen + i) & lanes;
        doubts = doubts | (seen ^ (read_unaligned<Int>(probes.perhaps_seen + i) & lanes));
        write_unaligned(probes.seen + i, seen);
    }
    if (any(unequal(doubts, 0U))) {
        const auto settle = targets.radius != nullptr ? settle_probe<D, true> : settle_probe<D, false>;
        for (std::size_t i = 0; i < count; ++i)
            if (probes.seen[i] != (probes.perhaps_seen[i] & probes.lanes[i]))
                probes.seen[i] =
                    static_cast<std::uint16_t>(settle(targets, block, probes, i) & probes.lanes[i]);
    }

    std::size_t kept = 0;
    std::uint32_t hits = 0;
    SIGHTLANE_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint16_t seen = probes.seen[i];
        probes.hits_before[i] = hits;
        hits += static_cast<std::uint32_t>(count_word_bits(seen));
        probes.slots[kept] = probes.slots[i];
        probes.seen[kept] = seen;
        kept += seen != 0 ? 1 : 0;
    }
    probes.count = kept;
    return probes.hits_before[count] = hits;
}

inline void write_pairs(const std::uint32_t* index, const std::uint32_t* slots, const std::uint16_t* seen,
                        std::uint32_t* out, const std::uint32_t* end) {
    // A packed store may write a whole vector, so the last few go one by one.
    if constexpr (lane_count > 1)
        for (; end - out >= probe_width; ++slots, ++seen) {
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
