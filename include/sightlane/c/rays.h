// The lines of sight that a tracker hands to the engine's physics. These structs never grow.
#ifndef SIGHTLANE_C_RAYS_H
#define SIGHTLANE_C_RAYS_H

#include <sightlane/c/arrays.h>

/// How many further updates may pass before rays are answered.
#define SL_MAX_ANSWER_DELAY 3U

typedef struct SlRays2 {
    uint64_t ticket;
    SlVec2View from;
    SlVec2View to;
    SlUint64View observer;
    SlUint64View target;
} SlRays2;

typedef struct SlRays3 {
    uint64_t ticket;
    SlVec3View from;
    SlVec3View to;
    SlUint64View observer;
    SlUint64View target;
} SlRays3;

/// The cone and the point of each ray, as indices into the last update's arrays.
typedef struct SlRayIndices {
    SlUint32View observer;
    SlUint32View target;
} SlRayIndices;

#endif
