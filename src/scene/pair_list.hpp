// Who sees whom: a row of target indices for each observer.
#pragma once

#include "kernels/scene/sort_table.hpp"
#include "src/core/memory.hpp"

#include <sightlane/pair_view.hpp>
#include <sightlane/tasks.hpp>

#include <optional>
#include <span>

namespace sightlane::scene {

using Row = kernels::PairRow;

/// A size that was worked out in 64 bits, or else one that no allocation can have.
inline std::size_t size_or_most(std::uint64_t size) noexcept {
    constexpr std::uint64_t most = ~std::size_t{0} / 2;
    return static_cast<std::size_t>(size < most ? size : most);
}

/// Room for a count that wavers from frame to frame. Small ones waver by more than a tenth.
inline std::size_t with_slack(std::size_t count) noexcept {
    return size_or_most(std::uint64_t{count} + count / 10 + 256);
}

class PairList {
public:
    explicit PairList(const Allocator& allocator) noexcept
        : allocator_(allocator), rows_(allocator), targets_(allocator), filled_(allocator),
          inverse_starts_(allocator), inverse_(allocator) {}

    [[nodiscard]] std::size_t observer_count() const noexcept { return observer_count_; }
    [[nodiscard]] std::size_t target_count() const noexcept { return target_count_; }
    [[nodiscard]] std::size_t pair_count() const noexcept { return pair_count_; }

    [[nodiscard]] Row* rows() noexcept { return rows_.data(); }
    [[nodiscard]] const Row* rows() const noexcept { return rows_.data(); }

    /// Target indices, with no gaps. Rows lie in the order that tasks finished them. If there are any, there
    /// is room for `kernels::max_lanes` more. Not even an empty row starts past their end.
    [[nodiscard]] std::uint32_t* targets() noexcept { return targets_.data(); }
    [[nodiscard]] const std::uint32_t* targets() const noexcept { return targets_.data(); }

    [[nodiscard]] std::span<const std::uint32_t> targets_of(std::size_t observer) const noexcept {
        assert(observer < observer_count_);
        return {targets_.data() + rows_[observer].first, rows_[observer].count};
    }

    /// False if memory ran out.
    [[nodiscard]] bool observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept;

    /// Leaves `rows()` and `targets()` for the caller to fill. If memory runs out, nothing changes.
    [[nodiscard]] bool resize(std::size_t observer_count, std::size_t target_count,
                              std::size_t pair_count) noexcept;

    /// `resize` for a caller that may fill few rows: it empties them all, and the caller lists those that it
    /// fills with `list_filled`. The next call then has only those to empty.
    [[nodiscard]] bool resize_empty(std::size_t observer_count, std::size_t target_count,
                                    std::size_t pair_count) noexcept;

    /// Returns where to write `count` more observers, each of which is listed once.
    [[nodiscard]] std::uint32_t* list_filled(std::size_t count) noexcept {
        assert(lists_filled_ && filled_count_ + count <= observer_count_);
        return filled_.data() + std::exchange(filled_count_, filled_count_ + count);
    }

    /// After `resize_empty`, the observers whose rows may hold pairs.
    [[nodiscard]] std::optional<std::span<const std::uint32_t>> filled() const noexcept {
        return lists_filled_ ? std::optional(std::span<const std::uint32_t>(filled_.data(), filled_count_))
                             : std::nullopt;
    }

    /// If memory runs out, nothing changes.
    [[nodiscard]] bool assign(const PairList& other) noexcept;

    /// For a caller that has written fewer pairs than it made room for.
    void keep_first(std::size_t pair_count) noexcept { pair_count_ = pair_count; }

    /// Puts each row in rising order.
    void sort_rows(const Executor& executor) noexcept;

    /// For a caller that has filled each row in rising order.
    void mark_sorted() noexcept { sorted_ = true; }

    /// Whether one of those two was called since `resize`. The sums then need not sort.
    [[nodiscard]] bool sorted() const noexcept { return sorted_; }

private:
    bool invert() noexcept;

    Allocator allocator_;
    Storage<Row> rows_;
    Storage<std::uint32_t> targets_, filled_, inverse_starts_, inverse_;
    std::size_t observer_count_ = 0, target_count_ = 0, pair_count_ = 0, filled_count_ = 0;
    bool inverted_ = false, sorted_ = false, lists_filled_ = false;
};

} // namespace sightlane::scene

namespace sightlane::detail {

/// A null list has no observers and no targets.
struct PairViewAccess {
    static PairView view(const scene::PairList* list) noexcept {
        PairView view;
        view.list_ = list;
        return view;
    }

    static const scene::PairList* list(PairView view) noexcept {
        return static_cast<const scene::PairList*>(view.list_);
    }
};

} // namespace sightlane::detail
