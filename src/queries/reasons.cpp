// It has no geometry of its own: it asks `in_cone` again with one limit lifted at a time, so it cannot
// disagree with the search at an edge.
#include "src/queries/reasons.hpp"

#include "src/core/refuse.hpp"
#include "src/search/clarity.hpp"

#include <sightlane/vision.hpp>

#include <iterator>

namespace sightlane::queries {
namespace {

/// The first entry of the list that blocks or dims the ray to the target's centre, or `no_index`.
std::uint32_t first_on_ray(const scene::Scene& scene, const walls::OccluderList& list, std::uint32_t i,
                           std::uint32_t j) {
    std::uint64_t clear = 1;
    walls::NamedFans ray{{1, 1, {}, walls::lone_ends(), {}, &clear}, &i, &j};
    for (int c = 0; c < scene.dimension; ++c) {
        ray.eye[c] = scene.eye.arrays[c] + (scene.eye.single ? 0 : i);
        ray.to[c] = scene.position.arrays[c] + (scene.position.single ? 0 : j);
    }
    const float radius = scene.radius.at(0, j);
    const walls::Bodies body{{ray.to[0], ray.to[1], ray.to[2]}, &radius};
    for (std::uint32_t entry = 0; entry < list.size(); ++entry) {
        float clarity = 1;
        list.only_entry(entry).block(ray, radius != 0.0F ? &body : nullptr, &clarity);
        if (clarity < 1)
            return entry;
    }
    return no_index;
}

/// The reasons for one observer.
template <int D>
class Explainer {
public:
    Explainer(const Observers<D>& observers, const Targets<D>& targets, const scene::Scene& scene,
              std::uint32_t observer)
        : observers_(observers), targets_(targets), scene_(scene), i_(observer) {}

    [[nodiscard]] Explanation explain(std::uint32_t target, std::uint32_t nearest) const {
        const Explanation alone = explain_alone(target);
        if (alone.reason == SightReason::seen && nearest != 0 && !is_among_nearest(target, nearest))
            return {SightReason::not_among_nearest};
        return alone;
    }

    /// `seen`, or the limit of this cone that the target is past.
    [[nodiscard]] SightReason view_with(const Cone& cone, std::uint32_t j) const {
        return in_view(cone, j) ? SightReason::seen : limit_passed(cone, j);
    }

private:
    [[nodiscard]] bool in_view(const ConeIn& cone, std::uint32_t j, bool with_vertical_limit = true) const {
        // `in_cone` would refuse it, and leave that as the last failure.
        if (cone.is_single() && !cone.value().valid())
            return false;
        std::conditional_t<D == 2, ViewOptions2, ViewOptions3> options{.target_radius = targets_.radius[j]};
        if constexpr (D == 3) {
            options.vertical_fov_degrees = with_vertical_limit ? observers_.vertical_fov_degrees[i_] : 180.0F;
            options.up = Vec3{scene_.up.at(0, i_), scene_.up.at(1, i_), scene_.up.at(2, i_)};
        }
        std::uint64_t bit = 0;
        return in_cone(VecIn<D>(observers_.eye[i_]), observers_.forward[i_], cone, targets_.position[j],
                       MaskSpan(&bit, 1), options) == Status::ok &&
               bit != 0;
    }

    [[nodiscard]] Explanation explain_alone(std::uint32_t j) const {
        if (!scene_.takes_part(i_))
            return {SightReason::left_out};
        const bool in_own_view = in_view(observers_.cone.subspan(i_, 1), j);
        if (!in_own_view && !in_view(Cone::from_fov_degrees(360).with_near_radius(unlimited), j))
            return {SightReason::not_finite};
        if (j == (observers_.self.is_same_index() ? i_ : observers_.self.indices()[i_]))
            return {SightReason::itself};
        if ((observers_.sees_layers[i_] & targets_.layers[j]) == 0)
            return {SightReason::layers};
        if (!in_own_view)
            return {limit_passed(observers_.cone[i_], j)};
        return explain_walls(j);
    }

    /// For a target that is not in view.
    [[nodiscard]] SightReason limit_passed(const Cone& given, std::uint32_t j) const {
        if (in_view(given, j, /*with_vertical_limit=*/false))
            return SightReason::above_or_below;
        const Vec3 cone = ConeAccess::packed(given);
        if (!in_view(Cone::from_fov_degrees(360, cone.y), j, /*with_vertical_limit=*/false))
            return SightReason::out_of_range;
        // A cone of no angle would see no more with a forward.
        bool lacks_forward = cone.x <= 1.0F;
        for (int c = 0; c < D; ++c)
            lacks_forward = lacks_forward && scene_.forward.at(c, i_) == 0.0F;
        return lacks_forward ? SightReason::no_forward : SightReason::outside_angle;
    }

    [[nodiscard]] Explanation explain_walls(std::uint32_t j) const {
        if (clarity_of(scene_, i_, j) != 0)
            return {SightReason::seen};
        scene::Scene solid = scene_;
        solid.occluders = scene_.occluders.only_solids();
        if (scene_.occluders.has_smoke() && clarity_of(solid, i_, j) != 0)
            return blame_smoke(scene_, i_, j);
        return {SightReason::blocked, first_on_ray(scene_, solid.occluders, i_, j)};
    }

    /// By the rule at `Query::nearest`.
    [[nodiscard]] bool is_among_nearest(std::uint32_t j, std::uint32_t nearest) const {
        const double own = scene::squared_distance(scene_.eye, i_, scene_.position, j);
        for (std::uint32_t other = 0; other < scene_.target_count && nearest != 0; ++other) {
            const double squared = scene::squared_distance(scene_.eye, i_, scene_.position, other);
            if ((squared < own || (squared == own && other < j)) &&
                explain_alone(other).reason == SightReason::seen)
                --nearest;
        }
        return nearest != 0;
    }

    const Observers<D>& observers_;
    const Targets<D>& targets_;
    const scene::Scene& scene_; ///< It knows which way is up where the observers do not say.
    std::uint32_t i_;
};

template <int D>
Status check_and_explain(const Observers<D>& observers, const Targets<D>& targets, std::size_t i,
                         std::size_t j, Explanation& explanation, const Query& query) {
    scene::Scene scene;
    if (const Status status = describe(observers, targets, scene); status != Status::ok)
        return status;
    if (i >= scene.observer_count)
        return refuse(Status::invalid_argument,
                      "observer is not below the number of observers; pass an index into their arrays");
    if (j >= scene.target_count)
        return refuse(Status::invalid_argument,
                      "target is not below the number of targets; pass an index into their arrays");
    explanation = explain_pair(observers, targets, scene, static_cast<std::uint32_t>(i),
                               static_cast<std::uint32_t>(j), query.nearest);
    return Status::ok;
}

} // namespace

float clarity_of(const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept {
    search::RimRule<1> rim_rule;
    float clarity = 0;
    search::measure_clarity(scene, {&observer, 1}, &target, 1, scene.has_radii() ? &rim_rule : nullptr,
                            &clarity);
    return clarity;
}

Explanation blame_smoke(const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept {
    return {SightReason::smoke, first_on_ray(scene, scene.occluders.only_smoke(), observer, target)};
}

template <int D>
SightReason view_with(const Cone& cone, const Observers<D>& observers, const Targets<D>& targets,
                      const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept {
    return Explainer<D>(observers, targets, scene, observer).view_with(cone, target);
}

template <int D>
Explanation explain_pair(const Observers<D>& observers, const Targets<D>& targets, const scene::Scene& scene,
                         std::uint32_t observer, std::uint32_t target, std::uint32_t nearest) noexcept {
    return Explainer<D>(observers, targets, scene, observer).explain(target, nearest);
}

template SightReason view_with(const Cone&, const Observers2&, const Targets2&, const scene::Scene&,
                               std::uint32_t, std::uint32_t) noexcept;
template SightReason view_with(const Cone&, const Observers3&, const Targets3&, const scene::Scene&,
                               std::uint32_t, std::uint32_t) noexcept;
template Explanation explain_pair(const Observers2&, const Targets2&, const scene::Scene&, std::uint32_t,
                                  std::uint32_t, std::uint32_t) noexcept;
template Explanation explain_pair(const Observers3&, const Targets3&, const scene::Scene&, std::uint32_t,
                                  std::uint32_t, std::uint32_t) noexcept;

} // namespace sightlane::queries

namespace sightlane {

Status explain(const Observers2& observers, const Targets2& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query) noexcept {
    return queries::check_and_explain(observers, targets, observer, target, explanation, query);
}

Status explain(const Observers3& observers, const Targets3& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query) noexcept {
    return queries::check_and_explain(observers, targets, observer, target, explanation, query);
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
    case SightReason::no_forward: return "the observer faces no way, because its forward is zero";
    case SightReason::held: return "the observer was held, and did not look in the last update";
    case SightReason::smoke: return "smoke hides the target";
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
