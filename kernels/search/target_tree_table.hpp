// What src/ knows of the kernels that build and walk the tree of targets.
#pragma once

#include "kernels/search/search_table.hpp"

namespace sightlane::kernels {

/// Up to a vector of children, side by side.
struct TargetNode {
    static constexpr std::uint32_t width = max_lanes;
    /// A child with no more targets than this is a leaf.
    static constexpr std::uint32_t leaf_size = 2 * probe_width;

    alignas(64) float low[3][width]; ///< The box of the targets' centres.
    float high[3][width];
    float radius[width];         ///< The largest.
    std::uint32_t layers[width]; ///< All that there are; 0 for no child.
    std::uint32_t lowest_index[width];
    std::uint32_t count[width];
    std::uint32_t first[width]; ///< A leaf's first slot, or else the child's node.
    bool on_one_point;          ///< All its targets are, and the children's lowest indices rise.
};

/// One observer's way down the tree, which can be left and taken up again.
struct TreeWalk {
    struct Level {
        /// For each child, at most its squared distance, with its place in the lowest bits; or infinity.
        float keys[TargetNode::width];
        float last_key; ///< Those up to this have been visited.
        std::uint32_t node;
        std::uint32_t left; ///< How many children are neither hidden nor visited.
    };

    /// The child that a key stands for.
    static constexpr std::uint32_t place_bits = TargetNode::width - 1;

    Level* levels;       ///< Room for the depth of the tree.
    std::uint32_t depth; ///< 0 before it starts, and once it is over.
    Neighbour cutoff;    ///< What comes after it is passed over.
};

/// Whether walls hide all of a node's child from an observer. The walk asks before it enters the child.
struct HiddenChildTest {
    std::uint64_t observers; ///< A bit for each one that asks.
    bool (*hides)(const void* walls, const TargetNode& node, std::uint32_t child, const ObserverBlock& block,
                  std::uint32_t observer);
    const void* walls;
};

/// Which targets go first in a split: those whose `key` is a float up to `limit`, or shares a bit with
/// `bits`.
struct Split {
    const void* key;
    float limit;
    std::uint32_t bits; ///< 0 for a float key.
};

/// The positions, the index, the layers and the radius.
constexpr std::size_t most_tree_columns = 6;
constexpr std::size_t fewest_tree_columns = 3;

struct TargetTreeKernels {
    /// By the number of columns, less the fewest. Reorders `count` elements of each, keeping the order on
    /// each side, and returns how many go first. Each column has a spare one, and both are padded.
    std::uint32_t (*partition[most_tree_columns - fewest_tree_columns + 1])(void* const* columns,
                                                                            std::uint32_t* const* spare,
                                                                            std::uint32_t count, Split split);
    /// By dimension less 2. For each observer whose bit is set, queues the next leaves that it might see a
    /// target in, roughly nearest first, up to `wanted` probes or one more. They must fit the queue, which
    /// starts empty. Fills `probe_ends`, and returns the observers whose walk is over.
    std::uint64_t (*walk[2])(const TargetNode* nodes, const ObserverBlock& block, std::uint64_t observers,
                             std::uint32_t wanted, HiddenChildTest hidden, TreeWalk* walks, Probes& probes,
                             std::uint32_t* probe_ends);
};

SIGHTLANE_DECLARE_TABLES(TargetTreeKernels, target_tree_tables, exact);

} // namespace sightlane::kernels
