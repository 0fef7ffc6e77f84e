// Carries each pair's state from one frame to the next, and updates it.
#pragma once

#include "kernels/tracking/table.hpp"
#include "src/tracking/frame.hpp"
#include "src/tracking/inputs.hpp"

namespace sightlane::tracking {

/// One update in the making. Until nothing can fail, `former` is only given more room.
struct Update {
    const Inputs& inputs;
    Frame& former;
    Frame& next;
    const Turnover& observers;
    const Turnover& targets;
    kernels::PairRules rules;
    bool rationed; ///< There are more pairs than rays.
};

class PairUpdater {
public:
    PairUpdater(const Allocator& allocator) noexcept
        : moved_to(allocator), urgency(allocator), rows_(allocator), renamed_(allocator), stamps_(allocator) {
    }

    /// Fills the next frame's targets and pairs; false if memory runs out.
    [[nodiscard]] bool run(const Update& update) noexcept;

    Indices moved_to; ///< Each former pair's next position, or `no_index`.
    Indices urgency;  ///< Of each next pair, if rays are rationed.

private:
    class Task;

    void lay_out_rows(const Update& update) noexcept;
    [[nodiscard]] const std::uint32_t* rename_targets(const Update& update) noexcept;

    List<std::span<const std::uint32_t>> rows_; ///< Perception's, by index.
    Indices renamed_;
    Indices stamps_;
};

} // namespace sightlane::tracking
