#include "kernels/batch/triggers.hpp"
#include "src/batch/call.hpp"

#include <sightlane/triggers.hpp>

namespace sightlane {

Status in_sphere_trigger(const Vec2In& position, const Vec2In& facing, const SphereTrigger2& trigger,
                         MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in2.in_sphere_trigger, mask, position, facing, trigger.center,
               trigger.forward, trigger.radius);
}

Status in_sphere_trigger(const Vec3In& position, const Vec3In& facing, const SphereTrigger3& trigger,
                         MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in3.in_sphere_trigger, mask, position, facing, trigger.center,
               trigger.forward, trigger.radius);
}

Status in_box_trigger(const Vec2In& position, const Vec2In& facing, const BoxTrigger2& trigger,
                      MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in2.in_box_trigger, mask, position, facing, trigger.center,
               trigger.forward, trigger.half_depth, trigger.half_width, unused_float, unused_vector);
}

Status in_box_trigger(const Vec3In& position, const Vec3In& facing, const BoxTrigger3& trigger,
                      MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in3.in_box_trigger, mask, position, facing, trigger.center,
               trigger.forward, trigger.half_depth, trigger.half_width, trigger.half_height, trigger.up);
}

Status crossed_gate(const Vec2In& previous, const Vec2In& position, const Gate2& gate,
                    MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in2.crossed_gate, mask, previous, position, gate.center,
               gate.forward, gate.half_width, unused_float, unused_vector);
}

Status crossed_gate(const Vec3In& previous, const Vec3In& position, const Gate3& gate,
                    MaskSpan mask) noexcept {
    return run(active(kernels::trigger_tables).in3.crossed_gate, mask, previous, position, gate.center,
               gate.forward, gate.half_width, gate.half_height, gate.up);
}

} // namespace sightlane
