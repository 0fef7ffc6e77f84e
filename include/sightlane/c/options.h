// What kernels take besides arrays. A member's default is zero unless it says otherwise.
#ifndef SIGHTLANE_C_OPTIONS_H
#define SIGHTLANE_C_OPTIONS_H

#include <sightlane/c/inputs.h>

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

/// `size` elements, `stride_bytes` apart: one member of each struct in an array. Neither the member's type
/// nor its width is checked; a copy is refused only if it is wider than the stride.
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
    SlMaskView where; ///< SL_ABSENT by default.
} SlSteerOptions;

typedef struct SlMoveOptions {
    size_t struct_size;
    SlMaskView where;   ///< SL_ABSENT by default.
    SlMaskSpan arrived; ///< SL_ABSENT by default.
} SlMoveOptions;

typedef struct SlRotateOptions {
    size_t struct_size;
    SlMaskView where; ///< SL_ABSENT by default.
    SlVec3In up;      ///< +y by default.
} SlRotateOptions;

typedef struct SlViewOptions2 {
    size_t struct_size;
    SlFloatIn target_radius;
} SlViewOptions2;

typedef struct SlViewOptions3 {
    size_t struct_size;
    SlFloatIn target_radius;
    SlFloatIn vertical_fov_degrees; ///< 180 by default.
    SlVec3In up;                    ///< +y by default.
} SlViewOptions3;

typedef struct SlPromptOptions {
    size_t struct_size;
    SlPrefer prefer;
    uint32_t current; ///< SL_NO_INDEX by default.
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
    SlVec3In up; ///< +y by default.
} SlBoxTrigger3;

typedef struct SlGate2 {
    size_t struct_size;
    SlVec2In center;
    SlVec2In forward;
    SlFloatIn half_width; ///< Unlimited by default.
} SlGate2;

typedef struct SlGate3 {
    size_t struct_size;
    SlVec3In center;
    SlVec3In forward;
    SlFloatIn half_width;  ///< Unlimited by default.
    SlFloatIn half_height; ///< Unlimited by default.
    SlVec3In up;           ///< +y by default.
} SlGate3;

SL_API SlStatus sl_steer_options_defaults(SlSteerOptions* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_move_options_defaults(SlMoveOptions* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_rotate_options_defaults(SlRotateOptions* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_view_options2_defaults(SlViewOptions2* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_view_options3_defaults(SlViewOptions3* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_prompt_options_defaults(SlPromptOptions* options, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_sphere_trigger2_defaults(SlSphereTrigger2* trigger, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_sphere_trigger3_defaults(SlSphereTrigger3* trigger, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_box_trigger2_defaults(SlBoxTrigger2* trigger, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_box_trigger3_defaults(SlBoxTrigger3* trigger, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_gate2_defaults(SlGate2* gate, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_gate3_defaults(SlGate3* gate, size_t struct_size) SL_NOEXCEPT;

#endif
