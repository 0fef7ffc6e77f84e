// What blocks sight, and where a grid lies in the world. These structs never grow.
#ifndef SIGHTLANE_C_OCCLUDERS_H
#define SIGHTLANE_C_OCCLUDERS_H

#include <sightlane/c/arrays.h>

/// The most rays that an occluder is given at once.
#define SL_MAX_BLOCK_RAYS 256U
/// The most occluders in a list.
#define SL_MAX_OCCLUDERS 8U
/// The most that a grid's width or height may be.
#define SL_MAX_GRID_SIDE 20000U

/// Rays for an occluder to test, `from.size` of them. Each is finite and has a length. The arrays last until
/// the test returns.
typedef struct SlRayBlock2 {
    SlVec2View from; ///< The observer's eye.
    SlVec2View to;   ///< The target's position.
    /// Indices into the call's arrays, so that a test can ignore an agent's own collider. In
    /// `sl_line_of_sight2` both are the element's.
    SlUint32View observer;
    SlUint32View target;
} SlRayBlock2;

typedef struct SlRayBlock3 {
    SlVec3View from;
    SlVec3View to;
    SlUint32View observer;
    SlUint32View target;
} SlRayBlock3;

/// Anything that blocks sight: the engine's own physics, or a built-in kind through its `as_occluder`
/// function. Only the library calls `test`.
///
/// `clear` arrives with a set bit for each ray; clear the bits of those that are blocked. `test` may get a
/// ray several times, in any order, on any of the executor's threads, even in a call that then fails. It must
/// answer alike each time, and must not call the object that is calling it.
typedef struct SlOccluder2 {
    void (*test)(void* context, const SlRayBlock2* rays, SlMaskSpan clear);
    void* context;
} SlOccluder2;

typedef struct SlOccluder3 {
    void (*test)(void* context, const SlRayBlock3* rays, SlMaskSpan clear);
    void* context;
} SlOccluder3;

/// An array of yours, read during each call that is given it. A ray is clear when none of these blocks it.
/// Each gets only the rays that those before it left clear, so put the cheapest first. More than
/// SL_MAX_OCCLUDERS, a null array or a null `test` is SL_STATUS_INVALID_ARGUMENT.
typedef struct SlOccluders2 {
    const SlOccluder2* data;
    size_t size;
} SlOccluders2;

typedef struct SlOccluders3 {
    const SlOccluder3* data;
    size_t size;
} SlOccluders3;

/// Which of the world's axes points up; 2D ignores it. A grid's x and y are the world's x and z when y is up,
/// and its x and y when z is.
typedef int32_t SlUpAxis;
enum { SL_UP_AXIS_Y, SL_UP_AXIS_Z };

/// A position's place on the grid is `(position - origin) / cell_size`, in floats and by a true division.
/// Arrays go row by row: element `y * width + x` belongs to place (x, y).
///
/// A grid is valid when its sides are at most SL_MAX_GRID_SIDE, its cell size is above 0 and at most 2e31,
/// its origin is finite, and `up` is one of the two axes. A side of 0 makes it empty.
typedef struct SlGroundGrid {
    uint32_t width; ///< How many tiles, or how many heights, along the grid's x.
    uint32_t height;
    float cell_size; ///< Always set it: it has no default in C.
    SlVec2 origin;   ///< Place (0, 0): the low corner of the first tile, or where the first height stands.
    SlUpAxis up;
} SlGroundGrid;

#endif
