// Compares one frame's rows of pairs with the next one's. A short row takes the same work whatever its
// length, which leaves the CPU nothing to mispredict.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/tracking/blocks.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE std::uint32_t first_bits(std::uint32_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1);
}

/// A vector of a row of up to `2 * short_row`. One wholly past its end is never read: it may be past the
/// padding too.
SIGHTLANE_INLINE Int load_row(const std::uint32_t* row, std::uint32_t count, std::uint32_t lane) {
    return load(row + (lane < short_row || lane < count ? lane : 0));
}

/// The bits of those of `wanted_count` that a row of `count` lacks, from what `holds` gave.
SIGHTLANE_INLINE std::uint32_t lacking(std::uint32_t held, std::uint32_t count, std::uint32_t wanted_count) {
    return first_bits(wanted_count) & ~(held & (0U - (count != 0 ? 1U : 0U)));
}

/// A row's targets, with the first again in every place past its end.
template <std::uint32_t width>
struct FilledRow {
    SIGHTLANE_INLINE void fill(const std::uint32_t* from, std::uint32_t count) {
        across_row<width>([&](std::uint32_t lane) {
            store(targets + lane,
                  select(less_signed(lane_indices() + lane, count), load_row(from, count, lane), *from));
        });
    }

    /// A bit for each of `wanted` that the row holds, where neither has more than `most`. Those past the
    /// count mean nothing, and so do all if the row is empty.
    template <std::uint32_t most = width>
    SIGHTLANE_INLINE std::uint32_t holds(std::uint32_t count, const std::uint32_t* wanted,
                                         std::uint32_t wanted_count) const {
        std::uint32_t bits = 0;
        if constexpr (lane_count == 1) {
            for (std::uint32_t lane = 0; lane < wanted_count; ++lane)
                for (std::uint32_t i = 0; i < count; ++i)
                    bits |= (targets[i] == wanted[lane] ? 1U : 0U) << lane;
        } else {
            Bool found[width / lane_count];
            across_row<most>([&](std::uint32_t lane) { found[lane / lane_count] = no_lanes(); });
            SIGHTLANE_UNROLL(16)
            for (std::uint32_t i = 0; i < most; ++i)
                across_row<most>([&](std::uint32_t lane) {
                    found[lane / lane_count] =
                        found[lane / lane_count] | equal(load_row(wanted, wanted_count, lane), targets[i]);
                });
            across_row<most>([&](std::uint32_t lane) { bits |= to_bits(found[lane / lane_count]) << lane; });
        }
        return bits;
    }

    /// A new pair's place in the row is the number of targets there that have a lower rank.
    SIGHTLANE_INLINE void list_arrivals(std::uint32_t first_slot, std::uint32_t count, std::uint32_t fresh,
                                        const RowSources& rows, RowEdits& edits) const {
        const std::uint32_t* const rank_of = rows.rank_of;
        Int ranks[width / lane_count];
        across_row<width>([&](std::uint32_t lane) {
            ranks[lane / lane_count] = as_bits(look_up<1>(rank_of, targets + lane)[0]);
        });
        std::uint32_t places = 0;
        for (; fresh != 0; fresh &= fresh - 1) {
            const std::uint32_t target = targets[lowest_word_bit(fresh)];
            std::uint32_t lower = 0;
            across_row<width>([&](std::uint32_t lane) {
                lower |= to_bits(less_signed(ranks[lane / lane_count], rank_of[target])) << lane;
            });
            const std::size_t place = count_word_bits(lower & first_bits(count));
            places |= 1U << place;
            rows.next_targets[first_slot + place] = target;
        }
        for (; places != 0; places &= places - 1)
            *edits.arrivals++ = first_slot + lowest_word_bit(places);
    }

    alignas(Int) std::uint32_t targets[width];
};

/// It goes on for as long as the longer form of a row has from `least` to `width` pairs.
template <std::uint32_t least, std::uint32_t width>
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
    const auto former_counts = [&](std::size_t i) { return load(former_end + i) - load(former_first + i); };
    const auto found_counts = [&](std::size_t i) { return load(next_first + i + 1) - load(next_first + i); };
    /// Of the longer form of each row.
    const auto length_within = [&](std::size_t i, std::uint32_t low, std::uint32_t high) {
        const Float longer = max(abs(to_float(former_counts(i))), abs(to_float(found_counts(i))));
        return (longer >= static_cast<float>(low)) & (longer <= static_cast<float>(high));
    };

    constexpr std::uint32_t most = most_matched_pairs / width;
    const std::size_t limit = end - first < most ? end - first : most;
    std::size_t count = 0;
    for (std::uint32_t suited = all_lanes; suited == all_lanes && count < limit;) {
        suited = to_bits(length_within(count, least, width));
        // The first row that leaves a gap after it is the last.
        const std::uint32_t joined = to_bits(equal(load(former_first + count + 1), load(former_end + count)));
        count += lowest_word_bit(~std::uint64_t{suited & (joined << 1 | 1)});
        suited &= joined;
    }
    count = count < limit ? count : limit;

    FilledRow<width> found[most];
    for (std::size_t i = 0; i < count; ++i) {
        // By id, observers come in no order that the CPU could foresee.
        const auto coming =
            reinterpret_cast<std::uintptr_t>(found_targets + found_first[i + most_matched_pairs / short_row]);
        prefetch_at(coming);
        prefetch_at(coming + 4 * (short_row - 1));
        prefetch_at(reinterpret_cast<std::uintptr_t>(former_targets + former_first[i]) + 1024);
        found[i].fill(found_targets + found_first[i], found_count(i));
    }

    std::uint32_t held[most + max_lanes], listed[most + max_lanes];
    const auto list = [&](auto test) {
        std::size_t size = 0;
        for (std::uint32_t i = 0; i < count; i += lane_count)
            size += store_packed(
                listed + size, lane_indices() + i,
                to_bits(test(i) & less_signed(lane_indices() + i, static_cast<std::uint32_t>(count))));
        return size;
    };
    // The work grows with the square of the length, so rows of about one length go together.
    const auto compare = [&]<std::uint32_t shortest, std::uint32_t longest>() {
        const std::size_t size = list([&](std::size_t i) { return length_within(i, shortest, longest); });
        for (std::size_t k = 0; k < size; ++k) {
            const std::size_t i = listed[k];
            held[i] = found[i].template holds<longest>(found_count(i), former_targets + former_first[i],
                                                       former_count(i));
        }
    };
    compare.template operator()<0, width / 2>();
    compare.template operator()<width / 2 + 1, width / 4 * 3>();
    compare.template operator()<width / 4 * 3 + 1, width>();
    store(held + count, Int(0U));

    // Most rows are as they were, and go no further.
    const std::size_t changed_count = list([&](std::size_t i) {
        const Int length = former_counts(i);
        const Bool is_short = length_within(i, 0, short_row);
        const Int wanted = power_of_two(only_in(is_short, length)) - 1U;
        return !(is_short & equal(found_counts(i), length) & equal(load(held + i) & wanted, wanted));
    });
    std::uint32_t gone[most], shrunk[most], grown[most];
    std::size_t shrunk_count = 0, grown_count = 0;
    for (std::size_t k = 0; k < changed_count; ++k) {
        const std::uint32_t i = shrunk[shrunk_count] = grown[grown_count] = listed[k];
        gone[i] = lacking(held[i], found_count(i), former_count(i));
        shrunk_count += gone[i] != 0 ? 1U : 0U;
        grown_count += former_count(i) - count_word_bits(gone[i]) != found_count(i) ? 1U : 0U;
    }
    RowEdits edits = given_edits;
    for (std::size_t k = 0; k < shrunk_count; ++k)
        across_row<width>([&, i = shrunk[k]](std::uint32_t lane) {
            edits.departures += store_packed(edits.departures, lane_indices() + (former_first[i] + lane),
                                             gone[i] >> lane & first_bits(lane_count));
        });

    FilledRow<width> former[most];
    std::uint32_t known[most];
    for (std::size_t k = 0; k < grown_count; ++k)
        former[k].fill(former_targets + former_first[grown[k]], former_count(grown[k]));
    for (std::size_t k = 0; k < grown_count; ++k)
        known[k] = former[k].holds(former_count(grown[k]), found[grown[k]].targets, found_count(grown[k]));
    for (std::size_t k = 0; k < grown_count; ++k)
        found[grown[k]].list_arrivals(next_first[grown[k]], found_count(grown[k]),
                                      lacking(known[k], former_count(grown[k]), found_count(grown[k])), rows,
                                      edits);
    given_edits = edits;
    return first + static_cast<std::uint32_t>(count);
}

} // namespace
} // namespace sightlane::kernels
