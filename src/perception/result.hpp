// The pairs of one update.
#pragma once

#include "src/memory.hpp"

#include <atomic>
#include <cstdint>

namespace sightlane::perception {

/// One observer's stretch of the pairs.
struct Row {
    std::uint32_t first, count;
};

struct Result {
    explicit Result(const Allocator& allocator) noexcept : rows(allocator), pairs(allocator) {}

    Storage<Row> rows;
    /// Target indices, with no gaps. Rows lie in the order that tasks finished them.
    Storage<std::uint32_t> pairs;
    std::size_t observer_count = 0, target_count = 0, pair_count = 0;
};

/// Hands out a result's room to tasks. Once that is used up they go on counting, so that the caller learns
/// how much to allocate, or that it would be too much, before any of it is allocated.
class Output {
public:
    Output(Result& result, std::size_t max_pairs) noexcept : result_(result), max_pairs_(max_pairs) {}

    [[nodiscard]] Row* rows() const noexcept { return result_.rows.data(); }
    [[nodiscard]] std::uint64_t total() const noexcept { return total_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool over_limit() const noexcept { return total() > max_pairs_; }

    /// Room for `count` pairs, or null; `first` gets its place.
    std::uint32_t* claim(std::uint32_t count, std::uint32_t& first) noexcept {
        const std::uint64_t before = total_.fetch_add(count, std::memory_order_relaxed);
        first = static_cast<std::uint32_t>(before);
        return count != 0 && before + count <= result_.pairs.capacity() ? result_.pairs.data() + before
                                                                        : nullptr;
    }

private:
    Result& result_;
    std::size_t max_pairs_;
    std::atomic<std::uint64_t> total_{0};
};

} // namespace sightlane::perception
