// The C API of 0.1.0 without its comments: what a program that is already compiled believes. Never edit it.
#ifndef SIGHTLANE_0_1_H
#define SIGHTLANE_0_1_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
typedef int32_t SlStatus;
enum {
    SL_STATUS_OK,
    SL_STATUS_SIZE_MISMATCH,
    SL_STATUS_OVERLAP,
    SL_STATUS_INVALID_ARGUMENT,
    SL_STATUS_UNSUPPORTED_BACKEND,
    SL_STATUS_OUT_OF_MEMORY,
    SL_STATUS_TOO_MANY_PAIRS
};
const char* sl_status_to_string(SlStatus status);
int32_t sl_version(void);
const char* sl_version_string(void);
typedef int32_t SlBackend;
enum { SL_BACKEND_SCALAR, SL_BACKEND_SSE2, SL_BACKEND_AVX2, SL_BACKEND_AVX512, SL_BACKEND_NEON };
size_t sl_available_backends(SlBackend* backends, size_t capacity);
SlBackend sl_active_backend(void);
SlStatus sl_set_backend(SlBackend backend);
const char* sl_backend_to_string(SlBackend backend);
bool sl_float_mode_is_default(void);
typedef void (*SlTask)(void* data, uint32_t index);
typedef struct SlExecutor {
    void (*run)(void* context, uint32_t task_count, SlTask task, void* data);
    void* context;
    uint32_t thread_count;
} SlExecutor;
void sl_task_run(SlTask task, void* data, uint32_t index);
typedef struct SlRange {
    size_t first;
    size_t count;
} SlRange;
typedef SlStatus (*SlJob)(void* data, SlRange range);
SlRange sl_split(size_t count, size_t parts, size_t i);
SlStatus sl_for_each_range(SlExecutor executor, size_t count, SlJob job, void* data);
typedef struct SlAllocator {
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*deallocate)(void* context, void* block, size_t size, size_t alignment);
    void* context;
} SlAllocator;
#include <math.h>
#define SL_UNLIMITED INFINITY
#define SL_NO_INDEX UINT32_MAX
#define SL_ABSENT SIZE_MAX
typedef struct SlVec2 {
    float x, y;
} SlVec2;
typedef struct SlVec3 {
    float x, y, z;
} SlVec3;
typedef struct SlQuat {
    float x, y, z, w;
} SlQuat;
typedef struct SlFloatView {
    const float* data;
    size_t size;
} SlFloatView;
typedef struct SlFloatSpan {
    float* data;
    size_t size;
} SlFloatSpan;
typedef struct SlUint32View {
    const uint32_t* data;
    size_t size;
} SlUint32View;
typedef struct SlUint32Span {
    uint32_t* data;
    size_t size;
} SlUint32Span;
typedef struct SlVec2View {
    const float *x, *y;
    size_t size;
} SlVec2View;
typedef struct SlVec2Span {
    float *x, *y;
    size_t size;
} SlVec2Span;
typedef struct SlVec3View {
    const float *x, *y, *z;
    size_t size;
} SlVec3View;
typedef struct SlVec3Span {
    float *x, *y, *z;
    size_t size;
} SlVec3Span;
typedef struct SlQuatView {
    const float *x, *y, *z, *w;
    size_t size;
} SlQuatView;
typedef struct SlQuatSpan {
    float *x, *y, *z, *w;
    size_t size;
} SlQuatSpan;
typedef struct SlMaskView {
    const uint64_t* words;
    size_t size;
} SlMaskView;
typedef struct SlMaskSpan {
    uint64_t* words;
    size_t size;
} SlMaskSpan;
#define SL_MASK_WORDS(size) ((size) / 64 + ((size) % 64 != 0))
static inline SlMaskView sl_mask_view(SlMaskSpan span) {
    const SlMaskView view = {span.words, span.size};
    return view;
}
static inline bool sl_mask_view_get(SlMaskView mask, size_t i) {
    return (mask.words[i / 64] >> (i % 64) & 1) != 0;
}
static inline void sl_mask_span_set(SlMaskSpan mask, size_t i, bool value) {
    const uint64_t bit = UINT64_C(1) << (i % 64);
    mask.words[i / 64] = value ? mask.words[i / 64] | bit : mask.words[i / 64] & ~bit;
}
size_t sl_mask_view_count(SlMaskView mask);
bool sl_mask_view_any(SlMaskView mask);
bool sl_mask_view_all(SlMaskView mask);
typedef struct SlCone {
    SlVec3 packed;
} SlCone;
SlCone sl_cone_default(void);
SlCone sl_cone_from_fov_degrees(float full_angle, float range);
SlCone sl_cone_from_fov_radians(float full_angle, float range);
SlCone sl_cone_from_cosine(float min_cosine, float range);
SlCone sl_cone_with_near_radius(SlCone cone, float radius);
bool sl_cone_valid(SlCone cone);
float sl_cone_min_cosine(SlCone cone);
float sl_cone_range(SlCone cone);
float sl_cone_near_radius(SlCone cone);
typedef struct SlConeSpan {
    SlVec3Span storage;
} SlConeSpan;
SlStatus sl_cone_span_set(SlConeSpan cones, size_t i, SlCone cone);
static inline SlCone sl_cone_span_get(SlConeSpan cones, size_t i) {
    const SlCone cone = {{cones.storage.x[i], cones.storage.y[i], cones.storage.z[i]}};
    return cone;
}
typedef struct SlFloatIn {
    SlFloatView view;
    float value;
    bool is_single;
} SlFloatIn;
static inline SlFloatIn sl_float_one(float value) {
    const SlFloatIn in = {{NULL, 0}, value, true};
    return in;
}
static inline SlFloatIn sl_float_many(const float* data, size_t size) {
    const SlFloatIn in = {{data, size}, 0, false};
    return in;
}
static inline SlFloatIn sl_float_in(SlFloatSpan span) { return sl_float_many(span.data, span.size); }
typedef struct SlUint32In {
    SlUint32View view;
    uint32_t value;
    bool is_single;
} SlUint32In;
static inline SlUint32In sl_uint32_one(uint32_t value) {
    const SlUint32In in = {{NULL, 0}, value, true};
    return in;
}
static inline SlUint32In sl_uint32_many(const uint32_t* data, size_t size) {
    const SlUint32In in = {{data, size}, 0, false};
    return in;
}
static inline SlUint32In sl_uint32_in(SlUint32Span span) { return sl_uint32_many(span.data, span.size); }
typedef struct SlVec2In {
    SlVec2View view;
    SlVec2 value;
    bool is_single;
} SlVec2In;
static inline SlVec2In sl_vec2_one(float x, float y) {
    const SlVec2In in = {{NULL, NULL, 0}, {x, y}, true};
    return in;
}
static inline SlVec2In sl_vec2_many(const float* x, const float* y, size_t size) {
    const SlVec2In in = {{x, y, size}, {0, 0}, false};
    return in;
}
static inline SlVec2In sl_vec2_in(SlVec2Span span) { return sl_vec2_many(span.x, span.y, span.size); }
typedef struct SlVec3In {
    SlVec3View view;
    SlVec3 value;
    bool is_single;
} SlVec3In;
static inline SlVec3In sl_vec3_one(float x, float y, float z) {
    const SlVec3In in = {{NULL, NULL, NULL, 0}, {x, y, z}, true};
    return in;
}
static inline SlVec3In sl_vec3_many(const float* x, const float* y, const float* z, size_t size) {
    const SlVec3In in = {{x, y, z, size}, {0, 0, 0}, false};
    return in;
}
static inline SlVec3In sl_vec3_in(SlVec3Span span) { return sl_vec3_many(span.x, span.y, span.z, span.size); }
typedef struct SlQuatIn {
    SlQuatView view;
    SlQuat value;
    bool is_single;
} SlQuatIn;
static inline SlQuatIn sl_quat_one(float x, float y, float z, float w) {
    const SlQuatIn in = {{NULL, NULL, NULL, NULL, 0}, {x, y, z, w}, true};
    return in;
}
static inline SlQuatIn sl_quat_many(const float* x, const float* y, const float* z, const float* w,
                                    size_t size) {
    const SlQuatIn in = {{x, y, z, w, size}, {0, 0, 0, 0}, false};
    return in;
}
static inline SlQuatIn sl_quat_in(SlQuatSpan span) {
    return sl_quat_many(span.x, span.y, span.z, span.w, span.size);
}
typedef struct SlConeIn {
    SlVec3View view;
    SlCone value;
    bool is_single;
} SlConeIn;
static inline SlConeIn sl_cone_one(SlCone cone) {
    const SlConeIn in = {{NULL, NULL, NULL, 0}, {{cone.packed.x, cone.packed.y, cone.packed.z}}, true};
    return in;
}
static inline SlConeIn sl_cone_many(const float* x, const float* y, const float* z, size_t size) {
    const SlConeIn in = {{x, y, z, size}, {{0, 0, 0}}, false};
    return in;
}
static inline SlConeIn sl_cone_in(SlConeSpan span) {
    return sl_cone_many(span.storage.x, span.storage.y, span.storage.z, span.storage.size);
}
typedef int32_t SlComparison;
enum {
    SL_COMPARISON_LESS,
    SL_COMPARISON_LESS_EQUAL,
    SL_COMPARISON_GREATER,
    SL_COMPARISON_GREATER_EQUAL,
    SL_COMPARISON_EQUAL,
    SL_COMPARISON_NOT_EQUAL
};
typedef int32_t SlPrefer;
enum { SL_PREFER_CENTRAL, SL_PREFER_NEAREST };
typedef struct SlStridedView {
    const void* first;
    size_t stride_bytes;
    size_t size;
} SlStridedView;
typedef struct SlStridedSpan {
    void* first;
    size_t stride_bytes;
    size_t size;
} SlStridedSpan;
typedef struct SlOrigin2 {
    double x, y;
} SlOrigin2;
typedef struct SlOrigin3 {
    double x, y, z;
} SlOrigin3;
typedef struct SlSteerOptions {
    size_t struct_size;
    SlMaskView where;
} SlSteerOptions;
typedef struct SlMoveOptions {
    size_t struct_size;
    SlMaskView where;
    SlMaskSpan arrived;
} SlMoveOptions;
typedef struct SlRotateOptions {
    size_t struct_size;
    SlMaskView where;
    SlVec3In up;
} SlRotateOptions;
typedef struct SlViewOptions2 {
    size_t struct_size;
    SlFloatIn target_radius;
} SlViewOptions2;
typedef struct SlViewOptions3 {
    size_t struct_size;
    SlFloatIn target_radius;
    SlFloatIn vertical_fov_degrees;
    SlVec3In up;
} SlViewOptions3;
typedef struct SlPromptOptions {
    size_t struct_size;
    SlPrefer prefer;
    uint32_t current;
    float margin;
} SlPromptOptions;
typedef struct SlSphereTrigger2 {
    size_t struct_size;
    SlVec2In center;
    SlVec2In forward;
    SlFloatIn radius;
} SlSphereTrigger2;
typedef struct SlSphereTrigger3 {
    size_t struct_size;
    SlVec3In center;
    SlVec3In forward;
    SlFloatIn radius;
} SlSphereTrigger3;
typedef struct SlBoxTrigger2 {
    size_t struct_size;
    SlVec2In center;
    SlVec2In forward;
    SlFloatIn half_depth;
    SlFloatIn half_width;
} SlBoxTrigger2;
typedef struct SlBoxTrigger3 {
    size_t struct_size;
    SlVec3In center;
    SlVec3In forward;
    SlFloatIn half_depth;
    SlFloatIn half_width;
    SlFloatIn half_height;
    SlVec3In up;
} SlBoxTrigger3;
typedef struct SlGate2 {
    size_t struct_size;
    SlVec2In center;
    SlVec2In forward;
    SlFloatIn half_width;
} SlGate2;
typedef struct SlGate3 {
    size_t struct_size;
    SlVec3In center;
    SlVec3In forward;
    SlFloatIn half_width;
    SlFloatIn half_height;
    SlVec3In up;
} SlGate3;
SlStatus sl_steer_options_defaults(SlSteerOptions* options, size_t struct_size);
SlStatus sl_move_options_defaults(SlMoveOptions* options, size_t struct_size);
SlStatus sl_rotate_options_defaults(SlRotateOptions* options, size_t struct_size);
SlStatus sl_view_options2_defaults(SlViewOptions2* options, size_t struct_size);
SlStatus sl_view_options3_defaults(SlViewOptions3* options, size_t struct_size);
SlStatus sl_prompt_options_defaults(SlPromptOptions* options, size_t struct_size);
SlStatus sl_sphere_trigger2_defaults(SlSphereTrigger2* trigger, size_t struct_size);
SlStatus sl_sphere_trigger3_defaults(SlSphereTrigger3* trigger, size_t struct_size);
SlStatus sl_box_trigger2_defaults(SlBoxTrigger2* trigger, size_t struct_size);
SlStatus sl_box_trigger3_defaults(SlBoxTrigger3* trigger, size_t struct_size);
SlStatus sl_gate2_defaults(SlGate2* gate, size_t struct_size);
SlStatus sl_gate3_defaults(SlGate3* gate, size_t struct_size);
SlStatus sl_add(SlFloatIn a, SlFloatIn b, SlFloatSpan out);
SlStatus sl_add2(SlVec2In a, SlVec2In b, SlVec2Span out);
SlStatus sl_add3(SlVec3In a, SlVec3In b, SlVec3Span out);
SlStatus sl_subtract(SlFloatIn a, SlFloatIn b, SlFloatSpan out);
SlStatus sl_subtract2(SlVec2In a, SlVec2In b, SlVec2Span out);
SlStatus sl_subtract3(SlVec3In a, SlVec3In b, SlVec3Span out);
SlStatus sl_scale(SlFloatIn v, SlFloatIn s, SlFloatSpan out);
SlStatus sl_scale2(SlVec2In v, SlFloatIn s, SlVec2Span out);
SlStatus sl_scale3(SlVec3In v, SlFloatIn s, SlVec3Span out);
SlStatus sl_add_scaled(SlFloatIn a, SlFloatIn b, SlFloatIn s, SlFloatSpan out, const SlSteerOptions* options);
SlStatus sl_add_scaled2(SlVec2In a, SlVec2In b, SlFloatIn s, SlVec2Span out, const SlSteerOptions* options);
SlStatus sl_add_scaled3(SlVec3In a, SlVec3In b, SlFloatIn s, SlVec3Span out, const SlSteerOptions* options);
SlStatus sl_lerp(SlFloatIn a, SlFloatIn b, SlFloatIn t, SlFloatSpan out);
SlStatus sl_lerp2(SlVec2In a, SlVec2In b, SlFloatIn t, SlVec2Span out);
SlStatus sl_lerp3(SlVec3In a, SlVec3In b, SlFloatIn t, SlVec3Span out);
SlStatus sl_dot2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_dot3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_cross2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_cross3(SlVec3In a, SlVec3In b, SlVec3Span out);
SlStatus sl_length2(SlVec2In v, SlFloatSpan out);
SlStatus sl_length3(SlVec3In v, SlFloatSpan out);
SlStatus sl_length_squared2(SlVec2In v, SlFloatSpan out);
SlStatus sl_length_squared3(SlVec3In v, SlFloatSpan out);
SlStatus sl_distance2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_distance3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_distance_squared2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_distance_squared3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_normalize2(SlVec2In v, SlVec2Span out);
SlStatus sl_normalize3(SlVec3In v, SlVec3Span out);
SlStatus sl_normalize_or2(SlVec2In v, SlVec2In fallback, SlVec2Span out);
SlStatus sl_normalize_or3(SlVec3In v, SlVec3In fallback, SlVec3Span out);
SlStatus sl_direction2(SlVec2In from, SlVec2In to, SlVec2Span out, const SlSteerOptions* options);
SlStatus sl_direction3(SlVec3In from, SlVec3In to, SlVec3Span out, const SlSteerOptions* options);
SlStatus sl_direction_and_distance2(SlVec2In from, SlVec2In to, SlVec2Span direction, SlFloatSpan distance,
                                    const SlSteerOptions* options);
SlStatus sl_direction_and_distance3(SlVec3In from, SlVec3In to, SlVec3Span direction, SlFloatSpan distance,
                                    const SlSteerOptions* options);
SlStatus sl_project2(SlVec2In v, SlVec2In onto, SlVec2Span out);
SlStatus sl_project3(SlVec3In v, SlVec3In onto, SlVec3Span out);
SlStatus sl_scalar_project2(SlVec2In v, SlVec2In onto, SlFloatSpan out);
SlStatus sl_scalar_project3(SlVec3In v, SlVec3In onto, SlFloatSpan out);
SlStatus sl_reject2(SlVec2In v, SlVec2In onto, SlVec2Span out);
SlStatus sl_reject3(SlVec3In v, SlVec3In onto, SlVec3Span out);
SlStatus sl_reflect2(SlVec2In v, SlVec2In normal, SlVec2Span out);
SlStatus sl_reflect3(SlVec3In v, SlVec3In normal, SlVec3Span out);
SlStatus sl_clamp_length2(SlVec2In v, SlFloatIn max_length, SlVec2Span out);
SlStatus sl_clamp_length3(SlVec3In v, SlFloatIn max_length, SlVec3Span out);
SlStatus sl_cos_between2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_cos_between3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_signed_angle2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_signed_angle3(SlVec3In a, SlVec3In b, SlVec3In axis, SlFloatSpan out);
SlStatus sl_heading_radians2(SlVec2In v, SlFloatSpan out);
SlStatus sl_heading_degrees2(SlVec2In v, SlFloatSpan out);
SlStatus sl_direction_from_degrees2(SlFloatIn degrees, SlVec2Span out);
SlStatus sl_direction_from_radians2(SlFloatIn radians, SlVec2Span out);
SlStatus sl_lengthdir2(SlFloatIn length, SlFloatIn degrees, SlVec2Span out);
SlStatus sl_forward_from_quaternion3(SlQuatIn rotation, SlVec3In local_axis, SlVec3Span out);
SlStatus sl_velocity_towards2(SlVec2In from, SlVec2In to, SlFloatIn speed, SlVec2Span out,
                              const SlSteerOptions* options);
SlStatus sl_velocity_towards3(SlVec3In from, SlVec3In to, SlFloatIn speed, SlVec3Span out,
                              const SlSteerOptions* options);
SlStatus sl_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                          const SlMoveOptions* options);
SlStatus sl_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                          const SlMoveOptions* options);
SlStatus sl_rotate_towards2(SlVec2In v, SlVec2In direction, SlFloatIn max_radians, SlVec2Span out,
                            const SlRotateOptions* options);
SlStatus sl_rotate_towards3(SlVec3In v, SlVec3In direction, SlFloatIn max_radians, SlVec3Span out,
                            const SlRotateOptions* options);
SlStatus sl_turn_to_face2(SlVec2In forward, SlVec2In eye, SlVec2In target, SlFloatIn max_radians,
                          SlVec2Span out, const SlRotateOptions* options);
SlStatus sl_turn_to_face3(SlVec3In forward, SlVec3In eye, SlVec3In target, SlFloatIn max_radians,
                          SlVec3Span out, const SlRotateOptions* options);
SlStatus sl_in_range2(SlVec2In a, SlVec2In b, SlFloatIn radius, SlMaskSpan mask);
SlStatus sl_in_range3(SlVec3In a, SlVec3In b, SlFloatIn radius, SlMaskSpan mask);
SlStatus sl_in_front2(SlVec2In eye, SlVec2In forward, SlVec2In target, SlMaskSpan mask);
SlStatus sl_in_front3(SlVec3In eye, SlVec3In forward, SlVec3In target, SlMaskSpan mask);
SlStatus sl_in_cone2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target, SlMaskSpan mask,
                     const SlViewOptions2* options);
SlStatus sl_in_cone3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target, SlMaskSpan mask,
                     const SlViewOptions3* options);
SlStatus sl_visibility2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target, SlFloatIn factor,
                        SlFloatSpan out);
SlStatus sl_visibility3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target, SlFloatIn factor,
                        SlFloatSpan out);
SlStatus sl_in_reach2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object, SlMaskSpan mask);
SlStatus sl_in_reach3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object, SlMaskSpan mask);
SlStatus sl_pick_prompt2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In object, uint32_t* choice,
                         const SlPromptOptions* options);
SlStatus sl_pick_prompt3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In object, uint32_t* choice,
                         const SlPromptOptions* options);
SlStatus sl_in_sphere_trigger2(SlVec2In position, SlVec2In facing, const SlSphereTrigger2* trigger,
                               SlMaskSpan mask);
SlStatus sl_in_sphere_trigger3(SlVec3In position, SlVec3In facing, const SlSphereTrigger3* trigger,
                               SlMaskSpan mask);
SlStatus sl_in_box_trigger2(SlVec2In position, SlVec2In facing, const SlBoxTrigger2* trigger,
                            SlMaskSpan mask);
SlStatus sl_in_box_trigger3(SlVec3In position, SlVec3In facing, const SlBoxTrigger3* trigger,
                            SlMaskSpan mask);
SlStatus sl_crossed_gate2(SlVec2In previous, SlVec2In position, const SlGate2* gate, SlMaskSpan mask);
SlStatus sl_crossed_gate3(SlVec3In previous, SlVec3In position, const SlGate3* gate, SlMaskSpan mask);
SlStatus sl_compare(SlFloatIn a, SlComparison comparison, SlFloatIn b, SlMaskSpan mask);
SlStatus sl_mask_and(SlMaskView a, SlMaskView b, SlMaskSpan out);
SlStatus sl_mask_or(SlMaskView a, SlMaskView b, SlMaskSpan out);
SlStatus sl_mask_and_not(SlMaskView a, SlMaskView b, SlMaskSpan out);
SlStatus sl_mask_not(SlMaskView a, SlMaskSpan out);
SlStatus sl_to_indices(SlMaskView mask, SlUint32Span out, size_t* count);
SlStatus sl_select(SlMaskView mask, SlFloatIn if_set, SlFloatIn if_clear, SlFloatSpan out);
SlStatus sl_select2(SlMaskView mask, SlVec2In if_set, SlVec2In if_clear, SlVec2Span out);
SlStatus sl_select3(SlMaskView mask, SlVec3In if_set, SlVec3In if_clear, SlVec3Span out);
SlStatus sl_gather(SlFloatIn source, SlUint32View indices, SlFloatSpan out);
SlStatus sl_gather2(SlVec2In source, SlUint32View indices, SlVec2Span out);
SlStatus sl_gather3(SlVec3In source, SlUint32View indices, SlVec3Span out);
SlStatus sl_scatter(SlFloatIn values, SlUint32View indices, SlFloatSpan out);
SlStatus sl_scatter2(SlVec2In values, SlUint32View indices, SlVec2Span out);
SlStatus sl_scatter3(SlVec3In values, SlUint32View indices, SlVec3Span out);
SlStatus sl_load_strided(SlStridedView source, SlFloatSpan out);
SlStatus sl_load_strided2(SlStridedView source, SlVec2Span out);
SlStatus sl_load_strided3(SlStridedView source, SlVec3Span out);
SlStatus sl_load_strided4(SlStridedView source, SlQuatSpan out);
SlStatus sl_load_strided_uint32(SlStridedView source, SlUint32Span out);
SlStatus sl_load_strided_cones(SlStridedView source, SlConeSpan out);
SlStatus sl_store_strided(SlFloatIn source, SlStridedSpan out);
SlStatus sl_store_strided2(SlVec2In source, SlStridedSpan out);
SlStatus sl_store_strided3(SlVec3In source, SlStridedSpan out);
SlStatus sl_store_strided4(SlQuatIn source, SlStridedSpan out);
SlStatus sl_store_strided_uint32(SlUint32In source, SlStridedSpan out);
SlStatus sl_load_relative2(SlStridedView source, SlOrigin2 origin, SlVec2Span out);
SlStatus sl_load_relative3(SlStridedView source, SlOrigin3 origin, SlVec3Span out);
SlStatus sl_fast_normalize2(SlVec2In v, SlVec2Span out);
SlStatus sl_fast_normalize3(SlVec3In v, SlVec3Span out);
SlStatus sl_fast_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out);
SlStatus sl_fast_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out);
SlStatus sl_fast_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                               const SlMoveOptions* options);
SlStatus sl_fast_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                               const SlMoveOptions* options);
#define SL_ALL_LAYERS UINT32_MAX
typedef struct SlSelf {
    SlUint32In indices;
    bool is_same_index;
} SlSelf;
typedef struct SlObservers2 {
    size_t struct_size;
    SlVec2In eye;
    SlVec2In forward;
    SlConeIn cone;
    SlSelf self;
    SlUint32In sees_layers;
} SlObservers2;
typedef struct SlObservers3 {
    size_t struct_size;
    SlVec3In eye;
    SlVec3In forward;
    SlConeIn cone;
    SlSelf self;
    SlUint32In sees_layers;
    SlFloatIn vertical_fov_degrees;
    SlVec3In up;
} SlObservers3;
typedef struct SlTargets2 {
    size_t struct_size;
    SlVec2In position;
    SlUint32In layers;
    SlFloatIn radius;
} SlTargets2;
typedef struct SlTargets3 {
    size_t struct_size;
    SlVec3In position;
    SlUint32In layers;
    SlFloatIn radius;
} SlTargets3;
typedef struct SlQuery {
    size_t struct_size;
    uint32_t nearest;
    size_t max_pairs;
    SlExecutor executor;
} SlQuery;
SlStatus sl_observers2_defaults(SlObservers2* observers, size_t struct_size);
SlStatus sl_observers3_defaults(SlObservers3* observers, size_t struct_size);
SlStatus sl_targets2_defaults(SlTargets2* targets, size_t struct_size);
SlStatus sl_targets3_defaults(SlTargets3* targets, size_t struct_size);
SlStatus sl_query_defaults(SlQuery* query, size_t struct_size);
typedef struct SlPerception2 SlPerception2;
typedef struct SlPerception3 SlPerception3;
SlStatus sl_perception2_create(const SlAllocator* allocator, SlPerception2** perception);
void sl_perception2_destroy(SlPerception2* perception);
SlStatus sl_perception2_update(SlPerception2* perception, const SlObservers2* observers,
                               const SlTargets2* targets, const SlQuery* query);
SlUint32View sl_perception2_targets_of(const SlPerception2* perception, size_t observer);
SlStatus sl_perception2_observers_of(SlPerception2* perception, size_t target, SlUint32View* observers);
size_t sl_perception2_pair_count(const SlPerception2* perception);
size_t sl_perception2_observer_count(const SlPerception2* perception);
size_t sl_perception2_target_count(const SlPerception2* perception);
SlStatus sl_perception3_create(const SlAllocator* allocator, SlPerception3** perception);
void sl_perception3_destroy(SlPerception3* perception);
SlStatus sl_perception3_update(SlPerception3* perception, const SlObservers3* observers,
                               const SlTargets3* targets, const SlQuery* query);
SlUint32View sl_perception3_targets_of(const SlPerception3* perception, size_t observer);
SlStatus sl_perception3_observers_of(SlPerception3* perception, size_t target, SlUint32View* observers);
size_t sl_perception3_pair_count(const SlPerception3* perception);
size_t sl_perception3_observer_count(const SlPerception3* perception);
size_t sl_perception3_target_count(const SlPerception3* perception);
#define SL_MAX_ANSWER_DELAY 3U
typedef struct SlUint64View {
    const uint64_t* data;
    size_t size;
} SlUint64View;
typedef struct SlTrackingFrame {
    size_t struct_size;
    double seconds;
    SlUint64View observer_ids;
    SlUint64View target_ids;
    SlConeIn gain_cone;
    SlFloatIn visibility_factor;
} SlTrackingFrame;
typedef struct SlTrackingOptions {
    size_t struct_size;
    bool occlusion;
    uint32_t ray_budget;
    float memory_seconds;
    float fill_per_second;
    float drain_per_second;
    float alert_threshold;
    const SlQuery* query;
} SlTrackingOptions;
SlStatus sl_tracking_frame_defaults(SlTrackingFrame* frame, size_t struct_size);
SlStatus sl_tracking_options_defaults(SlTrackingOptions* options, size_t struct_size);
typedef struct SlSightEvent {
    uint64_t observer;
    uint64_t target;
    uint32_t observer_index;
    uint32_t target_index;
} SlSightEvent;
typedef struct SlSightEventView {
    const SlSightEvent* data;
    size_t size;
} SlSightEventView;
typedef struct SlRays2 {
    uint64_t ticket;
    SlVec2View from;
    SlVec2View to;
    SlUint64View observer;
    SlUint64View target;
} SlRays2;
typedef struct SlContact2 {
    uint64_t target;
    double last_seen_seconds;
    SlVec2 last_seen_position;
    float visibility;
    float awareness;
    bool seen;
    bool alert;
} SlContact2;
typedef struct SlRays3 {
    uint64_t ticket;
    SlVec3View from;
    SlVec3View to;
    SlUint64View observer;
    SlUint64View target;
} SlRays3;
typedef struct SlContact3 {
    uint64_t target;
    double last_seen_seconds;
    SlVec3 last_seen_position;
    float visibility;
    float awareness;
    bool seen;
    bool alert;
} SlContact3;
typedef struct SlTracker2 SlTracker2;
typedef struct SlTracker3 SlTracker3;
SlStatus sl_tracker2_create(const SlAllocator* allocator, SlTracker2** tracker);
void sl_tracker2_destroy(SlTracker2* tracker);
SlStatus sl_tracker2_update(SlTracker2* tracker, const SlObservers2* observers, const SlTargets2* targets,
                            const SlTrackingFrame* frame, const SlTrackingOptions* options);
SlSightEventView sl_tracker2_gained(const SlTracker2* tracker);
SlSightEventView sl_tracker2_lost(const SlTracker2* tracker);
SlSightEventView sl_tracker2_alerted(const SlTracker2* tracker);
SlRays2 sl_tracker2_rays(const SlTracker2* tracker);
SlStatus sl_tracker2_answer(SlTracker2* tracker, uint64_t ticket, SlMaskView clear);
bool sl_tracker2_contact(const SlTracker2* tracker, uint64_t observer, uint64_t target, SlContact2* out);
size_t sl_tracker2_contacts_of(const SlTracker2* tracker, uint64_t observer, SlContact2* out,
                               size_t capacity);
size_t sl_tracker2_contact_count(const SlTracker2* tracker, uint64_t observer);
size_t sl_tracker2_pair_count(const SlTracker2* tracker);
SlStatus sl_tracker2_copy_from(SlTracker2* tracker, const SlTracker2* other);
SlStatus sl_tracker3_create(const SlAllocator* allocator, SlTracker3** tracker);
void sl_tracker3_destroy(SlTracker3* tracker);
SlStatus sl_tracker3_update(SlTracker3* tracker, const SlObservers3* observers, const SlTargets3* targets,
                            const SlTrackingFrame* frame, const SlTrackingOptions* options);
SlSightEventView sl_tracker3_gained(const SlTracker3* tracker);
SlSightEventView sl_tracker3_lost(const SlTracker3* tracker);
SlSightEventView sl_tracker3_alerted(const SlTracker3* tracker);
SlRays3 sl_tracker3_rays(const SlTracker3* tracker);
SlStatus sl_tracker3_answer(SlTracker3* tracker, uint64_t ticket, SlMaskView clear);
bool sl_tracker3_contact(const SlTracker3* tracker, uint64_t observer, uint64_t target, SlContact3* out);
size_t sl_tracker3_contacts_of(const SlTracker3* tracker, uint64_t observer, SlContact3* out,
                               size_t capacity);
size_t sl_tracker3_contact_count(const SlTracker3* tracker, uint64_t observer);
size_t sl_tracker3_pair_count(const SlTracker3* tracker);
SlStatus sl_tracker3_copy_from(SlTracker3* tracker, const SlTracker3* other);
#endif
