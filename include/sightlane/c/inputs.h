// Inputs: `value` for all elements if `is_single`, else one per element from `view`. For each type,
//   sl_TYPE_one    takes one value,
//   sl_TYPE_many   takes arrays and their length,
//   sl_TYPE_in     takes a span, such as the output of an earlier call.
//
// Where a call must know whether you set a member, the defaults function marks it as unset: it is single, and
// its `view.size` is SL_ABSENT. Whatever the functions here make counts as set, a zero too.
#ifndef SIGHTLANE_C_INPUTS_H
#define SIGHTLANE_C_INPUTS_H

#include <sightlane/c/arrays.h>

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

/// The same number on every axis, as a uniform scale is.
static inline SlVec2In sl_vec2_uniform(SlFloatIn in) {
    const float* const all = in.view.data;
    return in.is_single ? sl_vec2_one(in.value, in.value) : sl_vec2_many(all, all, in.view.size);
}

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

/// The same number on every axis, as a uniform scale is.
static inline SlVec3In sl_vec3_uniform(SlFloatIn in) {
    const float* const all = in.view.data;
    return in.is_single ? sl_vec3_one(in.value, in.value, in.value)
                        : sl_vec3_many(all, all, all, in.view.size);
}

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

/// The three arrays of an SlConeSpan.
static inline SlConeIn sl_cone_many(const float* x, const float* y, const float* z, size_t size) {
    const SlConeIn in = {{x, y, z, size}, {{0, 0, 0}}, false};
    return in;
}

static inline SlConeIn sl_cone_in(SlConeSpan span) {
    return sl_cone_many(span.storage.x, span.storage.y, span.storage.z, span.storage.size);
}

/// The target that an observer is, and so does not see. By default there is none.
typedef struct SlSelf {
    SlUint32In indices;
    bool is_same_index; ///< Observer i is target i, whatever `indices` holds.
} SlSelf;

/// The pairs of a perception or the seen pairs of a tracker, from its `as_pair_view` function. It only points
/// at them: ask for it again after each update. All zeros has no observers and no targets.
typedef struct SlPairView {
    const void* opaque;
} SlPairView;

#endif
