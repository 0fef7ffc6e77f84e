// What src/ knows of the perception kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// A probe tests this many adjacent targets.
constexpr std::uint32_t probe_width = max_lanes;

/// Observers are prepared and searched this many at a time.
constexpr std::uint32_t block_size = 64;

constexpr std::uint32_t usual_rows = 3;

/// Cell numbers along an axis rise with the coordinate, over all floats, and wrap round a power of two.
struct GridAxis {
    float cells_per_unit;
    float limit;        ///< Beyond it floats are further apart than cells, and each has a cell of its own.
    std::uint32_t mask; ///< The number of cells less 1; 0 leaves the axis undivided.
    int shift;          ///< Where the cell number sits in a key.
};

struct Grid {
    GridAxis axes[3];
    /// The axis along which cells are narrow and adjacent in memory, then the two that number such rows.
    int order[3];
    /// The number of keys for cells. The next key is for oversized targets, and the one after for unseeable
    /// ones.
    std::uint32_t cell_count;
    float padding;       ///< What every box grows by: the largest target radius that is filed by cell.
    float search_radius; ///< Boxes need hold only the targets whose centres are this near.
};

/// What the search needs of a block of observers.
struct ObserverBlock {
    alignas(64) float fields[19][block_size];
    /// Each one's bounding box, as a first cell and a number of cells. One that sees nothing has none.
    std::uint32_t first_cell[3][block_size];
    std::uint32_t cells[3][block_size];
    /// Most boxes are three rows or fewer, with no wrap: then these are each row's first key and the one
    /// after its last. For any other box the first row spans every key.
    std::uint32_t row_keys[usual_rows][2][block_size];
    std::uint32_t self[block_size];
    std::uint32_t sees_layers[block_size];
    bool screenable; ///< The screen can judge every one of them.
};

/// The targets in key order, padded.
struct SortedTargets {
    const float* position[3];
    const std::uint32_t* index;
    const std::uint32_t* layers; ///< Null if all pass.
    const float* radius;         ///< Null for the plain point test.
};

/// A queue of probes, in the order of their observers.
struct Probes {
    static constexpr std::size_t capacity = 1024;
    static constexpr std::size_t room = capacity + 4 * probe_width;

    std::size_t count;
    std::uint32_t slots[room];    ///< The first target's place in the sorted arrays.
    std::uint16_t lanes[room];    ///< Which targets from there on are in use: one or more of the lowest bits.
    std::uint8_t observers[room]; ///< In the block.
    /// Where these two differ, the answer is in doubt.
    std::uint16_t seen[room], perhaps_seen[room];
    std::uint32_t hits_before[room]; ///< With one more entry for the total.
};

/// Fills `seen` and `perhaps_seen`.
using ProbeTest = void (*)(const SortedTargets& targets, const ObserverBlock& block, Probes& probes);

struct PerceptionKernels {
    /// Inputs: position, radius. `keys` is padded.
    void (*cell_keys)(const Grid& grid, const Call& call, std::uint32_t* keys);
    /// Inputs: eye, forward, cone, and if `shaped`, vertical field of view and up. It reads
    /// `block.sees_layers`.
    void (*prepare_observers)(const Grid& grid, const Call& call, bool shaped, ObserverBlock& block);
    ProbeTest test;
    /// Settles the doubts, fills `hits_before`, keeps the `slots` and `seen` of just the probes that hit, and
    /// returns the number of hits.
    std::uint32_t (*collect)(const SortedTargets& targets, const ObserverBlock& block, Probes& probes);
    /// Turns collected probes into target indices, which must fill `out` to `end` exactly.
    void (*write_pairs)(const std::uint32_t* index, const std::uint32_t* slots, const std::uint16_t* seen,
                        std::uint32_t* out, const std::uint32_t* end);
};

/// Both are by dimension less 2.
struct PerceptionTable {
    PerceptionKernels by_dimension[2];
};

struct ProbeScreenTable {
    ProbeTest by_dimension[2]; ///< For a block that is `screenable`.
};

SIGHTLANE_DECLARE_TABLES(PerceptionTable, perception_tables, exact);
SIGHTLANE_DECLARE_TABLES(ProbeScreenTable, probe_screen_tables, fused);

} // namespace sightlane::kernels
