// Picks each observer's nearest hits by rough distances, in floats, so that few need a ray or an exact one.
// It is a selection by threshold: find a distance within which enough of a list lie, and pack the slots
// within it.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/math/scalars.hpp"
#include "kernels/search/neighbours.hpp"
#include "kernels/search/probes.hpp"

namespace sightlane::kernels {
namespace {

/// Whatever could tie with a rough distance is within this many times it.
constexpr float tie_margin = 1 + 4 * rough_distance_error;

template <int D>
SIGHTLANE_INLINE Float rough_distance(Vec<D> eye, const SortedTargets& targets, std::size_t slot) {
    return clamp(distance_squared(eye, position_at<D>(targets, slot)), least_rough_distance,
                 most_rough_distance);
}

/// In three short loops: the rough distances, the least of each observer, and the exact ones that tie with
/// it.
template <int D>
SIGHTLANE_LOOP void keep_closest(const SortedTargets& shared, const ObserverBlock& block,
                                 const Probes& probes, ClosestHits& closest) {
    const SortedTargets targets = shared;
    constexpr std::size_t stretch = 64, vectors = probe_width / lane_count;
    for (std::size_t first = 0, end = probes.count; first < end; first += stretch) {
        const std::size_t count = lesser(end - first, stretch);
        const std::uint32_t* const hit = probes.hit + first;
        Float distances[stretch][vectors];
        for (std::size_t i = 0; i < count; ++i) {
            Vec<D> eye = broadcast_observer<D>(block.eye, hit[i] >> Probes::observer_shift);
            SIGHTLANE_UNROLL(4)
            for (std::size_t v = 0; v < vectors; ++v)
                distances[i][v] =
                    lane_count == 1 && (hit[i] >> v & 1) == 0
                        ? infinity
                        : select(from_bits(hit[i] >> v * lane_count),
                                 rough_distance(eye, targets, probes.slots[first + i] + v * lane_count),
                                 infinity);
        }
        for (std::size_t i = 0; i < count; ++i) {
            Float least = distances[i][0];
            for (std::size_t v = 1; v < vectors; ++v)
                least = min(least, distances[i][v]);
            float& rough = closest.rough[hit[i] >> Probes::observer_shift];
            rough = lesser(least_lane(least), rough);
        }
        // Mostly one hit of each observer is left, and gets an exact distance.
        std::uint32_t left[stretch], left_slots[stretch];
        std::size_t left_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Float within = Float(closest.rough[hit[i] >> Probes::observer_shift]) * tie_margin;
            std::uint32_t bits = 0;
            for (std::size_t v = 0; v < vectors; ++v)
                bits |= to_bits(distances[i][v] <= within) << v * lane_count;
            left[left_count] = (hit[i] & ~whole_probe) | bits;
            left_slots[left_count] = probes.slots[first + i];
            left_count += bits != 0 ? 1 : 0;
        }
        for (std::size_t i = 0; i < left_count; ++i) {
            const std::size_t observer = left[i] >> Probes::observer_shift;
            for (std::uint32_t bits = left[i] & whole_probe; bits != 0; bits &= bits - 1)
                if (const RankedHit each =
                        ranked_hit<D>(targets, left_slots[i] + lowest_word_bit(bits), block, observer);
                    nearer(each, closest.exact[observer]))
                    closest.exact[observer] = each;
        }
    }
}

template <int D>
SIGHTLANE_LOOP void unpack_distances(const SortedTargets& shared, const ObserverBlock& block,
                                     const Probes& probes, RoughHits hits) {
    const SortedTargets targets = shared;
    std::size_t count = 0;
    for (std::size_t i = 0, end = probes.count; i < end; ++i) {
        const std::uint32_t seen = probes.hit[i];
        Vec<D> eye = broadcast_observer<D>(block.eye, seen >> Probes::observer_shift);
        const std::size_t slot = probes.slots[i];
        SIGHTLANE_UNROLL(4)
        for (std::uint32_t lane = 0; lane < probe_width; lane += lane_count) {
            const std::uint32_t bits = seen >> lane & all_lanes;
            if (lane_count == 1 && bits == 0)
                continue;
            const Float squared = rough_distance(eye, targets, slot + lane);
            store_packed(hits.distances + count, as_bits(squared), bits);
            count += store_packed(hits.slots + count,
                                  lane_indices() + static_cast<std::uint32_t>(slot + lane), bits);
        }
    }
    for (std::size_t lane = 0; lane < probe_width; lane += lane_count) {
        store(hits.distances + count + lane, Int(0U));
        store(hits.slots + count + lane, Int(0U));
    }
}

/// Calls `visit(i, distances)` for each vector of a list, with 0 for those past its end. Most lists take one
/// round, so the branch is predicted.
template <class Visit>
SIGHTLANE_INLINE void for_each_distance(const RoughHits& hits, const Shortlist& list, Visit visit) {
    constexpr std::uint32_t round = lane_count == 1 ? 1 : probe_width;
    for (std::uint32_t first = list.first, end = list.end; first < end; first += round) {
        SIGHTLANE_UNROLL(4)
        for (std::uint32_t i = first; i != first + round; i += lane_count)
            visit(i, as_float(only_in(less_signed(lane_indices(), end - i), load(hits.distances + i))));
    }
}

/// The least distance of a list above `after`, or infinity.
SIGHTLANE_INLINE float next_distance(const RoughHits& hits, const Shortlist& list, float after) {
    Float least = infinity;
    for_each_distance(hits, list, [&](std::uint32_t /*i*/, Float d) {
        least = min(select(d > after, d, infinity), least);
    });
    return least_lane(least);
}

/// A distance within which lie `list.wanted` of those not yet chosen, and not many more, by bisection.
SIGHTLANE_INLINE float distance_of_wanted(const RoughHits& hits, const Shortlist& list) {
    // Positive floats are in the order of their bits.
    auto too_near = __builtin_bit_cast(std::uint32_t, next_distance(hits, list, list.chosen_within)) - 1;
    auto enough = __builtin_bit_cast(std::uint32_t, most_rough_distance);
    // Mostly the answer is within a few octaves.
    for (std::uint32_t step = 2U << 23; enough - too_near > 1; step += step < 1U << 30 ? step : 0) {
        const std::uint32_t half = (enough - too_near) / 2;
        const std::uint32_t trial = too_near + (step < half ? step : half);
        std::size_t count = 0;
        for_each_distance(hits, list, [&](std::uint32_t /*i*/, Float d) {
            count +=
                count_word_bits(to_bits((d > list.chosen_within) & (d <= __builtin_bit_cast(float, trial))));
        });
        (count < list.wanted ? too_near : enough) = trial;
        if (count >= list.wanted && count <= list.wanted + list.wanted / 2)
            break;
    }
    return __builtin_bit_cast(float, enough);
}

/// Finds how far each list's wave reaches, and then packs the slots within that. A few are found by taking
/// the minimum again and again. Each minimum waits on the last, so the lists take their steps in turn.
SIGHTLANE_LOOP void choose_nearest(RoughHits hits, Shortlist* lists, std::uint64_t observers) {
    constexpr std::uint32_t few = 8;
    float reach[block_size];
    std::uint64_t stepping = 0;
    for (std::uint64_t rest = observers; rest != 0; rest &= rest - 1) {
        const std::size_t i = lowest_word_bit(rest);
        const Shortlist& list = lists[i];
        const bool has_more = list.wanted < list.left;
        const float start[] = {infinity, list.chosen_within};
        reach[i] = list.wanted > few && has_more ? distance_of_wanted(hits, list) : start[has_more];
        stepping |= std::uint64_t{has_more && list.wanted <= few} << i;
    }
    for (std::uint32_t step = 1; stepping != 0; ++step)
        for (std::uint64_t rest = stepping; rest != 0; rest &= rest - 1) {
            const std::size_t i = lowest_word_bit(rest);
            reach[i] = next_distance(hits, lists[i], reach[i]);
            stepping ^= std::uint64_t{step == lists[i].wanted} << i;
        }
    for (std::size_t count = 0; observers != 0; observers &= observers - 1) {
        const std::size_t i = lowest_word_bit(observers), before = count;
        Shortlist& list = lists[i];
        // Whatever could tie with the last comes with it, so that one wave is mostly enough.
        const float after = list.chosen_within, within = lesser(reach[i] * tie_margin, list.limit);
        for_each_distance(hits, list, [&](std::uint32_t at, Float d) {
            count += store_packed(hits.chosen + count, load(hits.slots + at),
                                  to_bits((d > after) & (d <= within)));
        });
        list.chosen = static_cast<std::uint32_t>(count - before);
        list.left -= list.chosen;
        list.chosen_within = within;
    }
}

} // namespace
} // namespace sightlane::kernels
