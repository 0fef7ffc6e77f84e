// Compares the search's result with the former frame's pairs, row by row. Only the new pairs are sorted.
#pragma once

#include "src/tracking/edits.hpp"
#include "src/tracking/rows.hpp"

namespace sightlane::tracking {

class Matcher {
public:
    Matcher(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Lists the edits, and writes the targets and cones of the next frame's new pairs. False if memory runs
    /// out.
    [[nodiscard]] bool match(const Draft& draft, const scene::PairList& in_view, const Renaming& renaming,
                             const Rows& rows) noexcept;

    [[nodiscard]] const Edits& edits() const noexcept { return edits_; }

private:
    Allocator allocator_;
    Edits edits_{allocator_};
    Indices cursors_{allocator_};          ///< For each task, one for each target.
    List<std::uint64_t> keys_{allocator_}; ///< For each task, room for a row's new pairs.
};

} // namespace sightlane::tracking
