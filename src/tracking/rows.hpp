// Lists the next frame's rows, and finds each one's pairs in the former frame and in the search's result.
//
// Where most observers have nothing in view, as guards around one player, only those with a pair in either
// frame get a row, and the rest cost nothing in any later step.
#pragma once

#include "src/tracking/renaming.hpp"

namespace sightlane::tracking {

class Rows {
public:
    Rows(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Fills the next frame's lists that go by row. Its `seen_count` is that of the former frame so far.
    /// False if memory runs out.
    [[nodiscard]] bool list(const Draft& draft, const scene::PairList& in_view,
                            const Renaming& renaming) noexcept;

    /// It may be more than `row_start` can hold.
    [[nodiscard]] std::uint64_t pair_count() const noexcept { return pair_count_; }
    [[nodiscard]] std::uint32_t longest() const noexcept { return longest_; }

    /// These rise with the row. The pairs between two are those of agents that have despawned.
    [[nodiscard]] PairRange former_pairs(std::uint32_t row) const noexcept {
        return {former_first[row], former_end[row]};
    }

    /// By row, and padded as `kernels::RowSources` asks.
    const std::uint32_t *former_first = nullptr, *former_end = nullptr, *found_first = nullptr;

private:
    [[nodiscard]] bool choose(const Draft& draft, const scene::PairList& in_view) noexcept;
    [[nodiscard]] bool line_up_with_former(const Draft& draft) noexcept;
    [[nodiscard]] bool measure(const Draft& draft, const scene::PairList& in_view,
                               const Renaming& renaming) noexcept;

    Allocator allocator_;
    std::uint64_t pair_count_ = 0;
    std::uint32_t longest_ = 0;
    List<std::uint64_t> chosen_{allocator_}; ///< A bit for each next agent.
    Indices former_first_{allocator_}, former_end_{allocator_}, found_first_{allocator_};
};

} // namespace sightlane::tracking
