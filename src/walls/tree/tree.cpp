#include "src/walls/tree/tree.hpp"

#include "kernels/math/scalars.hpp"
#include "src/core/backend.hpp"
#include "src/core/refuse.hpp"
#include "src/walls/cast/built_in.hpp"
#include "src/walls/tree/exact.hpp"
#include "src/walls/tree/tree_plan.hpp"

#include <algorithm>

namespace sightlane::walls {
namespace {

using kernels::tree_width;

/// A level of up to this many walls, or one that replaces another, is taken to move. It keeps its scratch
/// memory and takes ample room, since the shape of its tree will vary from frame to frame.
constexpr std::uint32_t small_level = 1024;

template <int D>
void set_wall(kernels::TreeLeaf<D>& leaf, std::size_t lane, const Walls<D>& walls, std::uint32_t wall) {
    float size = kernels::least_screen_size;
    float first[std::size_t{D}];
    for (int axis = 0; axis < D; ++axis)
        leaf.corners[0][axis][lane] = first[axis] = walls.coordinate(wall, 0, axis);
    for (int corner = 1; corner < D; ++corner) {
        float edge = 0;
        for (int axis = 0; axis < D; ++axis) {
            leaf.corners[corner][axis][lane] = walls.coordinate(wall, corner, axis);
            edge += magnitude_of(leaf.corners[corner][axis][lane] - first[axis]);
        }
        size = edge > size ? edge : size;
    }
    constexpr float infinity = std::numeric_limits<float>::infinity();
    leaf.size[lane] = size > kernels::most_screen_size ? infinity : size;
}

template <int D>
class TreeState final : public BuiltIn {
public:
    explicit TreeState(const Allocator& allocator) noexcept
        : allocator_(allocator), kept_plan_(allocator), nodes_(allocator), links_(allocator),
          leaves_(allocator), enabled_(allocator), walls_(allocator), places_(allocator), copies_(allocator) {
    }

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

    void set_enabled(std::size_t first, std::size_t end, bool enabled) noexcept {
        const auto set_place = [&](std::uint32_t place) {
            std::uint8_t& lanes = enabled_[place / tree_width];
            const std::uint32_t bit = 1U << place % tree_width;
            lanes = static_cast<std::uint8_t>(enabled ? lanes | bit : lanes & ~bit);
        };
        std::for_each(places_.data() + first, places_.data() + end, set_place);
        const auto copies_from = [&](std::uint64_t wall) {
            return std::lower_bound(copies_.data(), copies_.data() + copy_count_, wall << 32);
        };
        std::for_each(copies_from(first), copies_from(end),
                      [&](std::uint64_t copy) { set_place(static_cast<std::uint32_t>(copy)); });
    }

    [[nodiscard]] bool enabled(std::size_t wall) const noexcept {
        return (enabled_[places_[wall] / tree_width] >> places_[wall] % tree_width & 1) != 0;
    }

    [[nodiscard]] std::optional<UpAxis> up_axis() const noexcept override {
        if (D == 2 || wall_count_ == 0)
            return {};
        return up_;
    }

    [[nodiscard]] bool takes_hints() const noexcept override { return true; }

    void block(const kernels::Fans& fans, int /*dimension*/) const noexcept override {
        block_rays(fans, true);
    }

    void block_rays(const kernels::Fans& fans, bool raises_ends) const noexcept {
        if (wall_count_ != 0)
            lanes().block(view(raises_ends), fans);
    }

    void cast(const kernels::Fans& rays, kernels::Hits& hits, int /*dimension*/) const noexcept override {
        if (wall_count_ == 0)
            return;
        kernels::CastPoints<D> points;
        lanes().find_cast_points(view(false), rays, longest_side_, points);
        kernels::TreeCasts casts{rays.count, rays.clear, {}};
        for (std::size_t k = 0; k < kernels::cast_points<D>; ++k)
            std::copy_n(points[k], D, casts.points[k]);
        kernels::Hit found[kernels::max_casts];
        std::copy_n(hits.nearest, rays.count, found);
        std::uint64_t struck[mask_words(kernels::max_casts)];
        for (const std::size_t ray : cast_as_given(casts, found, struck))
            kernels::offer(hits, ray, found[ray]);
    }

    /// The level is not empty. Returns the rays that hit, in the words of `struck`.
    MaskView cast_as_given(const kernels::TreeCasts& casts, kernels::Hit* hits,
                           std::uint64_t* struck) const noexcept {
        lanes().cast(view(false), casts, hits, struck);
        for (const std::size_t ray : MaskView(struck, casts.count)) {
            const std::uint32_t place = hits[ray].element;
            kernels::CloseCall<D> call{};
            for (int axis = 0; axis < D; ++axis) {
                call.from[axis] = casts.points[0][axis][ray];
                for (int corner = 0; corner < D; ++corner)
                    call.corners[corner][axis] =
                        leaves_[place / tree_width].corners[corner][axis][place % tree_width];
            }
            find_normal(call, hits[ray].normal);
            hits[ray].element = walls_[place];
        }
        return MaskView(struck, casts.count);
    }

    /// Along one axis, of a level that is not empty.
    [[nodiscard]] std::pair<float, float> sides(int axis) const noexcept {
        constexpr float farthest = 1e30F;
        float low = farthest, high = -farthest;
        for (std::uint32_t lane = 0; lane < tree_width; ++lane)
            if (((links_[0].nodes | links_[0].leaves) >> lane & 1) != 0) {
                low = kernels::lesser(nodes_[0].low[axis][lane], low);
                high = kernels::greater(nodes_[0].high[axis][lane], high);
            }
        return {kernels::greater(low, -farthest), kernels::lesser(high, farthest)};
    }

private:
    static const kernels::TreeKernels<D>& lanes() noexcept {
        return active(kernels::tree_tables).template in<D>();
    }

    [[nodiscard]] kernels::TreeView<D> view(bool raises_ends) const noexcept {
        return {nodes_.data(), links_.data(),     leaves_.data(),   enabled_.data(),
                walls_.data(), leaf_count_,       usual_leaf_size_, up_ == UpAxis::z,
                raises_ends,   blocks_exactly<D>, fraction_to<D>};
    }

    /// Keeps the old level, since a later array may fail to grow.
    [[nodiscard]] bool reserve(const TreePlan<D>& plan, std::uint32_t walls, bool ample) noexcept {
        std::uint32_t nodes = plan.node_count();
        std::uint32_t leaves = plan.leaf_count();
        if (ample) {
            nodes = std::max(nodes, ample_nodes(plan.room()));
            leaves = std::max(leaves, ample_leaves(plan.room()));
        }
        return nodes_.reserve(nodes, node_count_) && links_.reserve(nodes, node_count_) &&
               leaves_.reserve(leaves, leaf_count_) && enabled_.reserve(leaves, leaf_count_) &&
               walls_.reserve(std::size_t{leaves} * tree_width, std::size_t{leaf_count_} * tree_width) &&
               places_.reserve(walls, wall_count_) && copies_.grow(plan.copy_room(), copy_count_);
    }

    void fill(const TreePlan<D>& plan, const Walls<D>& walls) noexcept {
        node_count_ = plan.node_count();
        leaf_count_ = plan.leaf_count();
        wall_count_ = walls.count;
        up_ = walls.up;
        std::memcpy(nodes_.data(), plan.nodes(), node_count_ * sizeof(kernels::TreeNode<D>));
        std::memcpy(links_.data(), plan.links(), node_count_ * sizeof(kernels::TreeLinks));
        usual_leaf_size_ = plan.usual_leaf_size();
        copy_count_ = 0;
        std::fill_n(places_.data(), wall_count_, no_index);
        for (std::uint32_t leaf = 0; leaf < leaf_count_; ++leaf) {
            leaves_[leaf] = {};
            std::uint32_t lane = 0;
            plan.for_walls(leaf, [&](std::uint32_t wall) {
                set_wall(leaves_[leaf], lane, walls, wall);
                walls_[leaf * tree_width + lane] = wall;
                if (const std::uint32_t other = std::exchange(places_[wall], leaf * tree_width + lane++);
                    other != no_index)
                    copies_[copy_count_++] = std::uint64_t{wall} << 32 | other;
            });
            enabled_[leaf] = static_cast<std::uint8_t>((1U << lane) - 1);
        }
        std::sort(copies_.data(), copies_.data() + copy_count_);
        longest_side_ = 0;
        for (int axis = 0; axis < D; ++axis)
            longest_side_ = kernels::greater(sides(axis).second - sides(axis).first, longest_side_);
    }

    Allocator allocator_;
    TreePlan<D> kept_plan_;
    Storage<kernels::TreeNode<D>> nodes_;
    Storage<kernels::TreeLinks> links_;
    Storage<kernels::TreeLeaf<D>> leaves_;
    Storage<std::uint8_t> enabled_;
    Storage<std::uint32_t> walls_;  ///< For each place, its wall.
    Storage<std::uint32_t> places_; ///< For each wall, a leaf that holds it, above its lane there.
    Storage<std::uint64_t>
        copies_; ///< The other places of sliced walls, each below its wall, in rising order.
    float usual_leaf_size_ = 0, longest_side_ = 0;
    UpAxis up_ = UpAxis::y;
    std::uint32_t copy_count_ = 0;
    std::uint32_t node_count_ = 0;
    std::uint32_t leaf_count_ = 0;
    std::uint32_t wall_count_ = 0;
};

} // namespace

template <int D>
bool WallTree<D>::has_null_array(VecView<D> points) noexcept {
    return !points.empty() && std::count(points.arrays(), points.arrays() + D, nullptr) != 0;
}

template <int D>
std::size_t WallTree<D>::first_not_finite(VecView<D> points) noexcept {
    const auto is_bad = [&](std::size_t i) {
        constexpr std::uint32_t exponent = 0x7f800000U;
        std::uint32_t bad = 0;
        for (int axis = 0; axis < D; ++axis)
            bad |= (__builtin_bit_cast(std::uint32_t, points.arrays()[axis][i]) & exponent) == exponent ? 1U
                                                                                                        : 0U;
        return bad;
    };
    // A loop with no early exit is vectorised, so a good level takes only that one.
    std::uint32_t any_bad = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
        any_bad |= is_bad(i);
    if (any_bad == 0)
        return points.size();
    std::size_t first = 0;
    while (is_bad(first) == 0)
        ++first;
    return first;
}

template <int D>
Status WallTree<D>::set(detail::Owner& owner, const Walls<D>& walls) noexcept {
    if (const Status status = detail::open<TreeState<D>>(owner); status != Status::ok)
        return status;
    if (!detail::state_of<TreeState<D>>(owner)->set(walls))
        return refuse(
            Status::out_of_memory,
            "the allocator has no room for these segments or triangles; give it more, or set fewer");
    return Status::ok;
}

template <int D>
Status WallTree<D>::set_enabled(detail::Owner& owner, std::size_t first, std::size_t count,
                                bool enabled) noexcept {
    if (first > size(owner) || count > size(owner) - first)
        return refuse(Status::invalid_argument,
                      "first and count of set_enabled go past size(); name only walls that are set");
    if (count != 0)
        detail::state_of<TreeState<D>>(owner)->set_enabled(first, first + count, enabled);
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
    return as_occluder<D>(owner);
}

template <int D>
bool WallTree<D>::bounds(const detail::Owner& owner, float* centre, float* half) noexcept {
    for (int axis = 0; axis < D && size(owner) != 0; ++axis) {
        const auto [low, high] = detail::state_of<TreeState<D>>(owner)->sides(axis);
        centre[axis] = (low + high) / 2;
        half[axis] = (high - low) / 2;
    }
    return size(owner) != 0;
}

template <int D>
void WallTree<D>::block_as_given(const void* owner, const kernels::Fans& rays) noexcept {
    if (const auto* const state = detail::state_of<TreeState<D>>(*static_cast<const detail::Owner*>(owner)))
        state->block_rays(rays, false);
}

template <int D>
void WallTree<D>::cast_as_given(const void* owner, const kernels::TreeCasts& casts,
                                kernels::Hit* hits) noexcept {
    const auto& walls = *static_cast<const detail::Owner*>(owner);
    std::uint64_t struck[mask_words(kernels::max_casts)];
    if (size(walls) != 0)
        detail::state_of<TreeState<D>>(walls)->cast_as_given(casts, hits, struck);
}

template struct WallTree<2>;
template struct WallTree<3>;

} // namespace sightlane::walls
