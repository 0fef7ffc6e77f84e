// The shape of a tree, worked out in scratch memory so that a failure leaves the old tree whole.
#pragma once

#include "kernels/occlusion/tree_table.hpp"
#include "src/occlusion/tree_splitter.hpp"

namespace sightlane::occlusion {

template <int D>
class TreePlan {
public:
    explicit TreePlan(const Allocator& allocator) noexcept
        : splitter_(allocator), nodes_(allocator), links_(allocator), leaves_(allocator) {}

    /// Takes at least one wall. False if memory ran out.
    [[nodiscard]] bool make(const Walls<D>& walls) noexcept;

    [[nodiscard]] std::uint32_t node_count() const noexcept { return node_count_; }
    [[nodiscard]] const kernels::TreeNode<D>* nodes() const noexcept { return nodes_.data(); }
    [[nodiscard]] const kernels::TreeLinks* links() const noexcept { return links_.data(); }

    [[nodiscard]] std::uint32_t leaf_count() const noexcept { return leaf_count_; }
    template <class Visit>
    void for_walls(std::uint32_t leaf, Visit visit) const noexcept {
        splitter_.for_walls(leaves_[leaf].begin, leaves_[leaf].end, visit);
    }

private:
    struct LeafWalls {
        std::uint32_t begin, end;
    };

    std::uint32_t divide(const Part& part, std::uint32_t depth, Part* children) noexcept;
    [[nodiscard]] bool fill_node(std::uint32_t node, const Part& part, std::uint32_t depth) noexcept;

    Splitter<D> splitter_;
    Storage<kernels::TreeNode<D>> nodes_;
    Storage<kernels::TreeLinks> links_;
    Storage<LeafWalls> leaves_;
    std::uint32_t node_count_ = 0;
    std::uint32_t leaf_count_ = 0;
};

/// More than nearly any tree of this many walls has.
constexpr std::uint32_t ample_nodes(std::uint32_t walls) noexcept { return walls / 10 + 2; }
constexpr std::uint32_t ample_leaves(std::uint32_t walls) noexcept { return walls / 3 + 4; }

extern template class TreePlan<2>;
extern template class TreePlan<3>;

} // namespace sightlane::occlusion
