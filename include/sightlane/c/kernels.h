// The kernels, under the name of the C++ header that states their contracts. Inputs come first, then the
// output, whose size is the element count, then `options`, which may be null.
#ifndef SIGHTLANE_C_KERNELS_H
#define SIGHTLANE_C_KERNELS_H

#include <sightlane/c/options.h>

// arithmetic.hpp

SL_API SlStatus sl_add(SlFloatIn a, SlFloatIn b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_add2(SlVec2In a, SlVec2In b, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_add3(SlVec3In a, SlVec3In b, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_subtract(SlFloatIn a, SlFloatIn b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_subtract2(SlVec2In a, SlVec2In b, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_subtract3(SlVec3In a, SlVec3In b, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_scale(SlFloatIn v, SlFloatIn s, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_scale2(SlVec2In v, SlFloatIn s, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_scale3(SlVec3In v, SlFloatIn s, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_add_scaled(SlFloatIn a, SlFloatIn b, SlFloatIn s, SlFloatSpan out,
                              const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_add_scaled2(SlVec2In a, SlVec2In b, SlFloatIn s, SlVec2Span out,
                               const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_add_scaled3(SlVec3In a, SlVec3In b, SlFloatIn s, SlVec3Span out,
                               const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_lerp(SlFloatIn a, SlFloatIn b, SlFloatIn t, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_lerp2(SlVec2In a, SlVec2In b, SlFloatIn t, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_lerp3(SlVec3In a, SlVec3In b, SlFloatIn t, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_dot2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_dot3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_cross2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_cross3(SlVec3In a, SlVec3In b, SlVec3Span out) SL_NOEXCEPT;

// geometry.hpp

SL_API SlStatus sl_length2(SlVec2In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_length3(SlVec3In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_length_squared2(SlVec2In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_length_squared3(SlVec3In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_distance2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_distance3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_distance_squared2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_distance_squared3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_normalize2(SlVec2In v, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_normalize3(SlVec3In v, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_normalize_or2(SlVec2In v, SlVec2In fallback, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_normalize_or3(SlVec3In v, SlVec3In fallback, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_direction2(SlVec2In from, SlVec2In to, SlVec2Span out,
                              const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_direction3(SlVec3In from, SlVec3In to, SlVec3Span out,
                              const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_direction_and_distance2(SlVec2In from, SlVec2In to, SlVec2Span direction,
                                           SlFloatSpan distance, const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_direction_and_distance3(SlVec3In from, SlVec3In to, SlVec3Span direction,
                                           SlFloatSpan distance, const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_project2(SlVec2In v, SlVec2In onto, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_project3(SlVec3In v, SlVec3In onto, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_scalar_project2(SlVec2In v, SlVec2In onto, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_scalar_project3(SlVec3In v, SlVec3In onto, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_reject2(SlVec2In v, SlVec2In onto, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_reject3(SlVec3In v, SlVec3In onto, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_reflect2(SlVec2In v, SlVec2In normal, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_reflect3(SlVec3In v, SlVec3In normal, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_clamp_length2(SlVec2In v, SlFloatIn max_length, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_clamp_length3(SlVec3In v, SlFloatIn max_length, SlVec3Span out) SL_NOEXCEPT;

// angles.hpp

SL_API SlStatus sl_cos_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_cos_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_signed_angle2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_signed_angle3(SlVec3In a, SlVec3In b, SlVec3In axis, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_heading_radians2(SlVec2In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_heading_degrees2(SlVec2In v, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_direction_from_degrees2(SlFloatIn degrees, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_direction_from_radians2(SlFloatIn radians, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_lengthdir2(SlFloatIn length, SlFloatIn degrees, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_forward_from_quaternion3(SlQuatIn rotation, SlVec3In local_axis,
                                            SlVec3Span out) SL_NOEXCEPT;

// steering.hpp

SL_API SlStatus sl_velocity_towards2(SlVec2In from, SlVec2In to, SlFloatIn speed, SlVec2Span out,
                                     const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_velocity_towards3(SlVec3In from, SlVec3In to, SlFloatIn speed, SlVec3Span out,
                                     const SlSteerOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                                 const SlMoveOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                                 const SlMoveOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_rotate_towards2(SlVec2In v, SlVec2In direction, SlFloatIn max_radians, SlVec2Span out,
                                   const SlRotateOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_rotate_towards3(SlVec3In v, SlVec3In direction, SlFloatIn max_radians, SlVec3Span out,
                                   const SlRotateOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_turn_to_face2(SlVec2In forward, SlVec2In eye, SlVec2In target, SlFloatIn max_radians,
                                 SlVec2Span out, const SlRotateOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_turn_to_face3(SlVec3In forward, SlVec3In eye, SlVec3In target, SlFloatIn max_radians,
                                 SlVec3Span out, const SlRotateOptions* options) SL_NOEXCEPT;

// vision.hpp

SL_API SlStatus sl_in_range2(SlVec2In a, SlVec2In b, SlFloatIn radius, SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_range3(SlVec3In a, SlVec3In b, SlFloatIn radius, SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_front2(SlVec2In eye, SlVec2In forward, SlVec2In target, SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_front3(SlVec3In eye, SlVec3In forward, SlVec3In target, SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_cone2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target, SlMaskSpan mask,
                            const SlViewOptions2* options) SL_NOEXCEPT;
SL_API SlStatus sl_in_cone3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target, SlMaskSpan mask,
                            const SlViewOptions3* options) SL_NOEXCEPT;

// visibility.hpp

SL_API SlStatus sl_visibility2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target,
                               SlFloatIn factor, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_visibility3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target,
                               SlFloatIn factor, SlFloatSpan out) SL_NOEXCEPT;

// prompts.hpp

SL_API SlStatus sl_in_reach2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object,
                             SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_reach3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object,
                             SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_pick_prompt2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object,
                                uint32_t* choice, const SlPromptOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_pick_prompt3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object,
                                uint32_t* choice, const SlPromptOptions* options) SL_NOEXCEPT;

// triggers.hpp

SL_API SlStatus sl_in_sphere_trigger2(SlVec2In position, SlVec2In facing, const SlSphereTrigger2* trigger,
                                      SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_sphere_trigger3(SlVec3In position, SlVec3In facing, const SlSphereTrigger3* trigger,
                                      SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_box_trigger2(SlVec2In position, SlVec2In facing, const SlBoxTrigger2* trigger,
                                   SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_in_box_trigger3(SlVec3In position, SlVec3In facing, const SlBoxTrigger3* trigger,
                                   SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_crossed_gate2(SlVec2In previous, SlVec2In position, const SlGate2* gate,
                                 SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_crossed_gate3(SlVec3In previous, SlVec3In position, const SlGate3* gate,
                                 SlMaskSpan mask) SL_NOEXCEPT;

// selection.hpp

SL_API SlStatus sl_compare(SlFloatIn a, SlComparison comparison, SlFloatIn b, SlMaskSpan mask) SL_NOEXCEPT;
SL_API SlStatus sl_mask_and(SlMaskView a, SlMaskView b, SlMaskSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_mask_or(SlMaskView a, SlMaskView b, SlMaskSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_mask_and_not(SlMaskView a, SlMaskView b, SlMaskSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_mask_not(SlMaskView a, SlMaskSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_to_indices(SlMaskView mask, SlUint32Span out, size_t* count) SL_NOEXCEPT;
SL_API SlStatus sl_select(SlMaskView mask, SlFloatIn if_set, SlFloatIn if_clear, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_select2(SlMaskView mask, SlVec2In if_set, SlVec2In if_clear, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_select3(SlMaskView mask, SlVec3In if_set, SlVec3In if_clear, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_gather(SlFloatIn source, SlUint32View indices, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_gather2(SlVec2In source, SlUint32View indices, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_gather3(SlVec3In source, SlUint32View indices, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_scatter(SlFloatIn values, SlUint32View indices, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_scatter2(SlVec2In values, SlUint32View indices, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_scatter3(SlVec3In values, SlUint32View indices, SlVec3Span out) SL_NOEXCEPT;

// layouts.hpp

SL_API SlStatus sl_load_strided(SlStridedView source, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_load_strided2(SlStridedView source, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_load_strided3(SlStridedView source, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_load_strided4(SlStridedView source, SlQuatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_load_strided_uint32(SlStridedView source, SlUint32Span out) SL_NOEXCEPT;
SL_API SlStatus sl_load_strided_cones(SlStridedView source, SlConeSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_store_strided(SlFloatIn source, SlStridedSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_store_strided2(SlVec2In source, SlStridedSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_store_strided3(SlVec3In source, SlStridedSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_store_strided4(SlQuatIn source, SlStridedSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_store_strided_uint32(SlUint32In source, SlStridedSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_load_relative2(SlStridedView source, SlOrigin2 origin, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_load_relative3(SlStridedView source, SlOrigin3 origin, SlVec3Span out) SL_NOEXCEPT;

// fast.hpp: THE BITS DIFFER BETWEEN CPUS AND BACK ENDS

SL_API SlStatus sl_fast_normalize2(SlVec2In v, SlVec2Span out) SL_NOEXCEPT;
SL_API SlStatus sl_fast_normalize3(SlVec3In v, SlVec3Span out) SL_NOEXCEPT;
SL_API SlStatus sl_fast_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_fast_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) SL_NOEXCEPT;
SL_API SlStatus sl_fast_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                                      const SlMoveOptions* options) SL_NOEXCEPT;
SL_API SlStatus sl_fast_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                                      const SlMoveOptions* options) SL_NOEXCEPT;

#endif
