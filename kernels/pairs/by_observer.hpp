// The loop of the calls that give a result for each observer. Each lane folds a row of its own, so floats are
// added in the row's order at any width. A row with no others of its length is taken alone, along the lanes.
#pragma once

#include "kernels/pairs/folds.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `take(targets, count)` with the pieces of a row in rising order. It needs no memory that grows with
/// the row: each pass sets a bit for the targets in one window of indices.
template <class Take>
SIGHTLANE_INLINE void in_rising_order(const std::uint32_t* row, std::uint32_t count, Take take) {
    constexpr std::uint32_t window_words = 512;
    constexpr std::uint32_t none = 0xffffffffU;
    constexpr std::uint32_t piece_size = 256;
    std::uint64_t words[window_words + 1] = {}; // The last takes the targets outside the window.
    std::uint32_t piece[piece_size + 64];
    for (std::uint32_t start = 0, next = none; start != none; start = next, next = none) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t place = row[i] - start;
            words[lesser(place / 64, window_words)] |= std::uint64_t{1} << place % 64;
            next = lesser(next, row[i] >= start + 64 * window_words ? row[i] : none);
        }
        std::uint32_t size = 0;
        for (std::uint32_t word = 0; word < window_words; ++word) {
            for (; words[word] != 0; words[word] &= words[word] - 1)
                piece[size++] = start + 64 * word + lowest_word_bit(words[word]);
            if (size >= piece_size || word + 1 == window_words) {
                take(piece, size);
                size = 0;
            }
        }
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
class RowFolder {
    using Total = Tally<Fold::width>;

public:
    SIGHTLANE_INLINE RowFolder(const PairCall& call, PairTests tests)
        : call_(call), tests_(tests), must_sort_(Fold::needs_order && !call.sorted) {}

    SIGHTLANE_INLINE void fold_block(std::uint32_t first, std::uint32_t count) const {
        std::uint32_t lengths[RowsByLength::capacity] = {};
        for (std::uint32_t i = 0; i < count; ++i)
            lengths[i] = length_in_call(call_, first + i);
        const RowsByLength order(lengths, count);
        if (order.size() != count)
            write_nothing(first, count);
        for (std::uint32_t i = 0; i < order.size();) {
            const std::uint32_t length = lengths[order[i]];
            const std::uint32_t peer = i + vector_size / 2;
            const bool has_peers = peer < order.size() && lengths[order[peer]] >= length / 2;
            if (must_sort_ ? length >= Tile::max_steps : length > vector_size && !has_peers) {
                fold_alone(first + order[i++]);
                continue;
            }
            std::uint32_t observers[lane_count];
            for (std::uint32_t& observer : observers)
                observer = first + order[i++];
            for (std::uint32_t k = 0; k < vector_size; ++k)
                prefetch_row(call_, call_.rows[first + order[i + k]]);
            fold_together(observers);
        }
    }

private:
    SIGHTLANE_LOOP void fold_together(const std::uint32_t* observers) const {
        RowGroup rows;
        SIGHTLANE_UNROLL(16)
        for (std::size_t k = 0; k < lane_count; ++k)
            rows.set(k, call_.rows[observers[k]]);
        Filter<D, Fold::needs_offset> filter(call_, tests_, observers);
        Fold fold(call_, observers);
        Total total = Fold::nothing();
        Tile tile;
        for (std::uint32_t from = 0; from < rows.longest; from += Tile::max_steps) {
            const std::uint32_t steps = lesser(rows.longest - from, Tile::max_steps);
            tile.read(call_.targets, rows, from, steps);
            if (must_sort_)
                tile.sort(rows);
            Int left = load(rows.count) - from;
            if (!tests_.layers) {
                for (std::uint32_t s = 0; s < steps; ++s, left = left - 1U)
                    total =
                        Fold::add(total, fold.term(filter.within_range(tile.step(s), less_signed(0U, left))));
                continue;
            }
            // Cache misses set the pace, so a pair that fails by its layers reads the rest of target 0.
            std::uint32_t passed[Tile::max_steps];
            for (std::uint32_t s = 0; s < steps; ++s, left = left - 1U) {
                const Bool passes = filter.on_layers(tile.step(s), less_signed(0U, left));
                tile.keep(s, passes);
                passed[s] = to_bits(passes);
            }
            for (std::uint32_t s = 0; s < steps; ++s)
                total = Fold::add(total, fold.term(filter.within_range(tile.step(s), from_bits(passed[s]))));
        }
        write(total, observers, lane_count);
    }

    SIGHTLANE_LOOP void fold_alone(std::uint32_t observer) const {
        Filter<D, Fold::needs_offset> filter(call_, tests_, OneIndex{observer});
        Fold fold(call_, OneIndex{observer});
        Total total = Fold::nothing();
        const auto add_each_lane = [&](Total lanes) {
            const StoredTally<Fold::width> stored(lanes);
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < lane_count; ++k)
                total = Fold::add(total, stored.in_every_lane(k));
        };
        const auto take = [&](const std::uint32_t* targets, std::uint32_t count) {
            Total in_any_order = Fold::nothing();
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
        };
        const PairRow row = call_.rows[observer];
        if (Fold::needs_order && must_sort_)
            in_rising_order(call_.targets + row.first, row.count, take);
        else
            take(call_.targets + row.first, row.count);
        write(total, &observer, 1);
    }

    SIGHTLANE_INLINE void write(Total total, const std::uint32_t* observers, std::size_t count) const {
        const StoredTally<Fold::width> result({Fold::result(call_, total), total.number});
        SIGHTLANE_UNROLL(16)
        for (std::size_t k = 0; k < count; ++k) {
            for (int c = 0; c < Fold::width; ++c)
                call_.outputs[c][observers[k]] = result.value[c][k];
            if constexpr (Fold::gives_index)
                call_.indices[observers[k]] = result.number[k];
        }
    }

    SIGHTLANE_INLINE void write_nothing(std::uint32_t first, std::uint32_t count) const {
        Total nothing = Fold::nothing();
        for (std::uint32_t i = 0; i < count; i += vector_size) {
            for (int c = 0; c < Fold::width; ++c)
                store_first(call_.outputs[c] + first + i, nothing.value[c], lesser(count - i, vector_size));
            if constexpr (Fold::gives_index)
                store_up_to(call_.indices + first + i, nothing.number, count - i);
        }
    }

    const PairCall& call_;
    PairTests tests_;
    bool must_sort_;
};

template <int D, class Fold>
void fold_rows(const PairCall& call) {
    const RowFolder<D, Fold> folder(call, PairTests(call));
    for (std::uint32_t first = 0; first < call.observer_count; first += RowsByLength::capacity)
        folder.fold_block(first, lesser(call.observer_count - first, RowsByLength::capacity));
}

/// If every pair counts, none need be read.
template <int D>
void count_rows(const PairCall& call) {
    if (const PairTests tests(call); tests.layers || tests.range)
        return fold_rows<D, CountFold<D>>(call);
    for (std::uint32_t i = 0; i < call.observer_count; ++i)
        call.outputs[0][i] = static_cast<float>(static_cast<std::int32_t>(length_in_call(call, i)));
}

} // namespace
} // namespace sightlane::kernels
