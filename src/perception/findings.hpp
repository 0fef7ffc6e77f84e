// What a search has found, kept apart so that the last good result stands until the new one is certain. An
// entry is a probe that hit, as a first slot and 16 bits, which takes less room than a second copy of the
// pairs would. Where hits have been unpacked already, it is a target's index.
#pragma once

#include "src/pairs/pair_list.hpp"
#include "src/perception/index.hpp"

#include <atomic>

namespace sightlane::perception {

using pairs::Row;

class Findings {
public:
    /// Room for some entries. The pointers are null once the room is used up: tasks go on counting, so that
    /// the caller learns how much to allocate, or that it would be too much, before any of it is allocated.
    struct Claim {
        std::uint32_t* slots; ///< Or the targets' indices.
        std::uint16_t* seen;  ///< Unused for indices.
        std::uint32_t first_pair;
    };

    explicit Findings(const Allocator& allocator) noexcept
        : rows_(allocator), slots_(allocator), seen_(allocator), marks_(allocator) {}

    /// Both are false if memory ran out.
    [[nodiscard]] bool prepare(const Request& request, const Query& query) noexcept;
    [[nodiscard]] bool grow_and_clear() noexcept;

    /// Any task may call it.
    Claim claim(std::uint32_t entries, std::uint32_t pairs) noexcept;

    /// Any task may call it. False, for good, once there are more than the query allows.
    bool count_rays(std::uint64_t rays) noexcept;
    [[nodiscard]] std::uint64_t rays_left() const noexcept {
        return max_rays_ - rays_.load(std::memory_order_relaxed);
    }

    /// The slots claimed from now on are the tree's, not the grid's.
    void switch_to_tree(const std::uint32_t* index) noexcept;

    /// In the index's order of observers.
    [[nodiscard]] Row* rows() noexcept { return rows_.data(); }
    [[nodiscard]] bool over_limit() const noexcept { return over_limit_.load(std::memory_order_relaxed); }
    [[nodiscard]] bool all_kept() const noexcept { return total().entries <= capacity_; }
    [[nodiscard]] std::size_t pair_count() const noexcept { return total().pairs; }

    /// Fills a result that has been resized for them.
    void write(const Request& request, const Index& index, pairs::PairList& result) const noexcept;

private:
    struct Place {
        std::uint32_t entries, pairs;
    };

    /// Mark i is the start of the claim that holds entry `i * mark_spacing`: where a task may start writing
    /// pairs.
    static constexpr std::size_t mark_spacing = 2048;

    /// Entries and pairs are counted in one word, so that both are claimed in the same order.
    static Place unpack(std::uint64_t word) noexcept {
        return {static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(word >> 32)};
    }
    [[nodiscard]] Place total() const noexcept { return unpack(total_.load(std::memory_order_relaxed)); }

    void clear() noexcept;

    Storage<Row> rows_;
    Storage<std::uint32_t> slots_;
    Storage<std::uint16_t> seen_;
    Storage<Place> marks_;
    std::size_t capacity_ = 0;
    bool packed_ = true;
    const std::uint32_t* tree_index_ = nullptr;
    Place tree_start_{};
    std::uint64_t max_pairs_ = 0, max_rays_ = 0;
    std::atomic<bool> over_limit_{false};
    alignas(64) std::atomic<std::uint64_t> total_{0};
    std::atomic<std::uint64_t> rays_{0};
};

} // namespace sightlane::perception
