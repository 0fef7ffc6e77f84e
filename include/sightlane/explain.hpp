// Why one observer does not see one target.
#pragma once

#include <sightlane/perception.hpp>

namespace sightlane {

/// In the order that they are tried, apart from the last three. Only a tracker gives `held`, and those from
/// `waiting_for_ray` to `just_forgotten`.
enum class SightReason {
    seen,
    left_out,          ///< By `Observers::where`.
    not_finite,        ///< An input of the pair is NaN or infinite, or the target's radius is negative.
    itself,            ///< By `Observers::self`.
    layers,            ///< `sees_layers` and `layers` share no bit.
    out_of_range,      ///< Also for the default `Cone`, which has no range.
    outside_angle,     ///< Beyond the near radius, and outside the field of view.
    above_or_below,    ///< By `vertical_fov_degrees`.
    blocked,           ///< By `Observers::occluders`. If the target has a radius, so is its rim.
    not_among_nearest, ///< It passes every test, and so do `Query::nearest` nearer targets.
    waiting_for_ray,   ///< With `TrackingOptions::occlusion`, its ray has had no answer yet.
    answered_blocked,  ///< The last answer to its ray was "blocked".
    outside_gain_cone, ///< It is not yet seen, and is outside `TrackingFrame::gain_cone`.
    too_faint,         ///< Its visibility is below `TrackingOptions::min_visibility`.
    just_forgotten,    ///< It was seen, and the last update applied a `forget` to it.
    no_forward, ///< In place of `outside_angle` when `forward` is zero, as a stopped agent's velocity is.
    held,       ///< In place of any after `left_out`: `TrackingFrame::hold` kept the observer from looking.
    smoke,      ///< In place of `blocked` or `too_faint`, when smoke is the cause, and no solid wall.
};

struct Explanation {
    SightReason reason = SightReason::seen;
    /// For `blocked`, the place in `Observers::occluders` of the first that blocks the ray to the target's
    /// centre. For `smoke`, that of the first whose smoke lies on this ray, if any. Otherwise `no_index`.
    std::uint32_t occluder = no_index;
};

/// Gives `seen` exactly for the pairs that `Perception::update` finds with these arguments, and otherwise the
/// first reason that applies. Of `query` it reads `nearest` alone, and with that it goes through every
/// target. It never allocates. Arguments that `update` refuses get the same status, and an index out of range
/// is `invalid_argument`.
Status explain(const Observers2& observers, const Targets2& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query = {}) noexcept;
Status explain(const Observers3& observers, const Targets3& targets, std::size_t observer, std::size_t target,
               Explanation& explanation, const Query& query = {}) noexcept;

/// Words for a designer, as a static string.
[[nodiscard]] const char* to_string(SightReason reason) noexcept;

/// The same, but it says which occluder blocks.
[[nodiscard]] const char* to_string(const Explanation& explanation) noexcept;

} // namespace sightlane
