// It has no geometry of its own: it asks `in_cone` again with one limit lifted at a time, so it cannot
// disagree with the search at an edge.
#include "src/pairs/explain.hpp"

#include "src/occlusion/ray_tester.hpp"
#include "src/pairs/scene.hpp"

#include <sightlane/vision.hpp>

#include <iterator>

namespace sightlane::pairs {
namespace {

template <int D>
Observers<D> without_vertical_limit(Observers<D> observers) {
    if constexpr (D == 3)
        observers.vertical_fov_degrees = 180.0F;
    return observers;
}

/// For a pair that is not in view.
template <int D>
SightReason limit_passed(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t i,
                         std::uint32_t j) {
    const Observers<D> open = without_vertical_limit(observers);
    if (in_view_with(observers.cone.subspan(i, 1), open, targets, i, j))
        return SightReason::above_or_below;
    const float range = ConeAccess::packed(observers.cone[i]).y;
    const bool in_reach = in_view_with(Cone::from_fov_degrees(360, range), open, targets, i, j);
    return in_reach ? SightReason::outside_angle : SightReason::out_of_range;
}

template <int D>
std::uint32_t first_blocker(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t i,
                            std::uint32_t j) {
    const Input<float> from = components_of(observers.eye), to = components_of(targets.position);
    for (std::uint32_t entry = 0; entry < observers.occluders.size(); ++entry) {
        std::uint64_t clear = 0;
        kernels::RayArrays ray{1, {}, {}, &clear};
        for (int c = 0; c < D; ++c) {
            ray.from[c] = from.arrays[c] + (from.single ? 0 : i);
            ray.to[c] = to.arrays[c] + (to.single ? 0 : j);
        }
        occlusion::RayBuffer scratch;
        test_rays(Occluders<D>(observers.occluders[entry]), ray, &i, &j, scratch);
        if ((clear & 1) == 0)
            return entry;
    }
    return no_index;
}

template <int D>
Explanation explain_alone(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t i,
                          std::uint32_t j) {
    if (observers.where && !(*observers.where)[i])
        return {SightReason::left_out};
    const bool in_view = in_view_with(observers.cone.subspan(i, 1), observers, targets, i, j);
    if (!in_view &&
        !in_view_with(Cone::from_fov_degrees(360).with_near_radius(unlimited), observers, targets, i, j))
        return {SightReason::not_finite};
    if (j == (observers.self.is_same_index() ? i : observers.self.indices()[i]))
        return {SightReason::itself};
    if ((observers.sees_layers[i] & targets.layers[j]) == 0)
        return {SightReason::layers};
    if (!in_view)
        return {limit_passed(observers, targets, i, j)};
    const std::uint32_t blocker = first_blocker(observers, targets, i, j);
    return {blocker == no_index ? SightReason::seen : SightReason::blocked, blocker};
}

/// By the rule at `Query::nearest`.
template <int D>
bool is_among_nearest(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t i,
                      std::uint32_t j, std::uint32_t nearest) {
    const Input<float> eye = components_of(observers.eye), position = components_of(targets.position);
    const auto squared_distance = [&](std::uint32_t target) {
        double sum = 0;
        for (int c = 0; c < D; ++c) {
            const double offset = double{position.at(c, target)} - double{eye.at(c, i)};
            sum += offset * offset;
        }
        return sum;
    };
    const double own = squared_distance(j);
    const std::size_t count = count_of(targets.position, targets.layers, targets.radius);
    for (std::uint32_t other = 0; other < count && nearest != 0; ++other) {
        const double squared = squared_distance(other);
        if ((squared < own || (squared == own && other < j)) &&
            explain_alone(observers, targets, i, other).reason == SightReason::seen)
            --nearest;
    }
    return nearest != 0;
}

template <int D>
Status check_and_explain(const Observers<D>& observers, const Targets<D>& targets, std::size_t i,
                         std::size_t j, Explanation& explanation, const Query& query) {
    Scene scene;
    if (const Status status = describe(observers, targets, scene); status != Status::ok)
        return status;
    if (i >= scene.observer_count || j >= scene.target_count)
        return Status::invalid_argument;
    explanation = explain_pair(observers, targets, static_cast<std::uint32_t>(i),
                               static_cast<std::uint32_t>(j), query.nearest);
    return Status::ok;
}

} // namespace

template <int D>
bool in_view_with(const ConeIn& cone, const Observers<D>& observers, const Targets<D>& targets,
                  std::uint32_t observer, std::uint32_t target) noexcept {
    std::conditional_t<D == 2, ViewOptions2, ViewOptions3> options{.target_radius = targets.radius[target]};
    if constexpr (D == 3) {
        options.vertical_fov_degrees = observers.vertical_fov_degrees[observer];
        options.up = observers.up[observer];
    }
    std::uint64_t bit = 0;
    // It refuses an invalid cone, which holds nothing.
    return in_cone(VecIn<D>(observers.eye[observer]), observers.forward[observer], cone,
                   targets.position[target], MaskSpan(&bit, 1), options) == Status::ok &&
           bit != 0;
}

template <int D>
Explanation explain_pair(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t observer,
                         std::uint32_t target, std::uint32_t nearest) noexcept {
    const Explanation alone = explain_alone(observers, targets, observer, target);
    if (alone.reason == SightReason::seen && nearest != 0 &&
        !is_among_nearest(observers, targets, observer, target, nearest))
        return {SightReason::not_among_nearest};
    return alone;
}

template bool in_view_with(const ConeIn&, const Observers2&, const Targets2&, std::uint32_t,
                           std::uint32_t) noexcept;
template bool in_view_with(const ConeIn&, const Observers3&, const Targets3&, std::uint32_t,
                           std::uint32_t) noexcept;
template Explanation explain_pair(const Observers2&, const Targets2&, std::uint32_t, std::uint32_t,
                                  std::uint32_t) noexcept;
template Explanation explain_pair(const Observers3&, const Targets3&, std::uint32_t, std::uint32_t,
                                  std::uint32_t) noexcept;

} // namespace sightlane::pairs

namespace sightlane {

Status explain(const Observers2& observers, const Targets2& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query) noexcept {
    return pairs::check_and_explain(observers, targets, observer, target, explanation, query);
}

Status explain(const Observers3& observers, const Targets3& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query) noexcept {
    return pairs::check_and_explain(observers, targets, observer, target, explanation, query);
}

const char* to_string(SightReason reason) noexcept {
    switch (reason) {
    case SightReason::seen: return "seen";
    case SightReason::left_out: return "the observer is switched off";
    case SightReason::not_finite: return "a position, direction or size is not a usable number";
    case SightReason::itself: return "the target is the observer itself";
    case SightReason::layers: return "the target is on no layer that the observer sees";
    case SightReason::out_of_range: return "the target is too far away";
    case SightReason::outside_angle: return "the target is outside the field of view";
    case SightReason::above_or_below: return "the target is too far above or below";
    case SightReason::blocked: return "something blocks the line of sight";
    case SightReason::not_among_nearest: return "nearer targets take all of the observer's attention";
    case SightReason::waiting_for_ray:
        return "the target is in view, but the line of sight has not been checked yet";
    case SightReason::answered_blocked: return "the last check of the line of sight found it blocked";
    case SightReason::outside_gain_cone:
        return "the target is at the edge of the view, where it is not noticed";
    case SightReason::too_faint: return "the target is too faint to notice";
    case SightReason::just_forgotten: return "the observer has just been made to forget the target";
    }
    return "unknown reason";
}

const char* to_string(const Explanation& explanation) noexcept {
    static constexpr const char* blockers[] = {
        "the first occluder blocks the line of sight",   "the second occluder blocks the line of sight",
        "the third occluder blocks the line of sight",   "the fourth occluder blocks the line of sight",
        "the fifth occluder blocks the line of sight",   "the sixth occluder blocks the line of sight",
        "the seventh occluder blocks the line of sight", "the eighth occluder blocks the line of sight"};
    static_assert(std::size(blockers) == max_occluders);
    const bool names_one = explanation.reason == SightReason::blocked && explanation.occluder < max_occluders;
    return names_one ? blockers[explanation.occluder] : to_string(explanation.reason);
}

} // namespace sightlane
