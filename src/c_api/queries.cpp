// The kernels that test, select and copy.
#include "src/c_api/options.hpp"

using namespace sightlane;
using namespace sightlane::c_api;

SlStatus sl_in_range2(SlVec2In a, SlVec2In b, SlFloatIn radius, SlMaskSpan mask) noexcept {
    return to_c(in_range(to_cpp(a), to_cpp(b), to_cpp(radius), to_cpp(mask)));
}

SlStatus sl_in_range3(SlVec3In a, SlVec3In b, SlFloatIn radius, SlMaskSpan mask) noexcept {
    return to_c(in_range(to_cpp(a), to_cpp(b), to_cpp(radius), to_cpp(mask)));
}

SlStatus sl_in_front2(SlVec2In eye, SlVec2In forward, SlVec2In target, SlMaskSpan mask) noexcept {
    return to_c(in_front(to_cpp(eye), to_cpp(forward), to_cpp(target), to_cpp(mask)));
}

SlStatus sl_in_front3(SlVec3In eye, SlVec3In forward, SlVec3In target, SlMaskSpan mask) noexcept {
    return to_c(in_front(to_cpp(eye), to_cpp(forward), to_cpp(target), to_cpp(mask)));
}

SlStatus sl_in_cone2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target, SlMaskSpan mask,
                     const SlViewOptions2* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(in_cone(to_cpp(eye), to_cpp(forward), to_cpp(cone), to_cpp(target), to_cpp(mask),
                                *given))
                 : refused;
}

SlStatus sl_in_cone3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target, SlMaskSpan mask,
                     const SlViewOptions3* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(in_cone(to_cpp(eye), to_cpp(forward), to_cpp(cone), to_cpp(target), to_cpp(mask),
                                *given))
                 : refused;
}

SlStatus sl_visibility2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target, SlFloatIn factor,
                        SlFloatSpan out) noexcept {
    return to_c(
        visibility(to_cpp(eye), to_cpp(forward), to_cpp(cone), to_cpp(target), to_cpp(factor), to_cpp(out)));
}

SlStatus sl_visibility3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target, SlFloatIn factor,
                        SlFloatSpan out) noexcept {
    return to_c(
        visibility(to_cpp(eye), to_cpp(forward), to_cpp(cone), to_cpp(target), to_cpp(factor), to_cpp(out)));
}

SlStatus sl_in_reach2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object,
                      SlMaskSpan mask) noexcept {
    return to_c(in_reach(to_cpp(eye), to_cpp(forward), to_cpp(reach), to_cpp(object), to_cpp(mask)));
}

SlStatus sl_in_reach3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object,
                      SlMaskSpan mask) noexcept {
    return to_c(in_reach(to_cpp(eye), to_cpp(forward), to_cpp(reach), to_cpp(object), to_cpp(mask)));
}

SlStatus sl_pick_prompt2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object, uint32_t* choice,
                         const SlPromptOptions* options) noexcept {
    const auto given = read_or_default(options);
    return choice != nullptr && given ? to_c(pick_prompt(to_cpp(eye), to_cpp(forward), to_cpp(reach),
                                                         to_cpp(object), *choice, *given))
                                      : refused;
}

SlStatus sl_pick_prompt3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object, uint32_t* choice,
                         const SlPromptOptions* options) noexcept {
    const auto given = read_or_default(options);
    return choice != nullptr && given ? to_c(pick_prompt(to_cpp(eye), to_cpp(forward), to_cpp(reach),
                                                         to_cpp(object), *choice, *given))
                                      : refused;
}

SlStatus sl_in_sphere_trigger2(SlVec2In position, SlVec2In facing, const SlSphereTrigger2* trigger,
                               SlMaskSpan mask) noexcept {
    const auto given = read(trigger);
    return given ? to_c(in_sphere_trigger(to_cpp(position), to_cpp(facing), *given, to_cpp(mask))) : refused;
}

SlStatus sl_in_sphere_trigger3(SlVec3In position, SlVec3In facing, const SlSphereTrigger3* trigger,
                               SlMaskSpan mask) noexcept {
    const auto given = read(trigger);
    return given ? to_c(in_sphere_trigger(to_cpp(position), to_cpp(facing), *given, to_cpp(mask))) : refused;
}

SlStatus sl_in_box_trigger2(SlVec2In position, SlVec2In facing, const SlBoxTrigger2* trigger,
                            SlMaskSpan mask) noexcept {
    const auto given = read(trigger);
    return given ? to_c(in_box_trigger(to_cpp(position), to_cpp(facing), *given, to_cpp(mask))) : refused;
}

SlStatus sl_in_box_trigger3(SlVec3In position, SlVec3In facing, const SlBoxTrigger3* trigger,
                            SlMaskSpan mask) noexcept {
    const auto given = read(trigger);
    return given ? to_c(in_box_trigger(to_cpp(position), to_cpp(facing), *given, to_cpp(mask))) : refused;
}

SlStatus sl_crossed_gate2(SlVec2In previous, SlVec2In position, const SlGate2* gate,
                          SlMaskSpan mask) noexcept {
    const auto given = read(gate);
    return given ? to_c(crossed_gate(to_cpp(previous), to_cpp(position), *given, to_cpp(mask))) : refused;
}

SlStatus sl_crossed_gate3(SlVec3In previous, SlVec3In position, const SlGate3* gate,
                          SlMaskSpan mask) noexcept {
    const auto given = read(gate);
    return given ? to_c(crossed_gate(to_cpp(previous), to_cpp(position), *given, to_cpp(mask))) : refused;
}

SlStatus sl_compare(SlFloatIn a, SlComparison comparison, SlFloatIn b, SlMaskSpan mask) noexcept {
    return to_c(compare(to_cpp(a), static_cast<Comparison>(comparison), to_cpp(b), to_cpp(mask)));
}

SlStatus sl_mask_and(SlMaskView a, SlMaskView b, SlMaskSpan out) noexcept {
    return to_c(mask_and(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_mask_or(SlMaskView a, SlMaskView b, SlMaskSpan out) noexcept {
    return to_c(mask_or(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_mask_and_not(SlMaskView a, SlMaskView b, SlMaskSpan out) noexcept {
    return to_c(mask_and_not(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_mask_not(SlMaskView a, SlMaskSpan out) noexcept { return to_c(mask_not(to_cpp(a), to_cpp(out))); }

SlStatus sl_to_indices(SlMaskView mask, SlUint32Span out, size_t* count) noexcept {
    return count != nullptr ? to_c(to_indices(to_cpp(mask), to_cpp(out), *count)) : refused;
}

SlStatus sl_select(SlMaskView mask, SlFloatIn if_set, SlFloatIn if_clear, SlFloatSpan out) noexcept {
    return to_c(select(to_cpp(mask), to_cpp(if_set), to_cpp(if_clear), to_cpp(out)));
}

SlStatus sl_select2(SlMaskView mask, SlVec2In if_set, SlVec2In if_clear, SlVec2Span out) noexcept {
    return to_c(select(to_cpp(mask), to_cpp(if_set), to_cpp(if_clear), to_cpp(out)));
}

SlStatus sl_select3(SlMaskView mask, SlVec3In if_set, SlVec3In if_clear, SlVec3Span out) noexcept {
    return to_c(select(to_cpp(mask), to_cpp(if_set), to_cpp(if_clear), to_cpp(out)));
}

SlStatus sl_gather(SlFloatIn source, SlUint32View indices, SlFloatSpan out) noexcept {
    return to_c(gather(to_cpp(source), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_gather2(SlVec2In source, SlUint32View indices, SlVec2Span out) noexcept {
    return to_c(gather(to_cpp(source), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_gather3(SlVec3In source, SlUint32View indices, SlVec3Span out) noexcept {
    return to_c(gather(to_cpp(source), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_scatter(SlFloatIn values, SlUint32View indices, SlFloatSpan out) noexcept {
    return to_c(scatter(to_cpp(values), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_scatter2(SlVec2In values, SlUint32View indices, SlVec2Span out) noexcept {
    return to_c(scatter(to_cpp(values), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_scatter3(SlVec3In values, SlUint32View indices, SlVec3Span out) noexcept {
    return to_c(scatter(to_cpp(values), to_cpp(indices), to_cpp(out)));
}

SlStatus sl_load_strided(SlStridedView source, SlFloatSpan out) noexcept {
    return to_c(load_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_strided2(SlStridedView source, SlVec2Span out) noexcept {
    return to_c(load_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_strided3(SlStridedView source, SlVec3Span out) noexcept {
    return to_c(load_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_strided4(SlStridedView source, SlQuatSpan out) noexcept {
    return to_c(load_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_strided_uint32(SlStridedView source, SlUint32Span out) noexcept {
    return to_c(load_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_strided_cones(SlStridedView source, SlConeSpan out) noexcept {
    return to_c(load_strided(to_cpp(source), ConeSpan(to_cpp(out.storage))));
}

SlStatus sl_store_strided(SlFloatIn source, SlStridedSpan out) noexcept {
    return to_c(store_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_store_strided2(SlVec2In source, SlStridedSpan out) noexcept {
    return to_c(store_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_store_strided3(SlVec3In source, SlStridedSpan out) noexcept {
    return to_c(store_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_store_strided4(SlQuatIn source, SlStridedSpan out) noexcept {
    return to_c(store_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_store_strided_uint32(SlUint32In source, SlStridedSpan out) noexcept {
    return to_c(store_strided(to_cpp(source), to_cpp(out)));
}

SlStatus sl_load_relative2(SlStridedView source, SlOrigin2 origin, SlVec2Span out) noexcept {
    return to_c(load_relative(to_cpp(source), to_cpp(origin), to_cpp(out)));
}

SlStatus sl_load_relative3(SlStridedView source, SlOrigin3 origin, SlVec3Span out) noexcept {
    return to_c(load_relative(to_cpp(source), to_cpp(origin), to_cpp(out)));
}
