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
    SIGHTLANE_INLINE void list_arrivals(std::uint32_t first_pair, std::uint32_t count, std::uint32_t fresh,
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
            rows.next_targets[first_pair + place] = target;
        }
        for (; places != 0; places &= places - 1)
            *edits.arrivals++ = first_pair + lowest_word_bit(places);
    }

    alignas(Int) std::uint32_t targets[width];
};

/// Some rows that follow one another in both frames. A row's length is that of its former or its found pairs,
/// whichever are more, and is at most `width`.
///
/// A former pair whose target is not among the found ones departs, and a found target that is not among the
/// former ones arrives. Each step runs over all the rows that need it, so that its branches are foreseen.
template <std::uint32_t width>
class RowBatch {
public:
    SIGHTLANE_INLINE RowBatch(const RowSources& rows, std::uint32_t first)
        : rows_(rows), former_first_(rows.former_first + first), former_end_(rows.former_end + first),
          found_first_(rows.found_first + first), next_first_(rows.next_first + first),
          former_targets_(rows.former_targets) {}

    /// Takes rows for as long as their length is from `least` to `width`, and returns how many.
    SIGHTLANE_INLINE std::uint32_t take_rows(std::uint32_t least, std::uint32_t available) {
        const std::size_t limit = available < most ? available : most;
        std::size_t count = 0;
        for (std::uint32_t suited = all_lanes; suited == all_lanes && count < limit;) {
            suited = to_bits(length_within(count, least, width));
            // The first row that leaves a gap after it is the last.
            const std::uint32_t joined =
                to_bits(equal(load(former_first_ + count + 1), load(former_end_ + count)));
            count += lowest_word_bit(~std::uint64_t{suited & (joined << 1 | 1)});
            suited &= joined;
        }
        return count_ = static_cast<std::uint32_t>(count < limit ? count : limit);
    }

    SIGHTLANE_INLINE void read_found_targets() {
        const std::uint32_t* const targets = rows_.found_targets;
        for (std::size_t i = 0, count = count_; i < count; ++i) {
            // By id, observers come in no order that the CPU could foresee.
            const auto coming = reinterpret_cast<std::uintptr_t>(targets + found_first_[i + rows_read_ahead]);
            prefetch_at(coming);
            prefetch_at(coming + 4 * (short_row - 1));
            prefetch_at(reinterpret_cast<std::uintptr_t>(former_row(i)) + 1024);
            found_[i].fill(targets + found_first_[i], found_count(i));
        }
    }

    /// The work grows with the square of the length, so rows of about one length go together.
    SIGHTLANE_INLINE void find_staying_pairs() {
        find_staying_pairs<0, width / 2>();
        find_staying_pairs<width / 2 + 1, width / 4 * 3>();
        find_staying_pairs<width / 4 * 3 + 1, width>();
        store(staying_ + count_, Int(0U));
    }

    /// Most rows are as they were, and go no further.
    SIGHTLANE_INLINE void sort_out_changed_rows() {
        const std::size_t changed = list_rows([&](std::size_t i) {
            const Bool is_short = length_within(i, 0, short_row);
            const Int all = power_of_two(only_in(is_short, former_counts(i))) - 1U;
            return !(is_short & equal(found_counts(i), former_counts(i)) &
                     equal(load(staying_ + i) & all, all));
        });
        std::size_t shrunk = 0, grown = 0;
        for (std::size_t k = 0; k < changed; ++k) {
            const std::uint32_t i = shrunk_[shrunk] = grown_[grown] = listed_[k];
            departing_[i] = lacking(staying_[i], found_count(i), former_count(i));
            shrunk += departing_[i] != 0 ? 1U : 0U;
            grown += former_count(i) - count_word_bits(departing_[i]) != found_count(i) ? 1U : 0U;
        }
        shrunk_count_ = shrunk;
        grown_count_ = grown;
    }

    SIGHTLANE_INLINE void list_departures(RowEdits& edits) const {
        for (std::size_t k = 0, count = shrunk_count_; k < count; ++k)
            across_row<width>([&, i = shrunk_[k]](std::uint32_t lane) {
                edits.departures += store_packed(edits.departures, lane_indices() + (former_first_[i] + lane),
                                                 departing_[i] >> lane & first_bits(lane_count));
            });
    }

    SIGHTLANE_INLINE void list_arrivals(RowEdits& edits) const {
        const std::size_t count = grown_count_;
        FilledRow<width> former[most];
        std::uint32_t arriving[most];
        for (std::size_t k = 0; k < count; ++k)
            former[k].fill(former_row(grown_[k]), former_count(grown_[k]));
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t i = grown_[k];
            arriving[k] = lacking(former[k].holds(former_count(i), found_[i].targets, found_count(i)),
                                  former_count(i), found_count(i));
        }
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t i = grown_[k];
            found_[i].list_arrivals(next_first_[i], found_count(i), arriving[k], rows_, edits);
        }
    }

private:
    static constexpr std::uint32_t most = rows_read_ahead * short_row / width;

    SIGHTLANE_INLINE const std::uint32_t* former_row(std::size_t i) const {
        return former_targets_ + former_first_[i];
    }
    SIGHTLANE_INLINE std::uint32_t former_count(std::size_t i) const {
        return former_end_[i] - former_first_[i];
    }
    SIGHTLANE_INLINE std::uint32_t found_count(std::size_t i) const {
        return next_first_[i + 1] - next_first_[i];
    }

    // These three are of a vector of rows, from row `i` on.
    SIGHTLANE_INLINE Int former_counts(std::size_t i) const {
        return load(former_end_ + i) - load(former_first_ + i);
    }
    SIGHTLANE_INLINE Int found_counts(std::size_t i) const {
        return load(next_first_ + i + 1) - load(next_first_ + i);
    }
    SIGHTLANE_INLINE Bool length_within(std::size_t i, std::uint32_t low, std::uint32_t high) const {
        const Float length = max(abs(to_float(former_counts(i))), abs(to_float(found_counts(i))));
        return (length >= static_cast<float>(low)) & (length <= static_cast<float>(high));
    }

    /// Puts the rows that pass a test of vectors into `listed_`, and returns how many.
    template <class Test>
    SIGHTLANE_INLINE std::size_t list_rows(Test test) {
        std::size_t size = 0;
        for (std::uint32_t i = 0, count = count_; i < count; i += lane_count)
            size += store_packed(listed_ + size, lane_indices() + i,
                                 to_bits(test(i) & less_signed(lane_indices() + i, count)));
        return size;
    }

    template <std::uint32_t shortest, std::uint32_t longest>
    SIGHTLANE_INLINE void find_staying_pairs() {
        const std::size_t size =
            list_rows([&](std::size_t i) { return length_within(i, shortest, longest); });
        for (std::size_t k = 0; k < size; ++k) {
            const std::size_t i = listed_[k];
            staying_[i] = found_[i].template holds<longest>(found_count(i), former_row(i), former_count(i));
        }
    }

    FilledRow<width> found_[most];
    const RowSources& rows_;
    const std::uint32_t *const former_first_, *const former_end_, *const found_first_, *const next_first_;
    const std::uint32_t* const former_targets_;
    std::uint32_t count_;
    std::uint32_t staying_[most + max_lanes], departing_[most]; ///< By row: a bit for each former pair.
    std::uint32_t listed_[most + max_lanes];
    std::uint32_t shrunk_[most], grown_[most]; ///< The rows with departures, and those with arrivals.
    std::size_t shrunk_count_, grown_count_;
};

template <std::uint32_t least, std::uint32_t width>
SIGHTLANE_LOOP std::uint32_t match_rows(const RowSources& rows, std::uint32_t first, std::uint32_t end,
                                        RowEdits& given_edits) {
    RowBatch<width> batch(rows, first);
    const std::uint32_t count = batch.take_rows(least, end - first);
    batch.read_found_targets();
    batch.find_staying_pairs();
    batch.sort_out_changed_rows();
    RowEdits edits = given_edits; // A store to a list might otherwise be taken to change them.
    batch.list_departures(edits);
    batch.list_arrivals(edits);
    given_edits = edits;
    return first + count;
}

} // namespace
} // namespace sightlane::kernels
