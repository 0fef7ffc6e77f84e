// The reasons that only a tracker has.
#include "src/pairs/explain.hpp"

#include "src/core/owner.hpp"
#include "src/tracking/history.hpp"

#include <sightlane/visibility.hpp>

namespace sightlane {
namespace {

template <int D>
bool is_too_faint(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                  const TrackingOptions& options, std::uint32_t i, std::uint32_t j) {
    float amount = 0.0F;
    static_cast<void>(visibility(VecIn<D>(observers.eye[i]), observers.forward[i],
                                 observers.cone.subspan(i, 1), targets.position[j],
                                 frame.visibility_factor[j], {&amount, 1}, {options.edge_visibility}));
    const float factor = frame.cone_factor[i];
    return amount * (factor >= 1.0F ? 1.0F : factor > 0.0F ? factor : 0.0F) < options.min_visibility;
}

} // namespace

template <int D>
Status Tracker<D>::explain(const Observers<D>& observers, const Targets<D>& targets,
                           const TrackingFrame& frame, const TrackingOptions& options,
                           std::size_t observer_index, std::size_t target_index,
                           Explanation& explanation) const noexcept {
    using namespace tracking;
    pairs::Scene scene;
    Status status = pairs::describe(observers, targets, scene);
    if (status == Status::ok)
        status = check_frame(scene, frame, options);
    if (status != Status::ok)
        return status;
    const History* history = detail::state_of<History>(owner_);
    const auto names = [](const Rosters& rosters, std::span<const std::uint64_t> ids, std::size_t index) {
        return ids.size() == rosters.current().size() && index < ids.size() &&
               ids[index] == rosters.current().ids[index];
    };
    if (history == nullptr || !names(history->observers, frame.observer_ids, observer_index) ||
        !names(history->targets, frame.target_ids, target_index))
        return Status::invalid_argument;

    const auto i = static_cast<std::uint32_t>(observer_index), j = static_cast<std::uint32_t>(target_index);
    const Frame& now = history->frame();
    const Roster& roster = history->targets.current();
    const std::uint32_t agent = history->observers.current().agent_of[i];
    const Slots slots = now.find(agent, roster, roster.agent_of[j]);
    std::uint32_t slot = slots.first;
    while (slot != slots.end &&
           (now.observer_at(history->observers.current(), agent, slot) != i || now.target[slot] != j))
        ++slot;

    if (slots.first != slots.end && now.has(slots.first, pair_state::seen)) {
        explanation = {SightReason::seen};
    } else if (slot == slots.end) {
        const Explanation found = pairs::explain_pair(observers, targets, i, j, options.query.nearest);
        const std::uint32_t self = scene.same_index ? i : scene.self.at(0, i);
        const bool own = self < roster.size() && roster.agent_of[self] == roster.agent_of[j];
        if (found.reason == SightReason::seen && !own)
            return Status::invalid_argument;
        explanation = own && found.reason != SightReason::left_out && found.reason != SightReason::not_finite
                          ? Explanation{SightReason::itself}
                          : found;
    } else if (!now.has(slot, pair_state::clear) && now.has_occlusion()) {
        explanation = {now.has(slot, pair_state::blocked) ? SightReason::answered_blocked
                                                          : SightReason::waiting_for_ray};
    } else if (frame.gain_cone &&
               !pairs::in_view_with(frame.gain_cone->subspan(i, 1), observers, targets, i, j)) {
        explanation = {SightReason::outside_gain_cone};
    } else if (is_too_faint(observers, targets, frame, options, i, j)) {
        explanation = {SightReason::too_faint};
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
