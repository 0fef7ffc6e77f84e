// Rows are short, so a loop along one would waste most of its lanes. Here a group of rows is transposed to
// lie side by side, one in each lane, and step s holds target s of each.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/math/squares.hpp"
#include "kernels/scene/sort_table.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t vector_size = lane_count;

/// Up to `capacity` rows, by falling length. A group takes as many steps as its longest row, so rows of about
/// one length must share it; that also lets the CPU predict where each loop ends.
class RowsByLength {
public:
    static constexpr std::uint32_t capacity = 512;

    /// Leaves out the empty rows. `counts` is padded to whole vectors.
    SIGHTLANE_NOINLINE RowsByLength(const std::uint32_t* counts, std::uint32_t count) {
        assert(count <= capacity);
        // A count's exponent and three bits after it: lengths in a class differ by less than an eighth.
        std::uint32_t classes[capacity];
        for (std::uint32_t i = 0; i < count; i += vector_size) {
            const Float length = clamp(to_float(load(counts + i)), 0.875F, 0x1p14F);
            store(classes + i, (as_bits(0x1p14F) >> 20) - (as_bits(length) >> 20));
        }
        constexpr std::uint32_t empty_class = 14 * 8 + 2;
        std::uint32_t starts[empty_class + 1] = {};
        std::uint16_t ranks[capacity];
        for (std::uint32_t i = 0; i < count; ++i)
            ranks[i] = static_cast<std::uint16_t>(starts[classes[i]]++);
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) {
            const std::uint32_t size = start;
            start = total;
            total += size;
        }
        size_ = starts[empty_class];
        for (std::uint32_t i = 0; i < count; ++i)
            order_[starts[classes[i]] + ranks[i]] = static_cast<std::uint16_t>(i);
    }

    SIGHTLANE_INLINE std::uint32_t size() const { return size_; }

    /// Past the end it repeats the last, which fills the spare lanes of a group.
    SIGHTLANE_INLINE std::uint32_t operator[](std::uint32_t i) const { return order_[lesser(i, size_ - 1)]; }

private:
    std::uint16_t order_[capacity];
    std::uint32_t size_;
};

/// A row for each lane.
struct RowGroup {
    std::uint32_t first[lane_count], count[lane_count];
    std::uint32_t longest = 0;

    SIGHTLANE_INLINE void set(std::size_t lane, PairRow row) {
        first[lane] = row.first;
        count[lane] = row.count;
        longest = greater(longest, row.count);
    }
};

class InterleavedRows {
public:
    /// A power of two, so that it is also where a class of `RowsByLength` starts.
    static constexpr std::uint32_t max_steps = 256;

    SIGHTLANE_INLINE const std::uint32_t* step(std::uint32_t s) const { return steps_[s]; }

    /// The other lanes get target 0.
    SIGHTLANE_INLINE void keep(std::uint32_t s, Bool lanes) {
        store(steps_[s], select(lanes, load(steps_[s]), 0U));
    }

    /// Takes `count` steps of the rows, from step `from` on. Past its row's end a lane holds target 0.
    SIGHTLANE_LOOP void read(const std::uint32_t* targets, const RowGroup& rows, std::uint32_t from,
                             std::uint32_t count) {
        assert(count <= max_steps);
        for (std::uint32_t s = 0; s < count; s += vector_size) {
            Int square[lane_count];
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < lane_count; ++k) {
                const std::uint32_t done = lesser(from + s, rows.count[k]);
                square[k] = load_up_to(targets + rows.first[k] + done, rows.count[k] - done);
            }
            transpose(square);
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < lane_count; ++k)
                store(steps_[s + k], square[k]);
        }
    }

    SIGHTLANE_LOOP void write(std::uint32_t* targets, const RowGroup& rows) const {
        for (std::uint32_t s = 0; s < rows.longest; s += vector_size) {
            Int square[lane_count];
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < lane_count; ++k)
                square[k] = load(steps_[s + k]);
            transpose(square);
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < lane_count; ++k) {
                const std::uint32_t done = lesser(s, rows.count[k]);
                store_up_to(targets + rows.first[k] + done, square[k], rows.count[k] - done);
            }
        }
    }

    /// Sorts each lane of whole rows with a bitonic network (Batcher, 1968). In this form every exchange puts
    /// the lesser key first, so the steps past the end need not exist.
    SIGHTLANE_LOOP void sort(const RowGroup& rows) {
        assert(rows.longest <= max_steps);
        const std::uint32_t end = (rows.longest + run - 1) / run * run;
        const Int counts = load(rows.count);
        const auto from_index = [&](std::uint32_t s) {
            return s < rows.longest
                       ? select(less_signed(s, counts), as_float(load(steps_[s]) + bias), infinity)
                       : Float(infinity);
        };
        for (std::uint32_t s = 0; s < end; s += run)
            in_run(s, from_index, sort_run);
        for (std::uint32_t size = 2 * run; size / 2 < end; size *= 2) {
            for (std::uint32_t middle = size / 2; middle < end; middle += size)
                for (std::uint32_t i = 0; i < lesser(size / 2, end - middle); ++i)
                    exchange_steps(middle - 1 - i, middle + i);
            for (std::uint32_t gap = size / 4; gap >= run; gap /= 2)
                for (std::uint32_t middle = gap; middle < end; middle += 2 * gap)
                    for (std::uint32_t s = middle; s < lesser(middle + gap, end); ++s)
                        exchange_steps(s - gap, s);
            for (std::uint32_t s = 0; s < end; s += run)
                in_run(
                    s, [&](std::uint32_t at) { return key(at); }, merge_run);
        }
        for (std::uint32_t s = 0; s < rows.longest; ++s)
            store(steps_[s], select(less_signed(s, counts), load(steps_[s]) - bias, 0U));
    }

private:
    /// As many steps as are exchanged in registers.
    static constexpr std::uint32_t run = 8;

    /// Makes an index the bits of a normal float, which sorts alike: SSE2 has no minimum of integers.
    static constexpr std::uint32_t bias = 1U << 23;

    SIGHTLANE_INLINE Float key(std::uint32_t s) const { return as_float(load(steps_[s])); }

    SIGHTLANE_INLINE static void exchange(Float& low, Float& high) {
        const Float least = min(low, high);
        high = max(low, high);
        low = least;
    }

    SIGHTLANE_INLINE void exchange_steps(std::uint32_t a, std::uint32_t b) {
        Float low = key(a);
        Float high = key(b);
        exchange(low, high);
        store(steps_[a], as_bits(low));
        store(steps_[b], as_bits(high));
    }

    /// The exchanges inside a run, each as the two digits of its steps.
    static constexpr std::uint8_t sort_run[] = {0x02, 0x13, 0x46, 0x57, 0x04, 0x15, 0x26, 0x37, 0x01, 0x23,
                                                0x45, 0x67, 0x24, 0x35, 0x14, 0x36, 0x12, 0x34, 0x56};
    static constexpr std::uint8_t merge_run[] = {0x04, 0x15, 0x26, 0x37, 0x02, 0x13,
                                                 0x46, 0x57, 0x01, 0x23, 0x45, 0x67};

    template <class KeyAt, std::size_t size>
    SIGHTLANE_INLINE void in_run(std::uint32_t first, KeyAt key_at, const std::uint8_t (&network)[size]) {
        Float keys[run];
        SIGHTLANE_UNROLL(8)
        for (std::uint32_t i = 0; i < run; ++i)
            keys[i] = key_at(first + i);
        SIGHTLANE_UNROLL(19)
        for (std::size_t i = 0; i < size; ++i)
            exchange(keys[network[i] >> 4], keys[network[i] & 15]);
        SIGHTLANE_UNROLL(8)
        for (std::uint32_t i = 0; i < run; ++i)
            store(steps_[first + i], as_bits(keys[i]));
    }

    alignas(Int) std::uint32_t steps_[max_steps][lane_count];
};

} // namespace
} // namespace sightlane::kernels
