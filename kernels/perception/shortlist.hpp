// Picks each observer's nearest hits by distances in floats, so that few need a ray or an exact distance.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/perception/neighbours.hpp"
#include "kernels/perception/probes.hpp"

namespace sightlane::kernels {
namespace {

/// Whatever could tie with a rough distance is within this many times it.
constexpr float tie_margin = 1 + 4 * rough_distance_error;

template <int D>
SIGHTLANE_INLINE Float rough_distance(Vec<D> eye, const SortedTargets& targets, std::size_t slot) {
    return clamp(distance_squared(eye, position_at<D>(targets, slot)), least_rough_distance,
                 most_rough_distance);
}

template <int D>
SIGHTLANE_LOOP void keep_closest(const SortedTargets& shared, const ObserverBlock& block,
                                 const Probes& probes, ClosestHits& closest) {
    const SortedTargets targets = shared;
    constexpr std::size_t stretch = 64, vectors = probe_width / lane_count;
    for (std::size_t first = 0, end = probes.count; first < end; first += stretch) {
        const std::size_t count = end - first < stretch ? end - first : stretch;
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
            const float distance = least_lane(least);
            rough = distance < rough ? distance : rough;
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
                if (const Neighbour each =
                        neighbour_at<D>(targets, left_slots[i] + lowest_word_bit(bits), block, observer);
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

/// Calls `visit(i, distances)` for each vector of a row, with 0 for those past its end. Most rows take one
/// round, so the branch is predicted.
template <class Visit>
SIGHTLANE_INLINE void for_each_distance(const RoughHits& hits, const Shortlist& row, Visit visit) {
    constexpr std::uint32_t round = lane_count == 1 ? 1 : probe_width;
    for (std::uint32_t first = row.first, end = row.end; first < end; first += round) {
        SIGHTLANE_UNROLL(4)
        for (std::uint32_t i = first; i != first + round; i += lane_count)
            visit(i, as_float(only_in(less_signed(lane_indices(), end - i), load(hits.distances + i))));
    }
}

/// The least distance of a row above `after`, or infinity.
SIGHTLANE_INLINE float next_distance(const RoughHits& hits, const Shortlist& row, float after) {
    Float least = infinity;
    for_each_distance(
        hits, row, [&](std::uint32_t /*i*/, Float d) { least = min(select(d > after, d, infinity), least); });
    return least_lane(least);
}

/// A distance within which lie `row.wanted` of those not yet chosen, and not many more.
SIGHTLANE_INLINE float distance_of_wanted(const RoughHits& hits, const Shortlist& row) {
    constexpr std::uint32_t few = 8;
    if (row.wanted <= few) {
        float distance = row.chosen_within;
        for (std::uint32_t i = 0; i < row.wanted; ++i)
            distance = next_distance(hits, row, distance);
        return distance;
    }
    // Positive floats are in the order of their bits.
    auto too_near = __builtin_bit_cast(std::uint32_t, next_distance(hits, row, row.chosen_within)) - 1;
    auto enough = __builtin_bit_cast(std::uint32_t, most_rough_distance);
    // Mostly the answer is within a few octaves.
    for (std::uint32_t step = 2U << 23; enough - too_near > 1; step += step < 1U << 30 ? step : 0) {
        const std::uint32_t half = (enough - too_near) / 2;
        const std::uint32_t trial = too_near + (step < half ? step : half);
        std::size_t count = 0;
        for_each_distance(hits, row, [&](std::uint32_t /*i*/, Float d) {
            count +=
                count_word_bits(to_bits((d > row.chosen_within) & (d <= __builtin_bit_cast(float, trial))));
        });
        (count < row.wanted ? too_near : enough) = trial;
        if (count >= row.wanted && count <= row.wanted + row.wanted / 2)
            break;
    }
    return __builtin_bit_cast(float, enough);
}

SIGHTLANE_LOOP void choose_nearest(RoughHits hits, Shortlist* rows, std::uint64_t observers,
                                   std::uint32_t* chosen) {
    std::uint32_t count = 0;
    for (; observers != 0; observers &= observers - 1) {
        Shortlist& row = rows[lowest_word_bit(observers)];
        float within = row.limit;
        if (row.wanted < row.left) {
            // Whatever could tie with the last comes with it, so that one wave is mostly enough.
            const float distance = distance_of_wanted(hits, row) * tie_margin;
            within = distance < within ? distance : within;
        }
        const std::uint32_t before = count;
        for_each_distance(hits, row, [&, after = row.chosen_within](std::uint32_t i, Float d) {
            count += static_cast<std::uint32_t>(
                store_packed(chosen + count, load(hits.slots + i), to_bits((d > after) & (d <= within))));
        });
        row.chosen = count - before;
        row.left -= count - before;
        row.chosen_within = within;
    }
}

} // namespace
} // namespace sightlane::kernels
