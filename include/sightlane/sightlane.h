// Sightlane for C99, and for any language that can call C.
//
// Every call has the contract, the bounds and the statuses of its C++ twin, which the .hpp header of its
// topic states. The names follow by one rule:
//
//   in_cone(Vec3In ...)     sl_in_cone3             a call on vectors ends in their dimension
//   add(FloatIn ...)        sl_add
//   fast::normalize         sl_fast_normalize3      a namespace or a class joins the prefix
//   Perception3::update     sl_perception3_update
//   MoveOptions             SlMoveOptions
//   Status::overlap         SL_STATUS_OVERLAP
//
// A struct that starts with `struct_size` may gain members in a later release. Fill it with its defaults
// function, then set what you need:
//
//   SlMoveOptions options;
//   sl_move_options_defaults(&options, sizeof options);
//   options.where = sl_mask_view(sees_player);
//
// A smaller struct, from an older header, gets the defaults of the members it lacks. A larger one, from a
// newer header, is accepted while the members that this library does not know are zero, as the defaults
// function leaves them. Any other size is SL_STATUS_INVALID_ARGUMENT.
//
// A pointer may be null only where C++ has a default argument, and then means that default. Elsewhere a call
// returns SL_STATUS_INVALID_ARGUMENT or, if it has no status, zero. No call throws, and no callback may.
#ifndef SIGHTLANE_SIGHTLANE_H
#define SIGHTLANE_SIGHTLANE_H

#include <sightlane/c/kernels.h>
#include <sightlane/c/perception.h>
#include <sightlane/c/runtime.h>
#include <sightlane/c/tracking.h>
#include <sightlane/version.h>

#endif
