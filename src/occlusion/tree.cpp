#include "src/occlusion/tree.hpp"

#include "src/core/backend.hpp"
#include "src/occlusion/built_in.hpp"
#include "src/occlusion/exact.hpp"
#include "src/occlusion/tree_plan.hpp"

namespace sightlane::occlusion {
namespace {

using kernels::tree_width;

/// A level of up to this many walls, or one that replaces another, is taken to move. It keeps its scratch
/// memory and takes ample room, since the shape of its tree will vary from frame to frame.
constexpr std::uint32_t small_level = 1024;

template <int D>
void set_wall(kernels::TreeLeaf<D>& leaf, std::size_t slot, const Walls<D>& walls, std::uint32_t wall) {
    float size = kernels::least_filter_size;
    for (int corner = 0; corner < D; ++corner) {
        float edge = 0;
        for (int axis = 0; axis < D; ++axis) {
            leaf.corners[corner][axis][slot] = walls.coordinate(wall, corner, axis);
            edge += magnitude_of(leaf.corners[corner][axis][slot] - leaf.corners[0][axis][slot]);
        }
        size = edge > size ? edge : size;
    }
    constexpr float infinity = std::numeric_limits<float>::infinity();
    leaf.size[slot] = size > kernels::most_filter_size ? infinity : size;
}

template <int D>
class TreeState {
public:
    explicit TreeState(const Allocator& allocator) noexcept
        : allocator_(allocator), kept_plan_(allocator), nodes_(allocator), links_(allocator),
          leaves_(allocator), enabled_(allocator), places_(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept { return wall_count_; }

    /// False if memory ran out.
    [[nodiscard]] bool set(const Walls<D>& walls) noexcept {
        if (walls.count == 0) {
            wall_count_ = 0;
            return true;
        }
        const bool moves = walls.count <= small_level || wall_count_ != 0;
        TreePlan<D> passing_plan(allocator_);
        TreePlan<D>& plan = moves ? kept_plan_ : passing_plan;
        if (!plan.make(walls) || !reserve(plan, walls.count, moves))
            return false;
        fill(plan, walls);
        return true;
    }

    void set_enabled(std::size_t wall, bool enabled) noexcept {
        std::uint8_t& slots = enabled_[places_[wall] / tree_width];
        const std::uint32_t bit = 1U << places_[wall] % tree_width;
        slots = static_cast<std::uint8_t>(enabled ? slots | bit : slots & ~bit);
    }

    [[nodiscard]] bool enabled(std::size_t wall) const noexcept {
        return (enabled_[places_[wall] / tree_width] >> places_[wall] % tree_width & 1) != 0;
    }

    static void trace(const TreeState& tree, const kernels::RayArrays& rays) {
        if (tree.wall_count_ == 0)
            return;
        const kernels::TreeView<D> view{tree.nodes_.data(), tree.links_.data(), tree.leaves_.data(),
                                        tree.enabled_.data(), blocks_exactly};
        active(kernels::tree_tables).template in<D>().trace(view, rays);
    }

private:
    /// Keeps the old level, since a later array may fail to grow.
    [[nodiscard]] bool reserve(const TreePlan<D>& plan, std::uint32_t walls, bool ample) noexcept {
        std::uint32_t nodes = plan.node_count();
        std::uint32_t leaves = plan.leaf_count();
        if (ample) {
            nodes = nodes > ample_nodes(walls) ? nodes : ample_nodes(walls);
            leaves = leaves > ample_leaves(walls) ? leaves : ample_leaves(walls);
        }
        return nodes_.reserve(nodes, node_count_) && links_.reserve(nodes, node_count_) &&
               leaves_.reserve(leaves, leaf_count_) && enabled_.reserve(leaves, leaf_count_) &&
               places_.reserve(walls, wall_count_);
    }

    void fill(const TreePlan<D>& plan, const Walls<D>& walls) noexcept {
        node_count_ = plan.node_count();
        leaf_count_ = plan.leaf_count();
        wall_count_ = walls.count;
        std::memcpy(nodes_.data(), plan.nodes(), node_count_ * sizeof(kernels::TreeNode<D>));
        std::memcpy(links_.data(), plan.links(), node_count_ * sizeof(kernels::TreeLinks));
        for (std::uint32_t leaf = 0; leaf < leaf_count_; ++leaf) {
            leaves_[leaf] = {};
            std::uint32_t slot = 0;
            plan.for_walls(leaf, [&](std::uint32_t wall) {
                set_wall(leaves_[leaf], slot, walls, wall);
                places_[wall] = leaf * tree_width + slot++;
            });
            enabled_[leaf] = static_cast<std::uint8_t>((1U << slot) - 1);
        }
    }

    Allocator allocator_;
    TreePlan<D> kept_plan_;
    Storage<kernels::TreeNode<D>> nodes_;
    Storage<kernels::TreeLinks> links_;
    Storage<kernels::TreeLeaf<D>> leaves_;
    Storage<std::uint8_t> enabled_;
    Storage<std::uint32_t> places_; ///< For each wall, its leaf and its slot there.
    std::uint32_t node_count_ = 0;
    std::uint32_t leaf_count_ = 0;
    std::uint32_t wall_count_ = 0;
};

} // namespace

template <int D>
bool WallTree<D>::are_finite(VecView<D> points) noexcept {
    constexpr std::uint32_t exponent = 0x7f800000U;
    std::uint32_t bad = 0;
    for (int axis = 0; axis < D && !points.empty(); ++axis) {
        const float* const values = points.arrays()[axis];
        if (values == nullptr)
            return false;
        for (std::size_t i = 0; i < points.size(); ++i)
            bad |= (__builtin_bit_cast(std::uint32_t, values[i]) & exponent) == exponent ? 1U : 0U;
    }
    return bad == 0;
}

template <int D>
Status WallTree<D>::set(detail::Owner& owner, const Walls<D>& walls) noexcept {
    if (const Status status = detail::open<TreeState<D>>(owner); status != Status::ok)
        return status;
    return detail::state_of<TreeState<D>>(owner)->set(walls) ? Status::ok : Status::out_of_memory;
}

template <int D>
Status WallTree<D>::set_enabled(detail::Owner& owner, std::size_t first, std::size_t count,
                                bool enabled) noexcept {
    if (first > size(owner) || count > size(owner) - first)
        return Status::invalid_argument;
    for (std::size_t wall = first; wall < first + count; ++wall)
        detail::state_of<TreeState<D>>(owner)->set_enabled(wall, enabled);
    return Status::ok;
}

template <int D>
bool WallTree<D>::enabled(const detail::Owner& owner, std::size_t wall) noexcept {
    return wall < size(owner) && detail::state_of<TreeState<D>>(owner)->enabled(wall);
}

template <int D>
std::size_t WallTree<D>::size(const detail::Owner& owner) noexcept {
    const auto* const state = detail::state_of<TreeState<D>>(owner);
    return state == nullptr ? 0 : state->size();
}

template <int D>
Occluder<D> WallTree<D>::occluder(const detail::Owner& owner) noexcept {
    return as_occluder<D, TreeState<D>, TreeState<D>::trace>(owner);
}

template struct WallTree<2>;
template struct WallTree<3>;

} // namespace sightlane::occlusion
