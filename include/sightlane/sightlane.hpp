// Sightlane: batch vector maths and vision cones for thousands of game agents.
//
// What holds for every kernel:
//  - Inputs come first, then the output, then options. The output's size is the element count.
//  - Each input is one value for all elements or one per element (inputs.hpp).
//  - An element's bits depend on its own inputs alone, on every back end, compiler and build type.
//  - Finite inputs give no NaN unless a declaration names an overflow. A NaN or infinite position or
//    direction is false in every test and never affects another element.
//  - Arrays have any length and alignment, and no byte outside them is touched. An output may be the very
//    same array as an input. A call that fails has written nothing.
//  - A kernel never allocates, locks, prints or throws, and any number of threads may call it at once.
//
// Error bounds are against exact arithmetic on the float inputs. Each allows one more subnormal step, and a
// sum of three products two. Positions too far apart for a float to hold their difference are at an infinite
// distance, and false in every test.
#pragma once

#include <sightlane/requirements.hpp>

// Hundreds of errors would bury the one that gives the cause.
#if defined(SIGHTLANE_REQUIREMENTS_MET)
#include <sightlane/angles.hpp>
#include <sightlane/arithmetic.hpp>
#include <sightlane/backend.hpp>
#include <sightlane/buffers.hpp>
#include <sightlane/casts.hpp>
#include <sightlane/explain.hpp>
#include <sightlane/fast.hpp>
#include <sightlane/fog.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/ground_grid.hpp>
#include <sightlane/layouts.hpp>
#include <sightlane/mesh.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/outline.hpp>
#include <sightlane/perception.hpp>
#include <sightlane/prompts.hpp>
#include <sightlane/segments.hpp>
#include <sightlane/selection.hpp>
#include <sightlane/shapes.hpp>
#include <sightlane/steering.hpp>
#include <sightlane/sums.hpp>
#include <sightlane/tasks.hpp>
#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>
#include <sightlane/tracking.hpp>
#include <sightlane/triggers.hpp>
#include <sightlane/version.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>
#endif
