// A tracker's update, and the room that its steps keep from one to the next. update.cpp lists the steps.
#pragma once

#include "src/search/engine.hpp"
#include "src/tracking/match.hpp"
#include "src/tracking/quiet_update.hpp"
#include "src/tracking/ray_choice.hpp"
#include "src/tracking/remember.hpp"

namespace sightlane::tracking {

class Updater {
public:
    explicit Updater(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// `check_arguments` has accepted these. It may change whom the scene's `self` names.
    Status update(State& state, scene::Scene& scene, const TrackingFrame& given,
                  const TrackingOptions& options) noexcept;

private:
    Status plan(const Draft& draft, const scene::PairList& in_view) noexcept;
    Status make_room(State& state, const Draft& draft) noexcept;
    void commit(State& state, const Draft& draft) noexcept;

    Status search(const Draft& draft, const scene::PairList*& in_view) noexcept;
    void release_first_gains(State& state) noexcept;

    Allocator allocator_;
    int updates_ = 0; ///< Of this object, up to 2.
    Forgets forgets_{allocator_};
    Indices selves_{allocator_};
    List<std::uint64_t> searched_{allocator_};
    search::Engine engine_{allocator_};
    scene::PairList without_selves_{allocator_};
    QuietUpdate quiet_{allocator_};
    Renaming renaming_{allocator_};
    Rows rows_{allocator_};
    Matcher matcher_{allocator_};
    Outcome outcome_{allocator_};
    RayChoice rays_{allocator_};
    Changes changes_{allocator_};
    Remembering remembering_{allocator_};
};

} // namespace sightlane::tracking
