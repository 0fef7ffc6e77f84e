// The two ways of finding candidates for a cone test's block of observers: the grid's boxes, and the tree.
//
// An observer's box is the cells that its cone could reach. Cells along a row of the grid are adjacent in the
// index, so each row of the box is one run of slots, which is cut into probes.
#pragma once

#include "src/search/cone_test.hpp"
#include "src/search/findings.hpp"
#include "src/search/target_tree.hpp"

namespace sightlane::search {

class GridCandidates {
public:
    struct Scratch {
        kernels::Boxes fine, coarse;
        std::uint32_t probe_counts[kernels::block_size]; ///< Of the observers that are put off.
    };

    GridCandidates(const Request& request, const Index& index, ConeTest& test, Scratch& scratch) noexcept;

    /// Searches for those that take no more than `most_probes`, many to a queue. It returns the others, which
    /// are left with empty rows. The block starts at `first_place` in the index's order.
    ObserverSet search_light(std::size_t first_place, std::size_t most_probes) noexcept;

    /// Searches for each, whatever it takes, for as long as `findings` are within their limits.
    void search_heavy(const Findings& findings) noexcept;

    /// How many probes `search_heavy` would take for them all.
    std::uint64_t count_probes() noexcept;

private:
    void find_boxes() noexcept;
    void prefetch_forwards(std::size_t first_place, std::size_t count) const noexcept;

    template <class Visit>
    void for_each_run(std::uint32_t observer, Visit visit) const noexcept;

    std::size_t queue_any_box(std::size_t start, std::uint32_t observer, std::size_t most_probes) noexcept;

    const Request& request_;
    const Index& index_;
    ConeTest& test_;
    Scratch& scratch_;
    bool has_coarse_;
    ObserverSet put_off_ = 0;
};

/// `levels` has room for the tree's depth for each observer of the collector's group.
void search_tree(const Request& request, const TargetTree& tree, ConeTest& test,
                 kernels::TreeWalk::Level* levels, const Findings& findings) noexcept;

} // namespace sightlane::search
