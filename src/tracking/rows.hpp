// Compares the search's result with the former frame's pairs, row by row. Only the new pairs are sorted.
#pragma once

#include "src/tracking/edits.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

class RowMatcher {
public:
    RowMatcher(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Sizes the next frame's pairs, fills in its rows and the targets and cones of its new pairs, and lists
    /// the edits. False if memory runs out.
    [[nodiscard]] bool run(const Update& update, const pairs::PairList& in_view,
                           std::size_t pair_count) noexcept;

    [[nodiscard]] const Edits& edits() const noexcept { return edits_; }
    void release_arrivals() noexcept { edits_.arrivals.release(); }

private:
    [[nodiscard]] bool rename(const Update& update) noexcept;
    [[nodiscard]] bool make_room(std::size_t departures, std::size_t arrivals) noexcept;
    [[nodiscard]] bool depart(Slots slots) noexcept;
    [[nodiscard]] bool find_rows(const Update& update, const pairs::PairList& in_view,
                                 kernels::RowSources& rows) noexcept;
    [[nodiscard]] bool match_plain_rows(const kernels::RowSources& rows, std::uint32_t length,
                                        std::uint32_t& agent, std::uint32_t end) noexcept;
    [[nodiscard]] bool match_any_row(const Update& update, const pairs::PairList& in_view,
                                     std::uint32_t agent, Slots former, Slots next) noexcept;
    void place_arrivals(const Update& update, Slots former, const std::uint32_t* departure,
                        std::uint32_t slot) noexcept;

    Allocator allocator_;
    Edits edits_{allocator_};
    /// A former pair that cannot go on has the target after the last.
    Indices renamed_targets_{allocator_}, renamed_cones_{allocator_};
    Indices found_first_{allocator_}, former_first_{allocator_}, former_end_{allocator_}; ///< By next agent.
    Indices marks_{allocator_};            ///< By target: a bit for each cone that has it in view.
    List<std::uint64_t> keys_{allocator_}; ///< A row's new pairs: the target's rank, then the cone.
};

} // namespace sightlane::tracking
