// Nine in ten updates of a small game have the same few pairs as the last, and no event: only the meters
// move. Building a whole frame for that takes twice as long as the search. So the pairs go through the
// kernels as one block, and if that shows no event, their new values are swapped into the frame that there
// is.
#pragma once

#include "src/tracking/draft.hpp"
#include "src/tracking/state.hpp"

namespace sightlane::tracking {

class QuietUpdate {
public:
    explicit QuietUpdate(const Allocator& allocator) noexcept : block_(allocator) {}

    /// Fills the next frame's positions, states, meters and visibilities. False if the update is not a quiet
    /// one, or memory runs out: it then takes the general steps.
    [[nodiscard]] bool plan(const State& state, const Draft& draft, const scene::PairList& in_view) noexcept;

    static void commit(State& state) noexcept;

private:
    [[nodiscard]] bool step_without_event(const Draft& draft) noexcept;

    Storage<kernels::PairBlock> block_;
};

} // namespace sightlane::tracking
