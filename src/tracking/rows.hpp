// Makes the next frame's pairs from the former frame's and the search's result. Most rows have not changed,
// so pairs are carried over in long runs, and only the new ones are sorted.
#pragma once

#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// Pairs that stay in view, and follow one another in both frames.
struct Run {
    std::uint32_t former, next, count;
};

class RowMatcher {
public:
    RowMatcher(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Fills in the next frame's pairs, each with its former state, and `losses` with the rising former slots
    /// of the seen pairs that are gone. False if memory runs out.
    [[nodiscard]] bool run(const Update& update, const pairs::PairList& in_view, std::size_t pair_count,
                           Indices& losses) noexcept;

    [[nodiscard]] std::span<const Run> runs() const noexcept { return runs_.view(); }

private:
    [[nodiscard]] bool rename(const Update& update) noexcept;
    [[nodiscard]] bool match_row(const Update& update, const pairs::PairList& in_view,
                                 std::uint32_t agent) noexcept;
    void merge(const Update& update, Slots former, std::uint32_t kept_stamp) noexcept;
    void keep(std::uint32_t former, std::uint32_t count) noexcept;
    void copy_runs(const Update& update) const noexcept;
    [[nodiscard]] bool find_losses(const Frame& former, Indices& losses) const noexcept;

    Allocator allocator_;
    List<Run> runs_{allocator_};
    decltype(kernels::TrackingKernels::holds_all) holds_all_ = nullptr;
    std::uint32_t filled_ = 0;
    /// The former pairs by their next indices. One that cannot go on has the target after the last.
    const std::uint32_t *observer_ = nullptr, *target_ = nullptr;
    Indices renamed_observer_{allocator_}, renamed_target_{allocator_};
    Indices stamps_{allocator_}; ///< By target.
    List<std::uint64_t> keys_{
        allocator_}; ///< A row's new pairs: the target's rank, then the observer's index.
};

} // namespace sightlane::tracking
