// A `set` gives each shape its frame and bounds, sorts them, and groups them in eights, level by level.
// Solids and smoke get a tree each, since most queries want only one of them.
#include "kernels/math/scalars.hpp"
#include "src/core/backend.hpp"
#include "src/core/checks.hpp"
#include "src/walls/cast/built_in.hpp"
#include "src/walls/shapes/shape_checks.hpp"
#include "src/walls/shapes/shape_order.hpp"
#include "src/walls/tree/tree.hpp"

#include <algorithm>
#include <tuple>

namespace sightlane {
namespace walls {
namespace {

using kernels::ShapeTag;
using kernels::ShapeTest;
using kernels::tree_width;

template <int D>
kernels::ShapeKind kind_for_lanes(const Shape<D>& shape, std::uint32_t index) noexcept {
    const auto tag = [&](ShapeTest test) {
        return index | static_cast<ShapeTag>(test) << kernels::shape_index_bits |
               (shape.sight_depth != 0 ? kernels::smoke_tag : 0);
    };
    kernels::ShapeKind kind{{1, 1, 1}, 0, {}, 1 / kernels::greater(shape.sight_depth, 1e-30F), {}, 0};
    if (shape.form == ShapeForm::instance) {
        const bool has_walls = WallTree<D>::bounds(walls_of(shape), kind.centre, kind.half);
        kind.tag = tag(ShapeTest::instance) | (has_walls ? 0 : kernels::left_out_tag);
    } else if (shape.form == ShapeForm::box) {
        for (int c = 0; c < D; ++c) {
            kind.unit[c] = *components_of(shape.size, {}, true).arrays[c] / 2;
            kind.half[c] = 1;
        }
        kind.tag = tag(ShapeTest::box);
    } else {
        std::fill_n(kind.unit, 3, shape.radius);
        kind.rounding = 1;
        kind.half[1] = shape.form == ShapeForm::capsule ? shape.height / (2 * shape.radius) - 1 : 0;
        kind.tag = tag(ShapeTest::round);
    }
    return kind;
}

template <int N>
void bind_placements(kernels::Call& call, unsigned index, const VecIn<N>& input) noexcept {
    call.singles |= (input.is_single() ? 1U : 0U) << index;
    std::copy_n(components_of(input).arrays, N, call.inputs[index]);
}

/// The box of a node's children along one axis.
template <int D>
std::pair<float, float> sides_of(const kernels::TreeNode<D>& node, int axis) noexcept {
    const auto join = [](const float* lanes, auto pick) {
        return pick(pick(pick(lanes[0], lanes[4]), pick(lanes[1], lanes[5])),
                    pick(pick(lanes[2], lanes[6]), pick(lanes[3], lanes[7])));
    };
    return {join(node.low[axis], [](float a, float b) { return kernels::lesser(a, b); }),
            join(node.high[axis], [](float a, float b) { return kernels::greater(a, b); })};
}

/// Writes the level above `count` children, whose sides `sides(child, axis)` gives, and returns its size.
template <int D>
std::size_t write_level(kernels::TreeNode<D>* nodes, std::size_t count, auto sides) noexcept {
    const std::size_t size = (count + tree_width - 1) / tree_width;
    for (int axis = 0; axis < D; ++axis) {
        std::fill_n(nodes[size - 1].low[axis], tree_width, infinite_side);
        std::fill_n(nodes[size - 1].high[axis], tree_width, -infinite_side);
    }
    for (std::size_t i = 0; i < count; ++i)
        for (int axis = 0; axis < D; ++axis)
            std::tie(nodes[i / tree_width].low[axis][i % tree_width],
                     nodes[i / tree_width].high[axis][i % tree_width]) = sides(i, axis);
    return size;
}

/// The geometric mean, by way of the floats' bits, which a few huge leaves do not sway.
template <int D>
float usual_size_of(const kernels::TreeNode<D>* parents, std::size_t leaves) noexcept {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < leaves; ++i) {
        const kernels::TreeNode<D>& parent = parents[i / tree_width];
        float longest = 0;
        for (int axis = 0; axis < D; ++axis)
            longest = kernels::greater(parent.high[axis][i % tree_width] - parent.low[axis][i % tree_width],
                                       longest);
        sum += __builtin_bit_cast(std::uint32_t, longest);
    }
    return __builtin_bit_cast(float, static_cast<std::uint32_t>(sum / leaves));
}

/// Moves `nodes` past those that it takes.
template <int D>
kernels::ShapeTree<D> build_tree(std::span<const ShapeTag> tags, const kernels::ShapeBounds* bounds,
                                 kernels::TreeNode<D>*& nodes) noexcept {
    kernels::ShapeTree<D> tree{{}, 0, tags.data(), {}, {}, infinite_side, 0};
    if (tags.empty())
        return tree;
    std::size_t size = write_level(nodes, tags.size(), [&](std::size_t i, int axis) {
        const kernels::ShapeBounds& box = bounds[tags[i] & kernels::shape_index_mask];
        return std::pair(box.low[axis], box.high[axis]);
    });
    const std::size_t leaves = size;
    for (;;) {
        const kernels::TreeNode<D>* const below = tree.levels[tree.depth++] = nodes;
        nodes += size;
        if (size == 1)
            break;
        size = write_level(nodes, size, [&](std::size_t i, int axis) { return sides_of(below[i], axis); });
    }
    for (int axis = 0; axis < D; ++axis)
        std::tie(tree.low[axis], tree.high[axis]) = sides_of(nodes[-1], axis);
    if (tree.depth <= 2)
        return tree;
    tree.usual_leaf_size = usual_size_of(tree.levels[1], leaves);
    for (int axis = 1; axis < D; ++axis)
        if ((tree.high[axis] - tree.low[axis]) * 4 < tree.usual_leaf_size)
            tree.flat_axis = axis;
    return tree;
}

template <int D>
class ShapeLevel final : public BuiltIn {
public:
    explicit ShapeLevel(const Allocator& allocator) noexcept
        : kinds_(allocator), bounds_(allocator), order_(allocator), walls_(allocator), shapes_(allocator),
          tags_(allocator), nodes_(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept { return count_; }

    /// False, with the old shapes whole, if memory ran out.
    [[nodiscard]] bool set(std::span<const Shape<D>> kinds, const Placements<D>& placements,
                           const CheckedShapes& checked) noexcept {
        if (!reserve(kinds.size(), checked.count))
            return false;
        count_ = checked.count;
        up_ = checked.up;
        for (std::uint32_t i = 0; i < kinds.size(); ++i) {
            kinds_[i] = kind_for_lanes(kinds[i], i);
            walls_[i] = kinds[i].form == ShapeForm::instance ? &walls_of(kinds[i]) : nullptr;
        }
        place(placements, checked.kind_each);
        build_trees();
        return true;
    }

    void block(const kernels::Fans& fans, int /*dimension*/) const noexcept override {
        if (view_.solids.depth != 0)
            lanes().block(view_, fans, nullptr);
    }

    void block_around(const kernels::Fans& fans, const Bodies& bodies,
                      int /*dimension*/) const noexcept override {
        if (view_.solids.depth != 0)
            lanes().block(view_, fans, &bodies);
    }

    void fade(const kernels::Fans& fans, float* clarity) const noexcept override {
        lanes().fade(view_, fans, clarity);
    }

    void cast(const kernels::Fans& rays, kernels::Hits& hits, int /*dimension*/) const noexcept override {
        if (view_.solids.depth != 0)
            lanes().cast(view_, rays, hits);
    }

    [[nodiscard]] std::optional<UpAxis> up_axis() const noexcept override { return up_; }

private:
    static const kernels::ShapeKernels<D>& lanes() noexcept {
        return active(kernels::shape_tables).template in<D>();
    }

    /// The trees point into what may move, and a later array may fail to grow. So the old shapes keep their
    /// places and bounds, from which their trees can be built again.
    [[nodiscard]] bool reserve(std::size_t kinds, std::size_t count) noexcept {
        const std::size_t room = count + kernels::max_lanes;
        if (kinds_.reserve(kinds) && walls_.reserve(kinds, walls_.capacity()) &&
            shapes_.reserve(room, count_) && bounds_.reserve(room, count_) && tags_.reserve(room) &&
            order_.reserve(count) && nodes_.reserve(count / (tree_width - 1) + 2 * kernels::max_shape_depth))
            return true;
        build_trees();
        return false;
    }

    void place(const Placements<D>& placements, bool kind_each) noexcept {
        const Uint32In& kind = placements.kind;
        kernels::PlaceCall call{{},
                                kinds_.data(),
                                kind.is_single() ? nullptr : kind.view().data(),
                                kind.value(),
                                kind_each ? 1U : 0U,
                                shapes_.data(),
                                bounds_.data()};
        call.placements.count = count_;
        bind_placements(call.placements, 0, placements.position);
        bind_placements(call.placements, 1, turn_of(placements));
        bind_placements<D>(call.placements, 2, placements.scale);
        lanes().place(call);
    }

    void build_trees() noexcept {
        // Solids go to the front and smoke to the back. Each tag is written to both ends, with no branch.
        ShapeTag *solids_end = tags_.data(), *smoke = tags_.data() + count_;
        for (std::size_t i = 0; i < count_; ++i) {
            const ShapeTag tag = *solids_end = smoke[-1] = bounds_[i].tag;
            const ShapeTag group = tag & (kernels::smoke_tag | kernels::left_out_tag);
            solids_end += group == 0 ? 1 : 0;
            smoke -= group == kernels::smoke_tag ? 1 : 0;
        }
        kernels::TreeNode<D>* nodes = nodes_.data();
        const auto tree_of = [&](std::span<ShapeTag> tags) {
            order_.sort(tags, bounds_.data());
            return build_tree(tags, bounds_.data(), nodes);
        };
        view_ = {tree_of({tags_.data(), solids_end}),
                 tree_of({smoke, tags_.data() + count_}),
                 shapes_.data(),
                 up_ == UpAxis::z,
                 walls_.data(),
                 WallTree<D>::block_as_given,
                 WallTree<D>::cast_as_given};
        assert(nodes <= nodes_.data() + nodes_.capacity());
        has_smoke_ = view_.smoke.depth != 0;
    }

    Storage<kernels::ShapeKind> kinds_;
    Storage<kernels::ShapeBounds> bounds_;
    ShapeOrder order_;
    Storage<const void*> walls_;
    Storage<kernels::PlacedShape> shapes_;
    Storage<ShapeTag> tags_;
    Storage<kernels::TreeNode<D>> nodes_;
    kernels::ShapeView<D> view_ = {};
    std::size_t count_ = 0;
    std::optional<UpAxis> up_;
};

} // namespace
} // namespace walls

template <int D>
Status ShapeOccluder<D>::set(std::span<const Shape<D>> kinds, const Placements<D>& placements) noexcept {
    walls::CheckedShapes checked;
    Status status = walls::check_shapes(kinds, placements, checked);
    if (status == Status::ok)
        status = detail::open<walls::ShapeLevel<D>>(owner_);
    if (status != Status::ok)
        return status;
    if (!detail::state_of<walls::ShapeLevel<D>>(owner_)->set(kinds, placements, checked))
        return refuse(
            Status::out_of_memory,
            "the allocator has no room for these shapes; allow about 170 bytes for each, or set fewer");
    return Status::ok;
}

template <int D>
std::size_t ShapeOccluder<D>::size() const noexcept {
    const auto* const level = detail::state_of<walls::ShapeLevel<D>>(owner_);
    return level != nullptr ? level->size() : 0;
}

template <int D>
ShapeOccluder<D>::operator Occluder<D>() const& noexcept {
    return walls::as_occluder<D>(owner_);
}

template class ShapeOccluder<2>;
template class ShapeOccluder<3>;

} // namespace sightlane
