// What a search has found, as probes: a first slot and 16 bits. That takes less room than a second copy of
// the pairs would, and lets the last good result stand until the new one is certain.
#pragma once

#include "src/pairs/pair_list.hpp"
#include "src/perception/index.hpp"

#include <atomic>

namespace sightlane::perception {

using pairs::Row;

class Findings {
public:
    /// Room for some probes. The pointers are null once the room is used up: tasks go on counting, so that
    /// the caller learns how much to allocate, or that it would be too much, before any of it is allocated.
    struct Claim {
        std::uint32_t* slots;
        std::uint16_t* seen;
        std::uint32_t first_pair;
    };

    explicit Findings(const Allocator& allocator) noexcept
        : rows_(allocator), slots_(allocator), seen_(allocator), marks_(allocator) {}

    /// Both are false if memory ran out.
    [[nodiscard]] bool prepare(std::size_t observer_count, std::size_t max_pairs) noexcept;
    [[nodiscard]] bool grow_and_clear() noexcept;

    /// Any task may call it.
    Claim claim(std::uint32_t probes, std::uint32_t pairs) noexcept;

    /// In the index's order of observers.
    [[nodiscard]] Row* rows() noexcept { return rows_.data(); }
    [[nodiscard]] bool over_limit() const noexcept { return over_limit_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool all_kept() const noexcept { return total().probes <= capacity_; }
    [[nodiscard]] std::size_t pair_count() const noexcept { return total().pairs; }

    /// Fills a result that has been resized for them.
    void write(const Request& request, const Index& index, pairs::PairList& result) const noexcept;

private:
    struct Place {
        std::uint32_t probes, pairs;
    };

    /// Mark i is the start of the claim that holds probe `i * mark_spacing`: where a task may start writing
    /// pairs.
    static constexpr std::size_t mark_spacing = 2048;

    /// Probes and pairs are counted in one word, so that both are claimed in the same order.
    static Place unpack(std::uint64_t word) noexcept {
        return {static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(word >> 32)};
    }
    [[nodiscard]] Place total() const noexcept { return unpack(total_.load(std::memory_order_relaxed)); }

    Storage<Row> rows_;
    Storage<std::uint32_t> slots_;
    Storage<std::uint16_t> seen_;
    Storage<Place> marks_;
    std::size_t capacity_ = 0;
    std::uint64_t max_pairs_ = 0;
    std::atomic<bool> over_limit_{false};
    alignas(64) std::atomic<std::uint64_t> total_{0};
};

} // namespace sightlane::perception
