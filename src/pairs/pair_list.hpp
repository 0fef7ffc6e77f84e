// Who sees whom: a row of target indices for each observer.
#pragma once

#include "kernels/pairs/sort_table.hpp"
#include "src/core/memory.hpp"

#include <sightlane/pair_view.hpp>
#include <sightlane/tasks.hpp>

#include <span>

namespace sightlane::pairs {

using Row = kernels::PairRow;

/// Room for a count that wavers from frame to frame. Small ones waver by more than a tenth.
inline std::size_t with_slack(std::size_t count) noexcept { return count + count / 10 + 256; }

class PairList {
public:
    explicit PairList(const Allocator& allocator) noexcept
        : allocator_(allocator), rows_(allocator), targets_(allocator), inverse_starts_(allocator),
          inverse_(allocator) {}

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

    /// For a caller that has written fewer pairs than it made room for.
    void keep_first(std::size_t pair_count) noexcept { pair_count_ = pair_count; }

    /// Puts each row in rising order.
    void sort_rows(const Executor& executor) noexcept;

    /// For a caller that filled each row in rising order.
    void mark_sorted() noexcept { sorted_ = true; }

    /// Whether one of those two was called since `resize`. The sums then need not sort.
    [[nodiscard]] bool sorted() const noexcept { return sorted_; }

private:
    bool invert() noexcept;

    Allocator allocator_;
    Storage<Row> rows_;
    Storage<std::uint32_t> targets_, inverse_starts_, inverse_;
    std::size_t observer_count_ = 0, target_count_ = 0, pair_count_ = 0;
    bool inverted_ = false, sorted_ = false;
};

} // namespace sightlane::pairs

namespace sightlane::detail {

/// A null list has no observers and no targets.
struct PairViewAccess {
    static PairView view(const pairs::PairList* list) noexcept {
        PairView view;
        view.list_ = list;
        return view;
    }

    static const pairs::PairList* list(PairView view) noexcept {
        return static_cast<const pairs::PairList*>(view.list_);
    }
};

} // namespace sightlane::detail
