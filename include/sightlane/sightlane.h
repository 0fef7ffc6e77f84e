// Sightlane for C99, and for any language that can call C.
//
// Each call states its contract, and gives the results and statuses of its C++ twin. For every kernel:
//  - Each input is one value for all elements or one per element (c/inputs.h).
//  - An element's bits depend on its own inputs alone, on every back end, compiler and build type.
//  - Finite inputs give no NaN unless a contract names an overflow. A NaN or infinite position or direction
//    is false in every test and never affects another element.
//  - Arrays have any length and alignment, and no byte outside them is touched. An output may be the very
//    same array as an input. A call that fails has written nothing, and sl_last_failure says why.
//  - A kernel never allocates, locks or prints, and any number of threads may call it at once.
//  - Error bounds are against exact arithmetic on the float inputs, and allow one more subnormal step (two
//    for a sum of three products).
//
// The names follow from C++'s by one rule:
//
//   in_cone(Vec3In ...)     sl_in_cone3             a call on vectors ends in their dimension
//   add(FloatIn ...)        sl_add
//   fast::normalize         sl_fast_normalize3      a namespace or a class joins the prefix
//   Perception3::update     sl_perception3_update
//   MoveOptions             SlMoveOptions
//   Status::overlap         SL_STATUS_OVERLAP
//
// Fill each struct that starts with `struct_size` with its defaults function, then set what you need:
//
//   SlMoveOptions options;
//   sl_move_options_defaults(&options, sizeof options);
//   options.where = sl_mask_view(sees_player);
//
// Do not use an initialiser list: it leaves zero in each member that it does not name, and zero is not the
// default. A zeroed input or mask is an empty array, for one. Two zeros that would otherwise go unnoticed are
// SL_STATUS_INVALID_ARGUMENT:
//  - `max_rays` in an SlQuery. Start from sl_query_defaults.
//  - `where` in observers with one eye, one forward and one cone. Start from sl_observers2_defaults or
//    sl_observers3_defaults.
//
// These structs may change in a minor release, so compile against the header of the library that you run.
// Any `struct_size` but the library's own is SL_STATUS_INVALID_ARGUMENT, except that observers may end before
// `sees_through`, which then has its default.
//
// A pointer may be null only where C++ has a default argument, and then means that default. Elsewhere a call
// returns SL_STATUS_INVALID_ARGUMENT or, if it has no status, zero. No call throws, and no callback may.
#ifndef SIGHTLANE_SIGHTLANE_H
#define SIGHTLANE_SIGHTLANE_H

#include <sightlane/c/casts.h>
#include <sightlane/c/explain.h>
#include <sightlane/c/fog.h>
#include <sightlane/c/kernels.h>
#include <sightlane/c/outline.h>
#include <sightlane/c/perception.h>
#include <sightlane/c/runtime.h>
#include <sightlane/c/shapes.h>
#include <sightlane/c/sums.h>
#include <sightlane/c/tracking.h>
#include <sightlane/c/walls.h>
#include <sightlane/version.h>

#endif
