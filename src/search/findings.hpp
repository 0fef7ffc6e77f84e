// What a search has found, kept apart so that the last good result stands until the new one is certain.
//
// It is a list of entries, in the order in which tasks claim room for them. An entry is a slot and 16 bits,
// one for each target from that slot on. So a probe goes in as it is, which in a crowd takes a tenth of the
// room and the time that a second copy of its pairs would, and a lone target is an entry with one bit.
//
// Once the room is used up, tasks go on counting. So the caller learns how much to allocate, or that it
// would be too much, before any of it is allocated.
#pragma once

#include "src/scene/pair_list.hpp"
#include "src/search/index.hpp"
#include "src/search/ray_budget.hpp"

#include <atomic>

namespace sightlane::search {

using scene::Row;

class Findings {
public:
    struct Claim {
        std::uint32_t* slots; ///< Null if there is no room.
        std::uint16_t* seen;
        std::uint32_t first_pair;
    };

    explicit Findings(const Allocator& allocator) noexcept
        : rows_(allocator), slots_(allocator), seen_(allocator), marks_(allocator) {}

    /// Both are false if memory ran out.
    [[nodiscard]] bool prepare(const Request& request, const Query& query) noexcept;
    [[nodiscard]] bool grow_and_clear() noexcept;

    /// Any task may call these two. The second is false, for good, once a limit of the query is passed.
    Claim claim(std::uint32_t entries, std::uint32_t pairs) noexcept;
    bool count_rays(std::uint64_t rays) noexcept { return rays_.take(rays) && !over_limit(); }
    [[nodiscard]] RayBudget& rays() noexcept { return rays_; }

    /// The slots claimed from now on are the tree's, not the grid's.
    void switch_to_tree(const std::uint32_t* index) noexcept;

    /// By place, in the index's order of observers.
    [[nodiscard]] Row* rows() noexcept { return rows_.data(); }
    [[nodiscard]] bool over_limit() const noexcept {
        return too_many_pairs_.load(std::memory_order_relaxed) || rays_.exceeded();
    }
    [[nodiscard]] bool all_kept() const noexcept { return total().entries <= capacity_; }
    [[nodiscard]] std::size_t pair_count() const noexcept { return total().pairs; }

    /// Fills a result that has been resized for them.
    void write(const Request& request, const Index& index, scene::PairList& result) const noexcept;

private:
    struct Tally {
        std::uint32_t entries, pairs;
    };

    /// Mark i is the start of the claim that holds entry `i * mark_spacing`: where a task may start writing
    /// pairs.
    static constexpr std::size_t mark_spacing = 2048;

    /// Entries and pairs are counted in one word, so that both are claimed in the same order.
    static Tally unpack(std::uint64_t word) noexcept {
        return {static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(word >> 32)};
    }
    [[nodiscard]] Tally total() const noexcept { return unpack(total_.load(std::memory_order_relaxed)); }

    void clear() noexcept;

    Storage<Row> rows_;
    Storage<std::uint32_t> slots_;
    Storage<std::uint16_t> seen_;
    Storage<Tally> marks_;
    std::size_t capacity_ = 0;
    const std::uint32_t* tree_index_ = nullptr;
    Tally tree_start_{};
    std::uint64_t max_pairs_ = 0, max_rays_ = 0;
    std::atomic<bool> too_many_pairs_{false};
    alignas(64) std::atomic<std::uint64_t> total_{0};
    RayBudget rays_;
};

} // namespace sightlane::search
