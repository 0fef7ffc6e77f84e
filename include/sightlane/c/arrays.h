// Values, and the caller's arrays. A view is read and a span is written; neither owns anything.
#ifndef SIGHTLANE_C_ARRAYS_H
#define SIGHTLANE_C_ARRAYS_H

#include <sightlane/c/runtime.h>
#include <sightlane/finite_math.h>

#include <float.h>
#include <math.h>

/// No limit. Infinity and the largest float both mean that, and -ffast-math does not allow the first.
#if SIGHTLANE_FINITE_MATH
#define SL_UNLIMITED FLT_MAX
#else
#define SL_UNLIMITED INFINITY
#endif

#define SL_ALL_LAYERS UINT32_MAX

/// The size, with null arrays, of an optional member that is not given. An empty array is given like any
/// other.
#define SL_ABSENT SIZE_MAX

typedef struct SlVec2 {
    float x, y;
} SlVec2;

typedef struct SlVec3 {
    float x, y, z;
} SlVec3;

/// A rotation; `w` is the real part.
typedef struct SlQuat {
    float x, y, z, w;
} SlQuat;

typedef struct SlOrigin2 {
    double x, y;
} SlOrigin2;

typedef struct SlOrigin3 {
    double x, y, z;
} SlOrigin3;

typedef struct SlFloatView {
    const float* data;
    size_t size;
} SlFloatView;

typedef struct SlFloatSpan {
    float* data;
    size_t size;
} SlFloatSpan;

typedef struct SlUint8View {
    const uint8_t* data;
    size_t size;
} SlUint8View;

typedef struct SlUint8Span {
    uint8_t* data;
    size_t size;
} SlUint8Span;

typedef struct SlUint16View {
    const uint16_t* data;
    size_t size;
} SlUint16View;

typedef struct SlUint32View {
    const uint32_t* data;
    size_t size;
} SlUint32View;

typedef struct SlUint32Span {
    uint32_t* data;
    size_t size;
} SlUint32Span;

typedef struct SlUint64View {
    const uint64_t* data;
    size_t size;
} SlUint64View;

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

/// Whole vectors, one after another, as a renderer takes them.
typedef struct SlPoints2 {
    const SlVec2* data;
    size_t size;
} SlPoints2;

typedef struct SlPoints3 {
    const SlVec3* data;
    size_t size;
} SlPoints3;

/// `size` elements, `stride_bytes` apart: one member of each struct in an array. A C pointer does not carry
/// the member's type or width, so a copy is refused only if it is wider than the stride. Doubles are for
/// sl_load_relative2 and sl_load_relative3.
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

// A mask: element i is bit i % 64 of word i / 64, and `size` counts elements.

typedef struct SlMaskView {
    const uint64_t* words;
    size_t size;
} SlMaskView;

typedef struct SlMaskSpan {
    uint64_t* words;
    size_t size;
} SlMaskSpan;

/// How many words a mask of `size` elements takes; a constant expression if `size` is one.
#define SL_MASK_WORDS(size) ((size) / 64 + ((size) % 64 != 0))

static inline SlMaskView sl_mask_view(SlMaskSpan span) {
    const SlMaskView view = {span.words, span.size};
    return view;
}

/// Bit `i < mask.size`.
static inline bool sl_mask_view_get(SlMaskView mask, size_t i) {
    return (mask.words[i / 64] >> (i % 64) & 1) != 0;
}

/// Writes bit `i < mask.size`.
static inline void sl_mask_span_set(SlMaskSpan mask, size_t i, bool value) {
    const uint64_t bit = UINT64_C(1) << (i % 64);
    mask.words[i / 64] = value ? mask.words[i / 64] | bit : mask.words[i / 64] & ~bit;
}

SL_API size_t sl_mask_view_count(SlMaskView mask) SL_NOEXCEPT;
SL_API bool sl_mask_view_any(SlMaskView mask) SL_NOEXCEPT;
SL_API bool sl_mask_view_all(SlMaskView mask) SL_NOEXCEPT;

/// A field of view with a range. Make one with the functions below: what it holds is private. An angle
/// outside [0, 360], a cosine outside [-1, 1], a negative radius or a NaN makes an invalid cone, and a call
/// given one returns SL_STATUS_INVALID_ARGUMENT.
typedef struct SlCone {
    SlVec3 packed;
} SlCone;

SL_API SlCone sl_cone_default(void) SL_NOEXCEPT; ///< Valid, and sees nothing.
SL_API SlCone sl_cone_from_fov_degrees(float full_angle, float range) SL_NOEXCEPT;
SL_API SlCone sl_cone_from_fov_radians(float full_angle, float range) SL_NOEXCEPT;
SL_API SlCone sl_cone_from_cosine(float min_cosine, float range) SL_NOEXCEPT;
SL_API SlCone sl_cone_with_near_radius(SlCone cone, float radius) SL_NOEXCEPT;
SL_API bool sl_cone_valid(SlCone cone) SL_NOEXCEPT;
SL_API float sl_cone_min_cosine(SlCone cone) SL_NOEXCEPT;
SL_API float sl_cone_range(SlCone cone) SL_NOEXCEPT;
SL_API float sl_cone_near_radius(SlCone cone) SL_NOEXCEPT;

/// One cone per agent, in three arrays of yours. Set every element before a call reads it.
typedef struct SlConeSpan {
    SlVec3Span storage;
} SlConeSpan;

SL_API SlStatus sl_cone_span_set(SlConeSpan cones, size_t i, SlCone cone) SL_NOEXCEPT;

/// Cone `i < cones.storage.size`.
static inline SlCone sl_cone_span_get(SlConeSpan cones, size_t i) {
    const SlCone cone = {{cones.storage.x[i], cones.storage.y[i], cones.storage.z[i]}};
    return cone;
}

#endif
