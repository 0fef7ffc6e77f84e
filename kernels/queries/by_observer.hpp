// The loop of the calls that give a result for each observer. Each lane folds a row of its own, so floats are
// added in the row's order at any width. A row with no others of its length is taken alone, along the lanes.
//
// The pairs are shared and their order is the user's, so a fold that needs rising order sorts a copy of a
// row. All that does not depend on the fold is kept out of line, since there are ten folds to compile.
#pragma once

#include "kernels/queries/close_ranks.hpp"
#include "kernels/queries/folds.hpp"

namespace sightlane::kernels {
namespace {

/// A row in pieces. It sorts with no memory that grows with the row: each pass over it sets a bit for the
/// targets in one window of indices.
class RowPieces {
public:
    SIGHTLANE_NOINLINE RowPieces(const PairCall& call, PairRow row, bool must_sort)
        : row_(call.targets + row.first), count_(row.count), must_sort_(must_sort) {
        if (must_sort)
            std::memset(words_, 0, sizeof words_);
    }

    /// Points `targets` at the next piece and returns its size, which is 0 after the last.
    SIGHTLANE_NOINLINE std::uint32_t next(const std::uint32_t*& targets) {
        if (!must_sort_) {
            const std::uint32_t all = count_;
            count_ = 0;
            targets = row_;
            return all;
        }
        std::uint32_t size = 0;
        std::uint32_t word = word_;
        for (; size < piece_size && (word < window_words || next_start_ != none); ++word) {
            if (word == window_words) {
                fill_window();
                word = 0;
            }
            const std::uint32_t first = start_ + 64 * word;
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                piece_[size++] = first + lowest_word_bit(bits);
            words_[word] = 0;
        }
        word_ = word;
        targets = piece_;
        return size;
    }

private:
    static constexpr std::uint32_t window_words = 512, piece_size = 256, none = 0xffffffffU;

    SIGHTLANE_INLINE void fill_window() {
        const std::uint32_t start = start_ = next_start_;
        std::uint32_t next_start = none;
        for (std::uint32_t i = 0; i < count_; ++i) {
            const std::uint32_t place = row_[i] - start;
            words_[lesser(place / 64, window_words)] |= std::uint64_t{1} << place % 64;
            next_start = lesser(next_start, row_[i] >= start + 64 * window_words ? row_[i] : none);
        }
        next_start_ = next_start;
    }

    const std::uint32_t* row_;
    std::uint32_t count_;
    bool must_sort_;
    std::uint32_t start_ = 0, next_start_ = 0, word_ = window_words;
    std::uint64_t words_[window_words + 1]; ///< The last takes the targets outside the window.
    std::uint32_t piece_[piece_size + 64];
};

/// Cache misses set the pace, so a pair that fails by its layers is made to read the rest of target 0. Writes
/// the lanes that pass at each step, in which `left` is how many targets each row has from the first step on.
SIGHTLANE_LOOP void test_layers(const PairCall& call, const std::uint32_t* observers, Int left,
                                std::uint32_t count, InterleavedRows& steps, std::uint32_t* passed) {
    const PairInput<std::uint32_t> layers = call.layers; // A copy, which the stores cannot alias.
    const Int sees_layers = as_bits(fetch<1>(call.sees_layers, observers)[0]);
    for (std::uint32_t s = 0; s < count; ++s, left = left - 1U) {
        const Bool passes = less_signed(0U, left) & on_layers(layers, steps.step(s), sees_layers);
        steps.keep(s, passes);
        passed[s] = to_bits(passes);
    }
}

/// A `Tally` in memory, to read a lane at a time.
template <int N>
struct StoredTally {
    SIGHTLANE_INLINE explicit StoredTally(Tally<N> tally) {
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < N; ++c)
            store(value[c], tally.value[c]);
        store(number, tally.number);
    }

    SIGHTLANE_INLINE Tally<N> in_every_lane(std::size_t k) const {
        return {each<N>([&](int c) { return Float(value[c][k]); }), number[k]};
    }

    float value[static_cast<std::size_t>(N)][lane_count];
    std::uint32_t number[lane_count];
};

template <int D, class Fold>
SIGHTLANE_INLINE void write_totals(const PairCall& call, Tally<Fold::width> total,
                                   const std::uint32_t* observers, std::size_t count) {
    const StoredTally<Fold::result_width> result({Fold::result(call, total), total.number});
    SIGHTLANE_UNROLL(16)
    for (std::size_t k = 0; k < count; ++k) {
        for (int c = 0; c < Fold::result_width; ++c)
            call.outputs[c][observers[k]] = result.value[c][k];
        if constexpr (Fold::gives_index)
            call.indices[observers[k]] = result.number[k];
    }
    if constexpr (Fold::gives_index) {
        const std::uint32_t close = to_bits(is_close_behind(total.value[1], total.value[0]));
        if (SIGHTLANE_RARELY(close != 0))
            for (std::size_t k = 0; k < count; ++k)
                if ((close >> k & 1) != 0 && (k == 0 || observers[k] != observers[k - 1]))
                    rank_in_double<D>(call, observers[k]);
    }
}

template <int D, class Fold>
SIGHTLANE_LOOP void fold_together(const PairCall& call, const std::uint32_t* observers,
                                  const RowGroup& rows) {
    Filter<D, Fold::needs_offset> filter(call, call.tests, observers);
    Fold fold(call, observers);
    Tally<Fold::width> total = Fold::nothing();
    InterleavedRows steps;
    std::uint32_t passed[InterleavedRows::max_steps];
    for (std::uint32_t from = 0; from < rows.longest; from += InterleavedRows::max_steps) {
        const std::uint32_t count = lesser(rows.longest - from, InterleavedRows::max_steps);
        steps.read(call.targets, rows, from, count);
        if (Fold::needs_order && !call.sorted)
            steps.sort(rows);
        Int left = load(rows.count) - from;
        const auto add = [&](std::uint32_t s, Bool live) {
            total = Fold::add(total, fold.term(filter.within_range(steps.step(s), live)));
        };
        if (call.tests.layers) {
            test_layers(call, observers, left, count, steps, passed);
            for (std::uint32_t s = 0; s < count; ++s)
                add(s, from_bits(passed[s]));
        } else {
            for (std::uint32_t s = 0; s < count; ++s, left = left - 1U)
                add(s, less_signed(0U, left));
        }
    }
    write_totals<D, Fold>(call, total, observers, lane_count);
}

template <int D, class Fold>
SIGHTLANE_LOOP void fold_alone(const PairCall& call, std::uint32_t observer) {
    using Total = Tally<Fold::width>;
    Filter<D, Fold::needs_offset> filter(call, call.tests, OneIndex{observer});
    Fold fold(call, OneIndex{observer});
    Total total = Fold::nothing(), in_any_order = Fold::nothing();
    const auto add_each_lane = [&](Total lanes) {
        const StoredTally<Fold::width> stored(lanes);
        SIGHTLANE_UNROLL(16)
        for (std::size_t k = 0; k < lane_count; ++k)
            total = Fold::add(total, stored.in_every_lane(k));
    };
    RowPieces pieces(call, call.rows[observer], Fold::needs_order && !call.sorted);
    const std::uint32_t* targets = nullptr;
    while (const std::uint32_t count = pieces.next(targets))
        for (std::uint32_t i = 0; i < count; i += vector_size) {
            std::uint32_t lanes[lane_count];
            store(lanes, load_up_to(targets + i, count - i));
            Total terms = fold.term(filter.pairs(lanes, less_signed(lane_indices(), count - i)));
            if constexpr (Fold::needs_order)
                add_each_lane(terms);
            else
                in_any_order = Fold::add(in_any_order, terms);
        }
    if constexpr (!Fold::needs_order)
        add_each_lane(in_any_order);
    write_totals<D, Fold>(call, total, &observer, 1);
}

/// One fold, with its type erased.
struct FoldLoops {
    void (*together)(const PairCall& call, const std::uint32_t* observers, const RowGroup& rows);
    void (*alone)(const PairCall& call, std::uint32_t observer);
    bool must_sort;
    float empty_value; ///< The result of a row with no pairs, whose index is `no_index`.
};

SIGHTLANE_INLINE void write_empty_rows(const PairCall& call, float value, std::uint32_t first,
                                       std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; i += vector_size) {
        for (float* const output : call.outputs)
            if (output != nullptr)
                store_first(output + first + i, Float(value), lesser(count - i, vector_size));
        if (call.indices != nullptr)
            store_up_to(call.indices + first + i, Int(0xffffffffU), count - i);
    }
}

SIGHTLANE_LOOP void fold_block(const PairCall& call, const FoldLoops& loops, std::uint32_t first,
                               std::uint32_t count) {
    std::uint32_t lengths[RowsByLength::capacity] = {};
    for (std::uint32_t i = 0; i < count; ++i)
        lengths[i] = length_in_call(call, first + i);
    const RowsByLength order(lengths, count);
    if (order.size() != count)
        write_empty_rows(call, loops.empty_value, first, count);
    for (std::uint32_t i = 0; i < order.size();) {
        const std::uint32_t length = lengths[order[i]];
        const std::uint32_t peer = i + vector_size / 2;
        const bool has_peers = peer < order.size() && lengths[order[peer]] >= length / 2;
        if (loops.must_sort ? length >= InterleavedRows::max_steps : length > vector_size && !has_peers) {
            loops.alone(call, first + order[i++]);
            continue;
        }
        std::uint32_t observers[lane_count];
        for (std::uint32_t& observer : observers)
            observer = first + order[i++];
        for (std::uint32_t k = 0; k < vector_size; ++k)
            prefetch_row(call, call.rows[first + order[i + k]]);
        RowGroup rows;
        SIGHTLANE_UNROLL(16)
        for (std::size_t k = 0; k < lane_count; ++k)
            rows.set(k, call.rows[observers[k]]);
        loops.together(call, observers, rows);
    }
}

template <int D, class Fold>
void fold_rows(const PairCall& call, std::uint32_t first, std::uint32_t end) {
    const FoldLoops loops{fold_together<D, Fold>, fold_alone<D, Fold>, Fold::needs_order && !call.sorted,
                          Fold::empty_value};
    for (; first < end; first += RowsByLength::capacity)
        fold_block(call, loops, first, lesser(end - first, RowsByLength::capacity));
}

/// If every pair counts, none need be read.
template <int D>
void count_rows(const PairCall& call, std::uint32_t first, std::uint32_t end) {
    if (call.tests.layers || call.tests.range)
        return fold_rows<D, CountFold<D>>(call, first, end);
    for (std::uint32_t i = first; i < end; ++i)
        call.outputs[0][i] = static_cast<float>(static_cast<std::int32_t>(length_in_call(call, i)));
}

} // namespace
} // namespace sightlane::kernels
