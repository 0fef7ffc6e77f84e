// Sight over time: tracking.hpp. A member's default is zero, or an empty array, unless it says otherwise.
#ifndef SIGHTLANE_C_TRACKING_H
#define SIGHTLANE_C_TRACKING_H

#include <sightlane/c/perception.h>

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
    SlConeIn gain_cone;          ///< SL_ABSENT by default.
    SlFloatIn visibility_factor; ///< 1 by default.
} SlTrackingFrame;

typedef struct SlTrackingOptions {
    size_t struct_size;
    bool occlusion;
    uint32_t ray_budget;    ///< UINT32_MAX by default.
    float memory_seconds;   ///< 10 by default.
    float fill_per_second;  ///< 1 by default.
    float drain_per_second; ///< 0.5 by default.
    float alert_threshold;  ///< 1 by default.
    const SlQuery* query;   ///< A pointer, so that both structs can grow. May be null.
} SlTrackingOptions;

SL_API SlStatus sl_tracking_frame_defaults(SlTrackingFrame* frame, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_tracking_options_defaults(SlTrackingOptions* options, size_t struct_size) SL_NOEXCEPT;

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

/// Made and destroyed like a perception object. Views last until the next successful `update` or `copy_from`.
/// `contact` returns whether there is one, and writes it unless `out` is null; `contacts_of` returns how many
/// it wrote.
typedef struct SlTracker2 SlTracker2;
typedef struct SlTracker3 SlTracker3;

SL_API SlStatus sl_tracker2_create(const SlAllocator* allocator, SlTracker2** tracker) SL_NOEXCEPT;
SL_API void sl_tracker2_destroy(SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker2_update(SlTracker2* tracker, const SlObservers2* observers,
                                   const SlTargets2* targets, const SlTrackingFrame* frame,
                                   const SlTrackingOptions* options) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker2_gained(const SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker2_lost(const SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker2_alerted(const SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlRays2 sl_tracker2_rays(const SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker2_answer(SlTracker2* tracker, uint64_t ticket, SlMaskView clear) SL_NOEXCEPT;
SL_API bool sl_tracker2_contact(const SlTracker2* tracker, uint64_t observer, uint64_t target,
                                SlContact2* out) SL_NOEXCEPT;
SL_API size_t sl_tracker2_contacts_of(const SlTracker2* tracker, uint64_t observer, SlContact2* out,
                                      size_t capacity) SL_NOEXCEPT;
SL_API size_t sl_tracker2_contact_count(const SlTracker2* tracker, uint64_t observer) SL_NOEXCEPT;
SL_API size_t sl_tracker2_pair_count(const SlTracker2* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker2_copy_from(SlTracker2* tracker, const SlTracker2* other) SL_NOEXCEPT;

SL_API SlStatus sl_tracker3_create(const SlAllocator* allocator, SlTracker3** tracker) SL_NOEXCEPT;
SL_API void sl_tracker3_destroy(SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker3_update(SlTracker3* tracker, const SlObservers3* observers,
                                   const SlTargets3* targets, const SlTrackingFrame* frame,
                                   const SlTrackingOptions* options) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker3_gained(const SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker3_lost(const SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlSightEventView sl_tracker3_alerted(const SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlRays3 sl_tracker3_rays(const SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker3_answer(SlTracker3* tracker, uint64_t ticket, SlMaskView clear) SL_NOEXCEPT;
SL_API bool sl_tracker3_contact(const SlTracker3* tracker, uint64_t observer, uint64_t target,
                                SlContact3* out) SL_NOEXCEPT;
SL_API size_t sl_tracker3_contacts_of(const SlTracker3* tracker, uint64_t observer, SlContact3* out,
                                      size_t capacity) SL_NOEXCEPT;
SL_API size_t sl_tracker3_contact_count(const SlTracker3* tracker, uint64_t observer) SL_NOEXCEPT;
SL_API size_t sl_tracker3_pair_count(const SlTracker3* tracker) SL_NOEXCEPT;
SL_API SlStatus sl_tracker3_copy_from(SlTracker3* tracker, const SlTracker3* other) SL_NOEXCEPT;

#endif
