// What src/ knows of the perception kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// A probe is one observer against up to this many adjacent targets.
constexpr std::uint32_t probe_width = max_lanes;

/// Observers are prepared and searched this many at a time, so that a set of them is one word.
constexpr std::uint32_t block_size = 64;

/// Empty if `low > high`.
struct Interval {
    float low, high;
};

struct SlotRun {
    std::uint32_t first, end;
};

/// Cell numbers along an axis rise with the coordinate, over all floats.
struct GridAxis {
    float cells_per_unit;
    float limit;          ///< Beyond it floats are further apart than cells, and each has a cell of its own.
    std::uint32_t stride; ///< What a step of one cell adds to a key; 0 leaves the axis undivided.
    Interval bounds;      ///< Holds every target.
};

/// A cell's key is the sum of its numbers times the strides, modulo the cell count.
struct Grid {
    GridAxis axes[3];
    /// The axis along which cells are narrow and adjacent in memory, then those of the rows and of the
    /// planes.
    int order[3];
    std::uint32_t first_key;
    std::uint32_t cell_count; ///< A power of two.
    float padding;            ///< What every box grows by: the largest radius of a target in this grid.
};

/// Targets whose radius is beyond the fine grid's padding go in the coarse one, whose keys follow.
struct Grids {
    Grid fine, coarse;
    std::uint32_t unseeable_key; ///< The last.
    /// With `nearest` and long ranges, the cells suit this distance, and the first pass looks no further.
    /// Else infinite.
    float search_radius;
};

/// Most boxes are this many rows or fewer, in one plane, and do not wrap.
constexpr std::uint32_t usual_rows = 3;

/// The cells of one grid that each of a block's observers could see into.
struct Boxes {
    alignas(64) std::uint32_t corner[block_size]; ///< The first cell's key, less the grid's first.
    std::uint32_t cells[3][block_size];           ///< By axis. One that sees nothing has none.
    /// For a usual box, each row's first key and the one after its last. For any other, the first row spans
    /// the grid.
    std::uint32_t row_keys[usual_rows][2][block_size];
};

/// How many floats the exact test keeps for an observer. probes.hpp checks it against the formula's struct.
constexpr std::size_t view_floats = 19;

struct ObserverBlock {
    static constexpr std::uint32_t no_slot = 1U << 31;
    using Floats = float[block_size];

    // The inputs, filled to a whole number of the widest vectors.
    alignas(64) Floats eye[3];
    Floats forward[3], cone[3], vertical_fov_degrees, up[3];
    std::uint32_t index[block_size], self[block_size];
    std::uint32_t sees_layers[block_size]; ///< `prepare` makes it 0 for one that can see nothing.

    // What follows from the cone alone.
    Floats side[2];                                            ///< (cos, sin) of the half angle.
    Floats reach_ahead;                                        ///< How far it sees within the angle,
    Floats reach_round;                                        ///< and outside it, with slack for rounding.
    Floats per_cosine, near_radius, screen_range, error_bound; ///< The screen's.
    std::uint32_t unsure_below[block_size];                    ///< See `screen_each`.

    Floats heading[3]; ///< The unit forward, or zero.
    Floats screen_backward[3];
    Floats view[view_floats]; ///< Only if the block is not `screenable`.

    std::uint32_t count;
    /// If the observers are adjacent targets, and each skips itself: the first one's slot. Else `no_slot`.
    std::uint32_t own_first_slot;
    bool skips_by_index; ///< Some `self` has to be looked for among the indices.
    bool shaped;         ///< There are radii or a vertical limit.
    bool one_cone;       ///< All have the same cone, in this block and the next.
    bool screenable;     ///< The screen can judge every one of them.
};

/// The targets in an index's order, padded. No position is NaN, unless it lies past every probe's lanes.
struct SortedTargets {
    const float* position[3];
    const std::uint32_t* index;
    const std::uint32_t* layers; ///< Null if all pass.
    const float* radius;         ///< Null for the plain point test.
};

/// A queue of probes, in the order of their observers.
struct Probes {
    static constexpr std::size_t capacity = 384;
    /// The most that may be written before the count is looked at: four for each usual row.
    static constexpr std::size_t overrun = 4 * usual_rows;
    static constexpr std::size_t room = capacity + overrun + max_lanes;
    static constexpr int observer_shift = probe_width;

    std::size_t count;
    alignas(64) std::uint32_t slots[room]; ///< The first target's.
    /// A bit for each target in use, from the lowest up, and above them the observer's number in the block.
    alignas(64) std::uint32_t lanes[room];
    /// A bit for each target that is not surely seen, and above them one for each that the test is unsure of.
    alignas(64) std::uint32_t verdicts[room];
    /// Once collected: `lanes` with the bits of just the hits.
    alignas(64) std::uint32_t hit[room];
    std::uint32_t hits_before[room]; ///< With one more entry for the total.
};

/// Fills `verdicts`.
using ProbeTest = void (*)(const SortedTargets& targets, const ObserverBlock& block, Probes& probes);

/// A rough distance is a square taken in floats, and clamped. Within the clamp it has five roundings, far
/// less than this share of error.
constexpr float rough_distance_error = 0x1p-20F;
constexpr float least_rough_distance = 0x1p-100F;
constexpr float most_rough_distance = 0x1p126F;

/// A target and its squared distance. Of two that are equally far, the lower index is the nearer.
struct Neighbour {
    double squared_distance;
    std::uint32_t index;
};

/// Further than any target.
constexpr Neighbour no_cutoff{0x1p1000, 0};

/// A `Neighbour` with its slot.
struct RankedHit {
    double squared_distance;
    std::uint32_t index, slot;
};

/// Each observer's nearest hit so far, and the least of its rough distances.
struct ClosestHits {
    RankedHit exact[block_size];
    float rough[block_size];
};

/// A queue's hits one after another, padded.
struct RoughHits {
    std::uint32_t* slots;
    std::uint32_t* distances; ///< The bits of rough ones.
    std::uint32_t* chosen;    ///< The slots that the last wave chose.
};

/// One observer's stretch of them, from which the nearest are chosen in waves.
struct Shortlist {
    std::uint32_t first, end;
    std::uint32_t left;   ///< How many have not been chosen.
    std::uint32_t wanted; ///< A wave takes at least this many, if there are as many within the limit.
    float limit;
    float chosen_within;  ///< All up to this distance have been chosen, and no others; 0 at first.
    std::uint32_t chosen; ///< By the last wave.
};

struct PerceptionKernels {
    /// Of the finite values.
    Interval (*bounds)(const float* values, std::size_t count);
    /// Inputs: position, radius. `keys` is padded.
    void (*cell_keys)(const Grids& grids, const Call& call, std::uint32_t* keys);
    /// Writes the indices of the keys from `first_key` to `end_key`, in order, to the slots that they will
    /// have once sorted. `keys` is padded with ones that are not below `end_key`.
    SlotRun (*pick_keys)(const std::uint32_t* keys, std::size_t count, std::uint32_t first_key,
                         std::uint32_t end_key, std::uint32_t* picked);
    /// Copies a stretch of vectors to the same places of `records`, where their components are adjacent.
    void (*interleave)(const float* const* arrays, std::size_t first, std::size_t count, float* records);
    /// Element i of `arrays` becomes record `order[i]`. One more float follows the last record.
    void (*gather_records)(const float* records, const std::uint32_t* order, std::size_t count,
                           float* const* arrays);
    /// Each fills its part of the block from the inputs, for `block.count` observers.
    void (*prepare_cones)(ObserverBlock& block);
    void (*prepare)(ObserverBlock& block);
    void (*find_boxes)(const Grid& grid, const ObserverBlock& block, Boxes& boxes);
    /// Adds to the queue from `observer` on, for as long as each has a usual box of short runs and fits. It
    /// returns the first that it has not queued.
    std::size_t (*queue_usual_boxes)(const Boxes& boxes, const std::uint32_t* starts, std::size_t observer,
                                     std::size_t end, std::size_t queue_size, Probes& probes,
                                     std::uint32_t* probe_ends);
    ProbeTest test;
    /// Settles the unsure probes, fills `hits_before`, leaves the `slots` and `hit` of just the
    /// probes that hit, and returns the number of hits.
    std::uint32_t (*collect)(const SortedTargets& targets, const ObserverBlock& block, Probes& probes);
    /// Writes the slots of a collected queue's hits, and padding.
    void (*unpack_slots)(const Probes& probes, std::uint32_t* out);
    /// Turns the entries of `Findings` into target indices. They must fill `out` to `end` exactly, and `seen`
    /// is padded.
    void (*write_pairs)(const std::uint32_t* index, const std::uint32_t* slots, const std::uint16_t* seen,
                        std::uint32_t* out, const std::uint32_t* end);
    /// Writes the slots and distances of a collected queue's hits.
    void (*unpack_distances)(const SortedTargets& targets, const ObserverBlock& block, const Probes& probes,
                             RoughHits hits);
    /// Writes the position of the target in each slot.
    void (*gather_targets)(const SortedTargets& targets, const std::uint32_t* slots, std::size_t count,
                           float* const* position);
    /// Brings `closest` up to date with a collected queue.
    void (*keep_closest)(const SortedTargets& targets, const ObserverBlock& block, const Probes& probes,
                         ClosestHits& closest);
    /// One wave for the observers whose bits are set. Writes the chosen slots in their order, and padding.
    void (*choose_nearest)(RoughHits hits, Shortlist* lists, std::uint64_t observers);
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
