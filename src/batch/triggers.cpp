#include "kernels/batch/triggers.hpp"
#include "src/batch/call.hpp"

#include <sightlane/triggers.hpp>

namespace sightlane {
namespace {

/// It would never fire.
template <class Trigger>
SIGHTLANE_INLINE bool lacks_forward(const Trigger& trigger, MaskSpan mask) noexcept {
    return !trigger.forward.is_given() && !mask.empty();
}

SIGHTLANE_NOINLINE Status refuse_trigger() noexcept {
    return refuse(Status::invalid_argument, "trigger.forward was never set; give the way through that fires");
}

SIGHTLANE_NOINLINE Status refuse_gate() noexcept {
    return refuse(Status::invalid_argument, "gate.forward was never set; give the way through that fires");
}

} // namespace

Status in_sphere_trigger(const Vec2In& position, const Vec2In& facing, const SphereTrigger2& trigger,
                         MaskSpan mask) noexcept {
    if (lacks_forward(trigger, mask)) [[unlikely]]
        return refuse_trigger();
    return run<"mask", "position", "facing", "trigger.center", "trigger.forward", "trigger.radius">(
        active(kernels::trigger_tables).in2.in_sphere_trigger, mask, position, facing, trigger.center,
        trigger.forward, trigger.radius);
}

Status in_sphere_trigger(const Vec3In& position, const Vec3In& facing, const SphereTrigger3& trigger,
                         MaskSpan mask) noexcept {
    if (lacks_forward(trigger, mask)) [[unlikely]]
        return refuse_trigger();
    return run<"mask", "position", "facing", "trigger.center", "trigger.forward", "trigger.radius">(
        active(kernels::trigger_tables).in3.in_sphere_trigger, mask, position, facing, trigger.center,
        trigger.forward, trigger.radius);
}

Status in_box_trigger(const Vec2In& position, const Vec2In& facing, const BoxTrigger2& trigger,
                      MaskSpan mask) noexcept {
    if (lacks_forward(trigger, mask)) [[unlikely]]
        return refuse_trigger();
    return run<"mask", "position", "facing", "trigger.center", "trigger.forward", "trigger.half_depth",
               "trigger.half_width", "", "">(
        active(kernels::trigger_tables).in2.in_box_trigger, mask, position, facing, trigger.center,
        trigger.forward, trigger.half_depth, trigger.half_width, unused_float, unused_vector);
}

Status in_box_trigger(const Vec3In& position, const Vec3In& facing, const BoxTrigger3& trigger,
                      MaskSpan mask) noexcept {
    if (lacks_forward(trigger, mask)) [[unlikely]]
        return refuse_trigger();
    return run<"mask", "position", "facing", "trigger.center", "trigger.forward", "trigger.half_depth",
               "trigger.half_width", "trigger.half_height", "trigger.up">(
        active(kernels::trigger_tables).in3.in_box_trigger, mask, position, facing, trigger.center,
        trigger.forward, trigger.half_depth, trigger.half_width, trigger.half_height, trigger.up);
}

Status crossed_gate(const Vec2In& previous, const Vec2In& position, const Gate2& gate,
                    MaskSpan mask) noexcept {
    if (lacks_forward(gate, mask)) [[unlikely]]
        return refuse_gate();
    return run<"mask", "previous", "position", "gate.center", "gate.forward", "gate.half_width", "", "">(
        active(kernels::trigger_tables).in2.crossed_gate, mask, previous, position, gate.center, gate.forward,
        gate.half_width, unused_float, unused_vector);
}

Status crossed_gate(const Vec3In& previous, const Vec3In& position, const Gate3& gate,
                    MaskSpan mask) noexcept {
    if (lacks_forward(gate, mask)) [[unlikely]]
        return refuse_gate();
    return run<"mask", "previous", "position", "gate.center", "gate.forward", "gate.half_width",
               "gate.half_height", "gate.up">(active(kernels::trigger_tables).in3.crossed_gate, mask,
                                              previous, position, gate.center, gate.forward, gate.half_width,
                                              gate.half_height, gate.up);
}

} // namespace sightlane
