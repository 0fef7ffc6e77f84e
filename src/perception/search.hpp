// Finds every observer's targets: candidates, cone test, occluders, collector.
//
// The first pass takes every observer through the grid, but puts off the heavy ones: those whose box holds
// many candidates, or whose nearest lie beyond the search radius. The second takes them through the grid
// after all, or through a tree if that repays its building. Every choice follows from the inputs alone, so
// the order of the pairs does too.
#pragma once

#include "src/perception/candidates.hpp"
#include "src/perception/wall_filter.hpp"

namespace sightlane::perception {

class Search {
public:
    explicit Search(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Stops early once the findings are over their limit. False if memory ran out.
    [[nodiscard]] bool run(const Request& request, const Index& index, Findings& findings) noexcept;

private:
    /// One task's.
    struct Workspace {
        ConeTest::Scratch test;
        GridCandidates::Scratch grid;
    };

    class Run;

    Allocator allocator_;
    Storage<Workspace> workspaces_{allocator_};
    Storage<WallFilter::Scratch> walls_{allocator_};
    Storage<std::uint32_t> unpacked_{allocator_};
    Storage<kernels::Neighbour> neighbours_{allocator_};
    Storage<std::uint32_t> long_slots_{allocator_};
    Storage<std::uint16_t> long_seen_{allocator_};
    Storage<std::uint32_t> heavy_{allocator_}; ///< Places in the index's order of observers.
    Storage<kernels::TreeWalk::Level> levels_{allocator_};
    TargetTree tree_{allocator_};
};

} // namespace sightlane::perception
