// Fills a block of pairs: from the former frame, and from the user's arrays.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/tracking/tracking_table.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `visit(first_lane)` for each vector of a row.
template <std::uint32_t width = short_row, class Visit>
SIGHTLANE_INLINE void across_row(Visit visit) {
    SIGHTLANE_UNROLL(16)
    for (std::uint32_t lane = 0; lane < width; lane += lane_count)
        visit(lane);
}

/// The address may lie past its array.
SIGHTLANE_INLINE void prefetch_at(std::uintptr_t address) {
    SIGHTLANE_PREFETCH(reinterpret_cast<const char*>(address));
}

/// Fetches the lines of pair `i` in the first few arrays. Asked for all at once, they would stall.
template <std::size_t arrays>
SIGHTLANE_INLINE void prefetch(const Upcoming& upcoming, std::size_t i) {
    static_assert(arrays <= Upcoming::most);
    if (i % short_row == 0)
        for_each_column<arrays>([&](std::size_t c) { prefetch_at(upcoming.starts[c] + 4 * i); });
}

/// Each round copies up to the next edit, and makes that edit with no branch on its kind.
template <std::size_t N>
SIGHTLANE_LOOP void carry_pairs(const void* const* former, void* const* block, std::uint32_t count,
                                EditCursor& given_cursor) {
    const std::uint32_t* from[N];
    std::uint32_t* to[N];
    for_each_column<N>([&](std::size_t c) {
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
            for_each_column<N>([&](std::size_t c) {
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
        for_each_column<N>([&](std::size_t c) { write_unaligned(to[c] + (at.next - first), 0U); });
        const std::uint32_t departs = run == to_departure ? 1 : 0;
        at.departures += departs;
        at.former += departs;
        at.arrivals += 1 - departs;
        at.next += 1 - departs;
    }
    given_cursor = at;
}

/// Each store covers a short row, and the next row overwrites what is too much.
template <std::size_t N>
SIGHTLANE_LOOP void spread_observers(const float* const* arrays, PairBlock::Floats* const* columns,
                                     const BlockRows& rows) {
    const float* from[N];
    float* to[N];
    for_each_column<N>([&](std::size_t c) {
        from[c] = arrays[c];
        to[c] = *columns[c];
    });
    const std::uint32_t* row_end = rows.row_start + 1;
    const std::uint32_t* index = rows.index;
    const std::size_t first = rows.first_pair, end = first + rows.count;
    for (std::size_t pair = first; pair < end;) {
        for_each_column<N>(
            [&, observer = std::size_t{index[0]}, coming = std::size_t{index[8]}](std::size_t c) {
                // By id, observers come in no order that the CPU could foresee.
                prefetch_at(reinterpret_cast<std::uintptr_t>(from[c]) + 4 * coming);
                across_row([&, value = Float(from[c][observer])](std::uint32_t lane) {
                    store(to[c] + (pair - first) + lane, value);
                });
            });
        pair += short_row;
        if (pair >= *row_end) [[likely]] {
            pair = *row_end++;
            ++index;
        }
    }
    // The lanes past the last pair are read too.
    for_each_column<N>([&](std::size_t c) {
        across_row([&, value = Float(to[c][rows.count - 1])](std::uint32_t lane) {
            store(to[c] + rows.count + lane, value);
        });
    });
}

SIGHTLANE_LOOP void gather_column(const float* array, const std::uint32_t* indices, std::size_t count,
                                  float* column) {
    for (std::size_t i = 0; i < count; i += lane_count)
        store(column + i, look_up<1>(array, indices + i)[0]);
}

} // namespace
} // namespace sightlane::kernels
