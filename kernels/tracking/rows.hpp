// Compares one frame's rows of pairs with the next one's. A short row takes the same work whatever its
// length, which leaves the CPU nothing to mispredict.
#pragma once

#include "kernels/tracking/blocks.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE std::uint32_t first_bits(std::uint32_t count) { return (1U << count) - 1; }

/// A row's targets, with the first again in every place past its end.
struct FilledRow {
    SIGHTLANE_INLINE void fill(const std::uint32_t* from, std::uint32_t count) {
        across_row([&](std::uint32_t lane) {
            store(targets + lane,
                  select(less_signed(lane_indices() + lane, count), load(from + lane), *from));
        });
    }

    /// A bit for each of `wanted` that the row lacks.
    SIGHTLANE_INLINE std::uint32_t lacks(std::uint32_t count, const std::uint32_t* wanted,
                                         std::uint32_t wanted_count) const {
        std::uint32_t bits = 0;
        if constexpr (lane_count == 1) {
            for (std::uint32_t lane = 0; lane < wanted_count; ++lane)
                for (std::uint32_t i = 0; i < count; ++i)
                    bits |= (targets[i] == wanted[lane] ? 1U : 0U) << lane;
        } else {
            Bool found[short_row / lane_count];
            across_row([&](std::uint32_t lane) { found[lane / lane_count] = no_lanes(); });
            SIGHTLANE_UNROLL(16)
            for (const std::uint32_t target : targets)
                across_row([&](std::uint32_t lane) {
                    found[lane / lane_count] = found[lane / lane_count] | equal(load(wanted + lane), target);
                });
            across_row([&](std::uint32_t lane) { bits |= to_bits(found[lane / lane_count]) << lane; });
        }
        return first_bits(wanted_count) & ~(bits & (0U - (count != 0 ? 1U : 0U)));
    }

    alignas(Int) std::uint32_t targets[short_row];
};

/// A new pair's place in its row is the number of targets there that have a lower rank.
SIGHTLANE_INLINE void list_arrivals(const FilledRow& found, std::uint32_t first_slot, std::uint32_t count,
                                    std::uint32_t fresh, const std::uint32_t* rank_of, RowEdits& edits) {
    Int ranks[short_row / lane_count];
    across_row([&](std::uint32_t lane) {
        ranks[lane / lane_count] = as_bits(look_up<1>(rank_of, found.targets + lane)[0]);
    });
    std::uint32_t places = 0;
    std::uint32_t by_place[short_row];
    for (; fresh != 0; fresh &= fresh - 1) {
        const std::uint32_t target = found.targets[lowest_word_bit(fresh)];
        std::uint32_t lower = 0;
        across_row([&](std::uint32_t lane) {
            lower |= to_bits(less_signed(ranks[lane / lane_count], rank_of[target])) << lane;
        });
        const std::size_t place = count_word_bits(lower & first_bits(count));
        places |= 1U << place;
        by_place[place] = target;
    }
    for (; places != 0; places &= places - 1) {
        *edits.arrivals++ = first_slot + lowest_word_bit(places);
        *edits.arrival_targets++ = by_place[lowest_word_bit(places)];
    }
}

SIGHTLANE_LOOP std::uint32_t match_rows(const RowSources& rows, std::uint32_t first, std::uint32_t end,
                                        RowEdits& given_edits) {
    const std::uint32_t* const former_first = rows.former_first + first;
    const std::uint32_t* const former_end = rows.former_end + first;
    const std::uint32_t* const found_first = rows.found_first + first;
    const std::uint32_t* const next_first = rows.next_first + first;
    const std::uint32_t* const former_targets = rows.former_targets;
    const std::uint32_t* const found_targets = rows.found_targets;
    const auto former_count = [&](std::size_t i) { return former_end[i] - former_first[i]; };
    const auto found_count = [&](std::size_t i) { return next_first[i + 1] - next_first[i]; };

    FilledRow found[most_matched_rows];
    std::size_t count = 0;
    for (std::uint32_t passed = former_first[0]; count < end - first; passed = former_end[count++]) {
        if (former_first[count] != passed || former_count(count) > short_row ||
            found_count(count) > short_row)
            break;
        // By id, observers come in no order that the CPU could foresee.
        SIGHTLANE_PREFETCH(found_targets + found_first[count + max_lanes]);
        SIGHTLANE_PREFETCH(found_targets + found_first[count + max_lanes] + (short_row - 1));
        found[count].fill(found_targets + found_first[count], found_count(count));
    }

    // Most rows are as they were, and go no further.
    std::uint32_t gone[most_matched_rows], shrunk[most_matched_rows], grown[most_matched_rows];
    std::size_t shrunk_count = 0, grown_count = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        prefetch_at(reinterpret_cast<std::uintptr_t>(former_targets + former_first[i]) + 1024);
        gone[i] = found[i].lacks(found_count(i), former_targets + former_first[i], former_count(i));
        shrunk[shrunk_count] = grown[grown_count] = i;
        shrunk_count += gone[i] != 0 ? 1U : 0U;
        grown_count += former_count(i) - count_word_bits(gone[i]) != found_count(i) ? 1U : 0U;
    }
    RowEdits edits = given_edits;
    for (std::size_t k = 0; k < shrunk_count; ++k)
        across_row([&, i = shrunk[k]](std::uint32_t lane) {
            edits.departures += store_packed(edits.departures, lane_indices() + (former_first[i] + lane),
                                             gone[i] >> lane & first_bits(lane_count));
        });

    FilledRow former[most_matched_rows];
    std::uint32_t fresh[most_matched_rows];
    for (std::size_t k = 0; k < grown_count; ++k)
        former[k].fill(former_targets + former_first[grown[k]], former_count(grown[k]));
    for (std::size_t k = 0; k < grown_count; ++k)
        fresh[k] = former[k].lacks(former_count(grown[k]), found[grown[k]].targets, found_count(grown[k]));
    for (std::size_t k = 0; k < grown_count; ++k)
        list_arrivals(found[grown[k]], next_first[grown[k]], found_count(grown[k]), fresh[k], rows.rank_of,
                      edits);
    given_edits = edits;
    return first + static_cast<std::uint32_t>(count);
}

} // namespace
} // namespace sightlane::kernels
