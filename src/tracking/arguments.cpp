#include "src/tracking/arguments.hpp"

#include "src/core/refuse.hpp"

#include <cfloat>

namespace sightlane::tracking {
namespace {

bool is_fraction(float value) { return value >= 0.0F && value <= 1.0F; }

Status check_options(const TrackingOptions& options) {
    if (!(options.memory_seconds >= 0.0F))
        return refuse(Status::invalid_argument,
                      "memory_seconds is negative or NaN; give 0 or more, or unlimited");
    if (!(options.fill_per_second >= 0.0F))
        return refuse(Status::invalid_argument, "fill_per_second is negative or NaN; give 0 or more");
    if (!(options.drain_per_second >= 0.0F))
        return refuse(Status::invalid_argument,
                      "drain_per_second is negative or NaN; give how fast the meter falls, as 0 or more");
    if (!(options.alert_threshold > 0.0F && options.alert_threshold <= 1.0F))
        return refuse(Status::invalid_argument,
                      "alert_threshold is out of range; give more than 0, and at most 1");
    if (!(options.lose_after_seconds >= 0.0F))
        return refuse(Status::invalid_argument,
                      "lose_after_seconds is negative or NaN; give 0 or more, or unlimited");
    if (!is_fraction(options.min_visibility))
        return refuse(Status::invalid_argument, "min_visibility is out of range; give from 0 to 1");
    if (!is_fraction(options.edge_visibility))
        return refuse(Status::invalid_argument, "edge_visibility is out of range; give from 0 to 1");
    return Status::ok;
}

Status check_hold(const scene::Scene& scene, MaskView hold) {
    if (hold.size() != scene.observer_count)
        return refuse(Status::size_mismatch,
                      "hold differs in length from the observers; give one bit for each");
    if (hold.words() == nullptr && !hold.empty())
        return refuse(Status::invalid_argument,
                      "hold is null but has a length; point it at the mask's words");
    return Status::ok;
}

Status check_ids(const scene::Scene& scene, const TrackingFrame& frame) {
    if (frame.observer_ids.size() != scene.observer_count)
        return refuse(Status::size_mismatch,
                      "observer_ids differs in length from the observers; give one id for each");
    if (frame.observer_ids.data() == nullptr && scene.observer_count != 0)
        return refuse(Status::invalid_argument, "observer_ids is null but has a length; point it at the ids");
    if (frame.target_ids.size() != scene.target_count)
        return refuse(Status::size_mismatch,
                      "target_ids differs in length from the targets; give one id for each");
    if (frame.target_ids.data() == nullptr && scene.target_count != 0)
        return refuse(Status::invalid_argument, "target_ids is null but has a length; point it at the ids");
    return Status::ok;
}

/// An observer that sees all round needs no forward, but its gain cone may. The three floats of a cone are
/// those of kernels/formulas/vision.hpp.
Status check_gain_cones_need_no_forward(const scene::Scene& scene, const Input<float>& gain) {
    const bool is_one = gain.single && scene.cone.single;
    for (std::uint32_t i = 0; i < scene.observer_count && (i == 0 || !is_one); ++i) {
        const bool has_side = gain.at(0, i) >= -1.0F && gain.at(0, i) <= 1.0F;
        const bool has_near_radius = gain.at(2, i) != 0.0F || scene.cone.at(2, i) != 0.0F;
        if (has_side && !has_near_radius && (is_one || scene.takes_part(i)))
            return refuse(Status::invalid_argument,
                          "gain_cone is under 360 degrees, and observers.forward was never set; set forward",
                          is_one ? no_index : i);
    }
    return Status::ok;
}

Status check_frame(const scene::Scene& scene, const TrackingFrame& frame, const TrackingOptions& options,
                   bool has_forward) {
    if (!(frame.seconds >= -DBL_MAX && frame.seconds <= DBL_MAX))
        return refuse(Status::invalid_argument, "seconds is NaN or infinite; give the game's clock");
    if (frame.grouped && options.query.nearest != 0)
        return refuse(Status::invalid_argument,
                      "query.nearest is set with grouped; leave it at 0, and call nearest_target");
    Status status = check_options(options);
    if (status == Status::ok)
        status = check_ids(scene, frame);
    if (status == Status::ok && frame.hold)
        status = check_hold(scene, *frame.hold);
    if (status == Status::ok && frame.gain_cone)
        status = check_inputs<"gain_cone">(scene.observer_count, *frame.gain_cone);
    if (status == Status::ok && frame.gain_cone && !has_forward)
        status = check_gain_cones_need_no_forward(scene, components_of(*frame.gain_cone));
    if (status == Status::ok)
        status = check_inputs<"visibility_factor">(scene.target_count, frame.visibility_factor);
    if (status == Status::ok)
        status = check_inputs<"cone_factor">(scene.observer_count, frame.cone_factor);
    return status;
}

} // namespace

template <int D>
Status check_arguments(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                       const TrackingOptions& options, scene::Scene& scene) noexcept {
    const Status status = scene::describe(observers, targets, scene);
    return status == Status::ok ? check_frame(scene, frame, options, observers.forward.is_given()) : status;
}

template Status check_arguments(const Observers2&, const Targets2&, const TrackingFrame&,
                                const TrackingOptions&, scene::Scene&) noexcept;
template Status check_arguments(const Observers3&, const Targets3&, const TrackingFrame&,
                                const TrackingOptions&, scene::Scene&) noexcept;

} // namespace sightlane::tracking
