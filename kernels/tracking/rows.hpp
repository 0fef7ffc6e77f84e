// From one frame's rows of pairs to the next one's. A short row takes the same work whatever its length,
// which leaves the CPU nothing to mispredict.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/tracking/table.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `visit(first_lane)` for each vector of a short row.
template <class Visit>
SIGHTLANE_INLINE void across_row(Visit visit) {
    SIGHTLANE_UNROLL(16)
    for (std::uint32_t lane = 0; lane < short_row; lane += lane_count)
        visit(lane);
}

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
SIGHTLANE_INLINE void list_arrivals(const RowChange& row, const FilledRow& found, std::uint32_t fresh,
                                    const std::uint32_t* rank_of, RowEdits& edits) {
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
        const std::size_t place = count_word_bits(lower & first_bits(row.found_count));
        places |= 1U << place;
        by_place[place] = target;
    }
    for (; places != 0; places &= places - 1) {
        *edits.arrivals++ = row.next_first + lowest_word_bit(places);
        *edits.arrival_targets++ = by_place[lowest_word_bit(places)];
    }
}

SIGHTLANE_LOOP void match_rows(const RowChange* rows, std::uint32_t count, const RowTargets& given_targets,
                               RowEdits& given_edits) {
    const RowTargets targets = given_targets;
    RowEdits edits = given_edits;
    FilledRow found[most_matched_rows];
    for (std::uint32_t i = 0; i < count; ++i)
        found[i].fill(targets.found + rows[i].found_first, rows[i].found_count);

    // Most rows are as they were, and go no further.
    std::uint32_t gone[most_matched_rows], shrunk[most_matched_rows], grown[most_matched_rows];
    std::size_t shrunk_count = 0, grown_count = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const RowChange row = rows[i];
        gone[i] = found[i].lacks(row.found_count, targets.former + row.former_first, row.former_count);
        shrunk[shrunk_count] = grown[grown_count] = i;
        shrunk_count += gone[i] != 0 ? 1U : 0U;
        grown_count += row.former_count - count_word_bits(gone[i]) != row.found_count ? 1U : 0U;
    }
    for (std::size_t k = 0; k < shrunk_count; ++k)
        across_row([&, i = shrunk[k]](std::uint32_t lane) {
            edits.departures += store_packed(edits.departures, lane_indices() + (rows[i].former_first + lane),
                                             gone[i] >> lane & first_bits(lane_count));
        });

    FilledRow former[most_matched_rows];
    std::uint32_t fresh[most_matched_rows];
    for (std::size_t k = 0; k < grown_count; ++k)
        former[k].fill(targets.former + rows[grown[k]].former_first, rows[grown[k]].former_count);
    for (std::size_t k = 0; k < grown_count; ++k)
        fresh[k] =
            former[k].lacks(rows[grown[k]].former_count, found[grown[k]].targets, rows[grown[k]].found_count);
    for (std::size_t k = 0; k < grown_count; ++k)
        list_arrivals(rows[grown[k]], found[grown[k]], fresh[k], targets.rank_of, edits);
    given_edits = edits;
}

/// Each round copies up to the next edit, and makes that edit with no branch on its kind.
template <std::size_t N>
SIGHTLANE_LOOP void carry_pairs(const void* const* former, void* const* block, std::uint32_t count,
                                EditCursor& given_cursor) {
    const auto each_column = [](auto visit) {
        SIGHTLANE_UNROLL(5)
        for (std::size_t c = 0; c < N; ++c)
            visit(c);
    };
    const std::uint32_t* from[N];
    std::uint32_t* to[N];
    each_column([&](std::size_t c) {
        from[c] = static_cast<const std::uint32_t*>(former[c]);
        to[c] = static_cast<std::uint32_t*>(block[c]);
    });
    EditCursor at = given_cursor;
    const std::uint32_t first = at.next;
    for (const std::uint32_t end = first + count;;) {
        const std::uint32_t to_departure = *at.departures - at.former;
        const std::uint32_t to_arrival = (*at.arrivals < end ? *at.arrivals : end) - at.next;
        const std::uint32_t run = to_departure < to_arrival ? to_departure : to_arrival;
        std::size_t done = 0;
        do {
            each_column([&](std::size_t c) {
                across_row([&](std::uint32_t lane) {
                    store_bytes(to[c] + (at.next - first) + done + lane,
                                load_bytes(from[c] + at.former + done + lane));
                });
            });
            done += short_row;
        } while (done < run);
        at.former += run;
        at.next += run;
        if (at.next == end)
            break;
        each_column([&](std::size_t c) { write_unaligned(to[c] + (at.next - first), 0U); });
        const std::uint32_t departs = run == to_departure ? 1 : 0;
        at.departures += departs;
        at.former += departs;
        at.arrivals += 1 - departs;
        at.next += 1 - departs;
    }
    given_cursor = at;
}

SIGHTLANE_LOOP void spread_rows(const std::uint32_t* row_start, std::uint32_t row, std::uint32_t first,
                                std::uint32_t count, std::uint32_t* rows) {
    for (std::size_t at = 0; at < count; ++row) {
        const std::uint32_t end = row_start[row + 1] - first;
        do {
            across_row([&](std::uint32_t lane) { store(rows + at + lane, Int(row)); });
            at += short_row;
        } while (at < end && at < count);
        at = end;
    }
}

} // namespace
} // namespace sightlane::kernels
