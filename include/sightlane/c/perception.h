// Who sees whom: perception.hpp. A member's default is zero, or an empty array, unless it says otherwise.
#ifndef SIGHTLANE_C_PERCEPTION_H
#define SIGHTLANE_C_PERCEPTION_H

#include <sightlane/c/inputs.h>

#define SL_ALL_LAYERS UINT32_MAX

/// The target that an observer is, and so does not see. By default there is none.
typedef struct SlSelf {
    SlUint32In indices;
    bool is_same_index; ///< Observer i is target i, whatever `indices` holds.
} SlSelf;

typedef struct SlObservers2 {
    size_t struct_size;
    SlVec2In eye;
    SlVec2In forward;
    SlConeIn cone;
    SlSelf self;
    SlUint32In sees_layers; ///< All by default.
} SlObservers2;

typedef struct SlObservers3 {
    size_t struct_size;
    SlVec3In eye;
    SlVec3In forward;
    SlConeIn cone;
    SlSelf self;
    SlUint32In sees_layers;         ///< All by default.
    SlFloatIn vertical_fov_degrees; ///< 180 by default.
    SlVec3In up;                    ///< +y by default.
} SlObservers3;

typedef struct SlTargets2 {
    size_t struct_size;
    SlVec2In position;
    SlUint32In layers; ///< All by default.
    SlFloatIn radius;
} SlTargets2;

typedef struct SlTargets3 {
    size_t struct_size;
    SlVec3In position;
    SlUint32In layers; ///< All by default.
    SlFloatIn radius;
} SlTargets3;

typedef struct SlQuery {
    size_t struct_size;
    uint32_t nearest; ///< 0, the default, keeps all.
    size_t max_pairs; ///< 2^28 by default.
    SlExecutor executor;
} SlQuery;

SL_API SlStatus sl_observers2_defaults(SlObservers2* observers, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_observers3_defaults(SlObservers3* observers, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_targets2_defaults(SlTargets2* targets, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_targets3_defaults(SlTargets3* targets, size_t struct_size) SL_NOEXCEPT;
SL_API SlStatus sl_query_defaults(SlQuery* query, size_t struct_size) SL_NOEXCEPT;

/// Kept between frames. `create` takes the object itself from `allocator` too, which may be null; `destroy`
/// accepts null. The views of a result are valid until the next successful update.
typedef struct SlPerception2 SlPerception2;
typedef struct SlPerception3 SlPerception3;

SL_API SlStatus sl_perception2_create(const SlAllocator* allocator, SlPerception2** perception) SL_NOEXCEPT;
SL_API void sl_perception2_destroy(SlPerception2* perception) SL_NOEXCEPT;
SL_API SlStatus sl_perception2_update(SlPerception2* perception, const SlObservers2* observers,
                                      const SlTargets2* targets, const SlQuery* query) SL_NOEXCEPT;
SL_API SlUint32View sl_perception2_targets_of(const SlPerception2* perception, size_t observer) SL_NOEXCEPT;
SL_API SlStatus sl_perception2_observers_of(SlPerception2* perception, size_t target,
                                            SlUint32View* observers) SL_NOEXCEPT;
SL_API size_t sl_perception2_pair_count(const SlPerception2* perception) SL_NOEXCEPT;
SL_API size_t sl_perception2_observer_count(const SlPerception2* perception) SL_NOEXCEPT;
SL_API size_t sl_perception2_target_count(const SlPerception2* perception) SL_NOEXCEPT;

SL_API SlStatus sl_perception3_create(const SlAllocator* allocator, SlPerception3** perception) SL_NOEXCEPT;
SL_API void sl_perception3_destroy(SlPerception3* perception) SL_NOEXCEPT;
SL_API SlStatus sl_perception3_update(SlPerception3* perception, const SlObservers3* observers,
                                      const SlTargets3* targets, const SlQuery* query) SL_NOEXCEPT;
SL_API SlUint32View sl_perception3_targets_of(const SlPerception3* perception, size_t observer) SL_NOEXCEPT;
SL_API SlStatus sl_perception3_observers_of(SlPerception3* perception, size_t target,
                                            SlUint32View* observers) SL_NOEXCEPT;
SL_API size_t sl_perception3_pair_count(const SlPerception3* perception) SL_NOEXCEPT;
SL_API size_t sl_perception3_observer_count(const SlPerception3* perception) SL_NOEXCEPT;
SL_API size_t sl_perception3_target_count(const SlPerception3* perception) SL_NOEXCEPT;

#endif
