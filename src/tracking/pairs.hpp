// Carries each pair's state from one frame to the next, and updates it.
#pragma once

#include "kernels/tracking/table.hpp"
#include "src/pairs/pair_list.hpp"
#include "src/pairs/scene.hpp"
#include "src/tracking/frame.hpp"

namespace sightlane::tracking {

/// One update in the making. Until nothing can fail, `former` is only given more room.
struct Update {
    const pairs::Scene& scene;
    const TrackingFrame& frame;
    const TrackingOptions& options;
    pairs::PairList& in_view; ///< The search's result, whose rows are put in order of id here.
    Frame& former;
    Frame& next;
    const RosterChange& observers;
    const RosterChange& targets;
    kernels::PairRules rules;
    bool rationed; ///< There are more pairs than rays.
};

class PairUpdater {
public:
    PairUpdater(const Allocator& allocator) noexcept
        : moved_to(allocator), urgency(allocator), renamed_(allocator), stamps_(allocator) {}

    /// Fills the next frame's targets and pairs; false if memory runs out.
    [[nodiscard]] bool run(const Update& update) noexcept;

    Indices moved_to; ///< Each former pair's next slot, or `no_index`.
    Indices urgency;  ///< Of each next pair, if rays are rationed.

private:
    class Task;

    [[nodiscard]] const std::uint32_t* rename_targets(const Update& update) noexcept;

    Indices renamed_;
    Indices stamps_;
};

} // namespace sightlane::tracking
