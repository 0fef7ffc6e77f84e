// Finds every observer's targets, once the index is built. An observer goes through these steps, in a block
// with up to 63 others:
//
//   1. `ConeTest::load` copies its inputs into the block, and prepares its cone.
//   2. `GridCandidates` or `search_tree` queues probes: the runs of slots in which it could see a target.
//   3. `ConeTest::flush` tests the queue, which leaves the hits.
//   4. The collector, `AllPairs` or `Nearest`, has `RayCaster` ask the walls about them, and writes what it
//      keeps to `Findings` as the observer's row.
//
// When nothing can fail any more, `Findings::write` copies the rows to the pair list.
//
// The first pass takes every observer through the grid, but puts off the heavy ones: those whose box holds
// many candidates, or whose nearest lie beyond the search radius. The second takes them through the grid
// after all, or through a tree if that repays its building. Every choice follows from the inputs alone, and
// none from the threads, so the order within a row does too.
#pragma once

#include "src/search/workspaces.hpp"

namespace sightlane::search {

class Search {
public:
    explicit Search(const Allocator& allocator) noexcept
        : workspaces_(allocator), heavy_(allocator), tree_(allocator), levels_(allocator) {}

    /// Stops early once the findings are over their limit. False if memory ran out.
    [[nodiscard]] bool run(const Request& request, const Index& index, Findings& findings) noexcept;

private:
    class Run;

    Workspaces workspaces_;
    Storage<std::uint32_t> heavy_; ///< The places of the heavy observers.
    TargetTree tree_;
    Storage<kernels::TreeWalk::Level> levels_; ///< The stacks of each task's walks.
};

} // namespace sightlane::search
