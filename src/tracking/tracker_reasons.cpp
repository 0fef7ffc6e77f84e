// The reasons that only a tracker has.
#include "src/queries/reasons.hpp"

#include "src/core/owner.hpp"
#include "src/core/refuse.hpp"
#include "src/tracking/arguments.hpp"
#include "src/tracking/history.hpp"

#include <sightlane/visibility.hpp>

namespace sightlane {
namespace {

/// Before smoke.
template <int D>
float visibility_of(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                    const TrackingOptions& options, std::uint32_t i, std::uint32_t j) {
    float amount = 0.0F;
    static_cast<void>(visibility(
        VecIn<D>(observers.eye[i]), observers.forward[i], observers.cone.subspan(i, 1), targets.position[j],
        frame.visibility_factor[j], {&amount, 1}, {options.edge_visibility, targets.radius[j]}));
    const float factor = frame.cone_factor[i];
    return amount * (factor >= 1.0F ? 1.0F : factor > 0.0F ? factor : 0.0F);
}

/// `seen`, or why the gain cone keeps the target out. One with no near radius takes that of the observer's
/// own cone.
template <int D>
SightReason ask_gain_cone(const Observers<D>& observers, const Targets<D>& targets, const scene::Scene& scene,
                          const TrackingFrame& frame, std::uint32_t i, std::uint32_t j) {
    if (!frame.gain_cone)
        return SightReason::seen;
    const Cone given = (*frame.gain_cone)[i];
    const Cone gain_cone =
        given.near_radius() == 0.0F ? given.with_near_radius(observers.cone[i].near_radius()) : given;
    const SightReason reason = queries::view_with(gain_cone, observers, targets, scene, i, j);
    return reason == SightReason::seen || reason == SightReason::no_forward ? reason
                                                                            : SightReason::outside_gain_cone;
}

/// With groups, the pair's own `self`: target `j` if it is a point of the agent that observer `i` is.
Self self_among_groups(const scene::Scene& scene, const TrackingFrame& frame, std::uint32_t i,
                       std::uint32_t j) {
    const std::uint64_t id = frame.target_ids[j];
    const std::uint32_t named = scene.self.at(0, i);
    const bool own = scene.same_index ? frame.observer_ids[i] == id
                                      : named < scene.target_count && frame.target_ids[named] == id;
    return own ? j : no_index;
}

/// The pair of one cone and one point, or `no_index`.
std::uint32_t find_pair(const tracking::Frame& now, const tracking::Roster& targets, std::uint32_t agent,
                        std::uint32_t cone, std::uint32_t point) {
    for (std::uint32_t pair = now.find(agent, targets, targets.ids[point]), end = now.pairs_of(agent).end;
         pair < end && targets.agent_of[now.target[pair]] == targets.agent_of[point]; ++pair)
        if (now.target[pair] == point && now.observer_at(now.row_of(agent), pair) == cone)
            return pair;
    return no_index;
}

Status check_pair(const tracking::History* history, const TrackingFrame& frame, std::size_t observer,
                  std::size_t target) {
    const auto was_given = [](const tracking::Roster& last, std::span<const std::uint64_t> ids,
                              std::size_t index) {
        return ids.size() == last.size() && ids[index] == last.ids[index];
    };
    if (observer >= frame.observer_ids.size())
        return refuse(Status::invalid_argument,
                      "observer_index is past the last observer; give its index, not its id");
    if (target >= frame.target_ids.size())
        return refuse(Status::invalid_argument,
                      "target_index is past the last target; give its index, not its id");
    if (history == nullptr || history->frame().number == 0)
        return refuse(Status::invalid_argument, "the tracker has no update to explain; call update first");
    if (!was_given(history->observers.current(), frame.observer_ids, observer))
        return refuse(Status::invalid_argument,
                      "observer_ids is not as in the last update; give that update's arguments", observer);
    if (!was_given(history->targets.current(), frame.target_ids, target))
        return refuse(Status::invalid_argument,
                      "target_ids is not as in the last update; give that update's arguments", target);
    return Status::ok;
}

} // namespace

template <int D>
Status Tracker<D>::explain(const Observers<D>& observers, const Targets<D>& targets,
                           const TrackingFrame& frame, const TrackingOptions& options,
                           std::size_t observer_index, std::size_t target_index,
                           Explanation& explanation) const noexcept {
    using namespace tracking;
    scene::Scene scene;
    const History* history = detail::state_of<History>(owner_);
    Status status = check_arguments(observers, targets, frame, options, scene);
    if (status == Status::ok)
        status = check_pair(history, frame, observer_index, target_index);
    if (status != Status::ok)
        return status;

    const auto i = static_cast<std::uint32_t>(observer_index), j = static_cast<std::uint32_t>(target_index);
    const Frame& now = history->frame();
    const Roster& roster = history->targets.current();
    const std::uint32_t agent = history->observers.current().agent_of[i];
    const std::uint32_t pair = find_pair(now, roster, agent, i, j);
    if (now.find_seen(agent, roster, roster.ids[j]) != no_index) {
        explanation = {SightReason::seen};
    } else if (frame.hold && (*frame.hold)[i] && scene.takes_part(i)) {
        explanation = {SightReason::held};
    } else if (pair == no_index) {
        Observers<D> asking = observers;
        if (frame.grouped)
            asking.self = self_among_groups(scene, frame, i, j);
        const Explanation found = queries::explain_pair(asking, targets, scene, i, j, options.query.nearest);
        if (found.reason == SightReason::seen)
            return refuse(
                Status::invalid_argument,
                "the pair is in view, but was not in the last update; give that update's arguments");
        explanation = found;
    } else if (!now.has(pair, pair_state::clear) && now.has_occlusion()) {
        explanation = {now.has(pair, pair_state::blocked) ? SightReason::answered_blocked
                                                          : SightReason::waiting_for_ray};
    } else if (const SightReason reason = ask_gain_cone(observers, targets, scene, frame, i, j);
               reason != SightReason::seen) {
        explanation = {reason};
    } else if (const float amount = visibility_of(observers, targets, frame, options, i, j);
               amount < options.min_visibility) {
        explanation = {SightReason::too_faint};
    } else if (scene.occluders.has_smoke() &&
               amount * queries::clarity_of(scene, i, j) < options.min_visibility) {
        explanation = queries::blame_smoke(scene, i, j);
    } else {
        explanation = {now.has_occlusion() ? SightReason::waiting_for_ray : SightReason::just_forgotten};
    }
    return Status::ok;
}

template Status Tracker<2>::explain(const Observers2&, const Targets2&, const TrackingFrame&,
                                    const TrackingOptions&, std::size_t, std::size_t,
                                    Explanation&) const noexcept;
template Status Tracker<3>::explain(const Observers3&, const Targets3&, const TrackingFrame&,
                                    const TrackingOptions&, std::size_t, std::size_t,
                                    Explanation&) const noexcept;

} // namespace sightlane
