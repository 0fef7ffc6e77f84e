// One-way triggers. Every member is one value or one per agent, and directions have any length. A volume
// includes its surface, and a negative size or a zero `forward` never fires. Each test agrees with exact
// arithmetic unless the agent is within 1e-6 of its distance from the centre (for a gate, the larger of the
// two) of a surface, or its facing within 1e-6 radians of sideways. A `forward` that was never set is
// `invalid_argument`.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>

namespace sightlane {

template <int D>
struct SphereTrigger {
    VecIn<D> center = {};
    VecIn<D> forward = VecIn<D>::unset(); ///< The way through that fires.
    FloatIn radius = 0.0F;
};

using SphereTrigger2 = SphereTrigger<2>;
using SphereTrigger3 = SphereTrigger<3>;

/// A box that faces `forward`: its depth runs along `forward`, and its width across.
struct BoxTrigger2 {
    Vec2In center = {};
    Vec2In forward = Vec2In::unset();
    FloatIn half_depth = 0.0F;
    FloatIn half_width = 0.0F;
};

/// The width runs along `cross(up, forward)` and the height square to both; the bound grows by
/// 1 / sin(angle between the two). If `up` is zero or along `forward`, +x stands in for it, or +z where
/// `forward` is within 60 degrees of the x axis.
struct BoxTrigger3 {
    Vec3In center = {};
    Vec3In forward = Vec3In::unset();
    FloatIn half_depth = 0.0F;
    FloatIn half_width = 0.0F;
    FloatIn half_height = 0.0F;
    Vec3In up = Vec3{0.0F, 1.0F, 0.0F};
};

/// A box with no depth: a segment in 2D and a rectangle in 3D. Without a size it is the whole line or plane.
struct Gate2 {
    Vec2In center = {};
    Vec2In forward = Vec2In::unset();
    FloatIn half_width = unlimited;
};

struct Gate3 {
    Vec3In center = {};
    Vec3In forward = Vec3In::unset();
    FloatIn half_width = unlimited;
    FloatIn half_height = unlimited;
    Vec3In up = Vec3{0.0F, 1.0F, 0.0F};
};

/// Inside the sphere, and `dot(facing, trigger.forward) > 0`.
Status in_sphere_trigger(const Vec2In& position, const Vec2In& facing, const SphereTrigger2& trigger,
                         MaskSpan mask) noexcept;
Status in_sphere_trigger(const Vec3In& position, const Vec3In& facing, const SphereTrigger3& trigger,
                         MaskSpan mask) noexcept;

/// Inside the box, and `dot(facing, trigger.forward) > 0`. For distances up to 1e38.
Status in_box_trigger(const Vec2In& position, const Vec2In& facing, const BoxTrigger2& trigger,
                      MaskSpan mask) noexcept;
Status in_box_trigger(const Vec3In& position, const Vec3In& facing, const BoxTrigger3& trigger,
                      MaskSpan mask) noexcept;

/// The step starts behind the gate's plane, ends on or beyond it, and meets it within the gate. An agent that
/// stops on the plane fires once, on arrival. For steps and distances up to 1e38.
Status crossed_gate(const Vec2In& previous, const Vec2In& position, const Gate2& gate,
                    MaskSpan mask) noexcept;
Status crossed_gate(const Vec3In& previous, const Vec3In& position, const Gate3& gate,
                    MaskSpan mask) noexcept;

} // namespace sightlane
