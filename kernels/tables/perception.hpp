// The perception part of a back end's table.
#pragma once

#include "kernels/call.hpp"

namespace sightlane::kernels {

/// No vector is wider. Arrays that a kernel reads or writes in whole vectors have this much room past their
/// end.
constexpr std::uint32_t padding = 16;

/// Observers are prepared and searched this many at a time.
constexpr std::uint32_t block_size = 64;

/// Cell numbers along an axis rise with the coordinate, over all floats, and wrap round a power of two.
struct GridAxis {
    float cells_per_unit;
    float limit;        ///< Beyond it floats are further apart than cells, and each has a cell of its own.
    std::uint32_t mask; ///< The number of cells less 1; 0 leaves the axis undivided.
    int shift;          ///< Where the cell number sits in a key.
};

struct Grid {
    GridAxis axes[3];
    /// The number of keys for cells. The next key is for oversized targets, and the one after for unseeable
    /// ones.
    std::uint32_t cell_count;
    float margin; ///< The largest target radius that is filed by cell.
};

/// What the search needs of a block of observers.
struct Aims {
    alignas(64) float fields[20][block_size];
    /// Each one's bounding box, as a first cell and a number of cells. One that sees nothing has none.
    std::uint32_t first_cell[3][block_size];
    std::uint32_t cells[3][block_size];
    std::uint32_t self[block_size];
    std::uint32_t sees_layers[block_size];
};

/// The targets in key order, padded.
struct SortedTargets {
    const float* position[3];
    const std::uint32_t* index;
    const std::uint32_t* layers; ///< Null if all pass.
    const float* radius;         ///< Null for the plain point test.
};

/// Adjacent sorted targets, at least one, for one observer of a block to test.
struct Run {
    std::uint32_t first, count, observer;
};

struct Scan {
    const SortedTargets* targets;
    const Aims* aims;
    const Run* runs;
    std::size_t run_count; ///< At least 1.
    bool want_slots;       ///< Report places in the sorted arrays, not target indices.
    std::uint32_t* hits;   ///< Room for every candidate, padded.
    std::uint32_t* ends;   ///< By observer: the hits so far, after its last run. Not written if it has none.
};

struct PerceptionKernels {
    /// Inputs: position, radius. `keys` is padded.
    void (*cell_keys)(const Grid& grid, const Call& call, std::uint32_t* keys);
    /// Inputs: eye, forward, cone, and if `shaped`, vertical field of view and up.
    void (*aim)(const Grid& grid, const Call& call, bool shaped, Aims& aims);
    /// Returns the number of hits.
    std::uint32_t (*scan)(const Scan& scan);
};

} // namespace sightlane::kernels
