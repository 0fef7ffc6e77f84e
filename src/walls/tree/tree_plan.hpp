// The shape of a tree, worked out in scratch memory so that a failure leaves the old tree whole.
#pragma once

#include "src/walls/tree/tree_splitter.hpp"

namespace sightlane::walls {

template <int D>
class TreePlan {
public:
    explicit TreePlan(const Allocator& allocator) noexcept
        : splitter_(allocator), nodes_(allocator), links_(allocator), leaves_(allocator) {}

    /// Takes at least one wall. False if memory ran out.
    [[nodiscard]] bool make(const Walls<D>& walls) noexcept;

    /// The leaves hold no more walls than this, counting a wall once for each of its slices.
    [[nodiscard]] std::uint32_t room() const noexcept { return splitter_.references().room(); }
    [[nodiscard]] std::uint32_t copy_room() const noexcept { return splitter_.references().copy_room(); }

    [[nodiscard]] std::uint32_t node_count() const noexcept { return node_count_; }
    [[nodiscard]] const kernels::TreeNode<D>* nodes() const noexcept { return nodes_.data(); }
    [[nodiscard]] const kernels::TreeLinks* links() const noexcept { return links_.data(); }

    [[nodiscard]] std::uint32_t leaf_count() const noexcept { return leaf_count_; }
    [[nodiscard]] float usual_leaf_size() const noexcept {
        return __builtin_bit_cast(float, static_cast<std::uint32_t>(leaf_size_bits_ / leaf_count_));
    }
    template <class Visit>
    void for_walls(std::uint32_t leaf, Visit visit) const noexcept {
        for (std::uint32_t i = leaves_[leaf].begin; i < leaves_[leaf].end; ++i) {
            const Reference reference = splitter_.order(0)[i];
            visit(splitter_.references().first_wall(reference));
            if (References<D>::wall_count(reference) == 2)
                visit(splitter_.references().first_wall(reference) + 1);
        }
    }

private:
    struct LeafWalls {
        std::uint32_t begin, end;
    };

    std::uint32_t divide(const Cluster& cluster, std::uint32_t depth, Cluster* children) noexcept;
    [[nodiscard]] bool fill_node(std::uint32_t node, const Cluster& cluster, std::uint32_t depth) noexcept;

    Splitter<D> splitter_;
    Storage<kernels::TreeNode<D>> nodes_;
    Storage<kernels::TreeLinks> links_;
    Storage<LeafWalls> leaves_;
    std::uint32_t node_count_ = 0;
    std::uint32_t leaf_count_ = 0;
    /// A sum of floats' bits, which are nearly their logarithms. A few huge leaves do not sway a geometric
    /// mean.
    std::uint64_t leaf_size_bits_ = 0;
};

/// More than nearly any tree of this many walls has.
constexpr std::uint32_t ample_nodes(std::uint32_t walls) noexcept { return walls / 10 + 2; }
constexpr std::uint32_t ample_leaves(std::uint32_t walls) noexcept { return walls / 3 + 4; }

extern template class TreePlan<2>;
extern template class TreePlan<3>;

} // namespace sightlane::walls
