// Decides any ray, exactly. Each walks the tree until a wall blocks it. Floats try a leaf's walls together,
// and leave the close calls to exact arithmetic.
//
// One ray at a time would branch on every box, and mispredict. So this is a stream traversal: the pending
// work of all the rays lies on two stacks, for nodes and for leaves, and each round visits a batch from the
// top of one, with no branch that depends on the level. The newest work goes first, so a ray reaches a wall
// early, and once it is blocked the rest of its work is dropped.
//
// Agents move little between frames, so the leaf that blocked a ray last time mostly does so again. Where the
// caller keeps hints, each ray tries that leaf before the root, as with a ray tracer's shadow cache. It is
// tried as it is now, so a hint that is stale, or from another tree, only wastes a visit.
//
// A cast walks on after a hit, but enters no box that lies beyond its nearest one.
#pragma once

#include "kernels/math/words.hpp"
#include "kernels/walls/cast/spread.hpp"
#include "kernels/walls/tree/box_screen.hpp"
#include "kernels/walls/tree/crossing_screen.hpp"
#include "kernels/walls/tree/nearest_walls.hpp"
#include "kernels/walls/tree/raised_ends.hpp"
#include "kernels/walls/tree/sibling_stack.hpp"

namespace sightlane::kernels {
namespace {

/// With `small_walk` it takes only lone rays, up to `max_casts`, and needs less stack.
template <int D, bool casts = false, bool small_walk = casts>
class RayWalk {
public:
    /// A cast has lone rays, and leaves its result in `nearest`.
    SIGHTLANE_INLINE RayWalk(const TreeView<D>& tree, const Fans& fans, NearestWalls<D>* nearest = nullptr)
        : tree_(tree), fans_(fans), nearest_(nearest) {
        std::memset(active_, -1, sizeof active_);
        if constexpr (!small_walk)
            if (fans.count != fans.ray_count)
                spread_eyes<D>(fans, fans.eye, spread_eyes_);
        for (int axis = 0; axis < D; ++axis)
            eye_[axis] = fans.count == fans.ray_count ? fans.eye[axis] : spread_eyes_[axis];
        for (std::size_t i = 0; i < fans.ray_count; i += lane_count)
            set_rays(i, lesser(fans.ray_count - i, lane_count));
    }

    SIGHTLANE_INLINE void run(const std::uint64_t* undecided) {
        const auto blocked = [&](std::size_t i) { return names_a_leaf(load(active_ + i)); };
        if (!casts && fans_.hints.words != nullptr)
            try_hints(undecided);
        visit_nodes(list_visits(
            undecided, [&](std::size_t i) { return !blocked(i); }, [](std::size_t) { return Int(0U); }));
        while (nodes_.size() + leaves_.size() != 0) {
            if (leaves_.size() >= enough_leaves || nodes_.size() == 0)
                visit_leaves(leaves_.pop(lesser(leaves_.size(), most_visits), active_, visits_));
            else
                visit_nodes(nodes_.pop(node_batch(), active_, visits_));
        }
        if (casts)
            return;
        for (std::size_t i = 0; i < fans_.ray_count; i += lane_count)
            fans_.clear[i / 64] &= ~(std::uint64_t{to_bits(blocked(i))} << i % 64);
        if (fans_.hints.words != nullptr)
            for_hints([&](std::uint32_t* hints, std::size_t ray) { store(hints, load(active_ + ray)); });
    }

private:
    static constexpr std::size_t enough_leaves = 32; ///< To be worth a round.
    /// A prefetch pays only for leaves that have outgrown the second-level cache.
    static constexpr std::size_t most_cached_leaves = (2 << 20) / sizeof(TreeLeaf<D>);
    static constexpr std::size_t node_room = 640;
    static_assert(max_rays <= most_visits && most_visits <= node_room);

    static constexpr std::size_t most_rays = small_walk ? max_casts : max_rays;

    using ByRay = float[std::size_t{D}][most_rays];

    /// Makes a list of the `visit(first ray)` in the undecided lanes of `wanted(first ray)`, and returns its
    /// length.
    SIGHTLANE_INLINE std::size_t list_visits(const std::uint64_t* undecided, auto wanted, auto visit) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < fans_.ray_count; i += lane_count)
            count +=
                store_packed(visits_ + count, visit(i) | (lane_indices() + static_cast<std::uint32_t>(i)),
                             to_bits(wanted(i)) & static_cast<std::uint32_t>(undecided[i / 64] >> i % 64));
        visits_[count] = 0;
        return count;
    }

    /// Calls `copy(a vector of an observer's hints, the first of their rays)`. What a short fan copies past
    /// its end does no harm. A `memcpy` would be a call in WebAssembly.
    SIGHTLANE_INLINE void for_hints(auto copy) const {
        constexpr std::size_t words = Hints::per_observer;
        for (std::size_t fan = 0, ray = 0; fan < fans_.count; ray = fans_.ends[fan++]) {
            std::uint32_t* const hints = fans_.hints.words + fans_.hints.observer[fan] * words;
            SIGHTLANE_UNROLL(8)
            for (std::size_t i = 0; i < words; i += lane_count)
                copy(hints + i, ray + i);
        }
    }

    SIGHTLANE_INLINE void try_hints(const std::uint64_t* undecided) {
        static_assert(sizeof visits_ >= sizeof active_);
        std::memset(visits_, -1, sizeof visits_);
        for_hints([&](const std::uint32_t* hints, std::size_t ray) { store(visits_ + ray, load(hints)); });
        const auto hint = [&](std::size_t i) { return load(visits_ + i); };
        const auto in_tree = [&](std::size_t i) {
            return names_a_leaf(hint(i)) & less_signed(hint(i) >> 8, tree_.leaf_count);
        };
        visit_leaves(list_visits(undecided, in_tree, hint));
    }

    SIGHTLANE_INLINE static Bool names_a_leaf(Int word) { return equal(word & all_children, 0U); }

    /// A round adds at most one entry for each that it visits. Once the room is used up the rounds are of one
    /// visit, which is a depth-first walk, and adds at most one entry for each level of the tree.
    SIGHTLANE_INLINE std::size_t node_batch() const {
        const std::size_t size = nodes_.size();
        return size < node_room ? lesser(lesser(size, most_visits), node_room - size) : 1;
    }

    SIGHTLANE_LOOP void visit_nodes(std::size_t count) {
        const TreeNode<D>* const nodes = tree_.nodes;
        const TreeLinks* const links = tree_.links;
        Siblings* const found_nodes = nodes_.above_top();
        Siblings* const found_leaves = leaves_.above_top();
        for (std::size_t i = 0; i < count; i += visits_at_once) {
            std::uint32_t missed = 0;
            TreeLinks children[visits_at_once];
            for_each_column<visits_at_once>([&](std::size_t k) { children[k] = links[visits_[i + k] >> 8]; });
            for_vectors(visits_ + i, [&](const VisitLanes& lanes) {
                const Float limit =
                    casts ? lanes.of_walker([&](std::size_t ray) { return nearest_->limit(ray); }) : 1.0F;
                missed |= lanes.bits(ray_misses(boxes_of(nodes, lanes), of_rays(rate_, lanes),
                                                of_rays(offset_, lanes), limit));
            });
            for_each_column<visits_at_once>([&](std::size_t k) {
                const std::uint32_t kept = ~(missed >> 8 * k & all_children);
                found_nodes[i + k] = children[k].nodes & kept;
                found_leaves[i + k] = children[k].leaves & kept;
            });
        }
        nodes_.push(visits_, count);
        leaves_.push(visits_, count);
    }

    SIGHTLANE_LOOP void visit_leaves(std::size_t count) {
        const TreeLeaf<D>* const leaves = tree_.leaves;
        const std::uint8_t* const enabled = tree_.enabled;
        for (std::size_t i = 0; tree_.leaf_count > most_cached_leaves && i < count; ++i)
            for (std::size_t byte = 0; byte < sizeof *leaves; byte += 64)
                SIGHTLANE_PREFETCH(reinterpret_cast<const char*>(leaves + (visits_[i] >> 8)) + byte);
        for (std::size_t i = 0; i < count; i += visits_at_once) {
            std::uint32_t blocks = 0, misses = 0;
            for_vectors(visits_ + i, [&](const VisitLanes& lanes) {
                const Float size = lanes.of_walker([&](std::size_t ray) { return size_[ray]; });
                Verdicts verdicts = screen_crossing(of_rays(from_, lanes), of_rays(along_, lanes), size,
                                                    walls_of(leaves, lanes));
                blocks |= lanes.bits(verdicts.blocks);
                misses |= lanes.bits(verdicts.misses);
            });
            for_each_column<visits_at_once>([&](std::size_t k) {
                const std::size_t leaf = visits_[i + k] >> 8, ray = visits_[i + k] & 0xff;
                if (casts)
                    return nearest_->note(visits_[i + k],
                                          i + k < count ? enabled[leaf] & ~(misses >> 8 * k) : 0,
                                          blocks >> 8 * k);
                const std::uint32_t close = enabled[leaf] & ~((blocks | misses) >> 8 * k);
                const std::uint32_t if_blocked =
                    0U - static_cast<std::uint32_t>((enabled[leaf] & blocks >> 8 * k) != 0);
                active_[ray] ^= (active_[ray] ^ (visits_[i + k] & ~all_children)) & if_blocked;
                if (SIGHTLANE_RARELY(close != 0))
                    settle(leaf, close, ray);
            });
        }
        if (casts)
            return nearest_->measure_noted();
        nodes_.recheck();
        leaves_.recheck();
    }

    SIGHTLANE_INLINE static Vec<D> of_rays(const ByRay& values, const VisitLanes& lanes) {
        return each<D>(
            [&](int axis) { return lanes.of_walker([&](auto ray) { return values[axis][ray]; }); });
    }

    SIGHTLANE_INLINE EndLanes<D> ends_of(std::size_t first, std::size_t count) const {
        EndLanes<D> ends{each<D>([&](int axis) { return load_first(eye_[axis] + first, count); }),
                         each<D>([&](int axis) { return load_first(fans_.to[axis] + first, count); })};
        return tree_.raises_ends ? raised(ends, tree_.z_is_up) : ends;
    }

    SIGHTLANE_INLINE void set_rays(std::size_t first, std::size_t count) {
        EndLanes<D> ends = ends_of(first, count);
        // Errors grow from the start, so a ray from far away is turned round. The answer is the same.
        const Bool turned = largest_magnitude(ends.a) > largest_magnitude(ends.b) * 4.0F;
        Vec<D> from = select(turned, ends.b, ends.a);
        Vec<D> along = select(turned, ends.a, ends.b) - from;
        Vec<D> rate = slab_rate(from, along);
        for_each_column<D>([&](std::size_t axis) {
            store(from_[axis] + first, from.axes[axis]);
            store(along_[axis] + first, along.axes[axis]);
            store(rate_[axis] + first, rate.axes[axis]);
            store(offset_[axis] + first, -(from.axes[axis] * rate.axes[axis]));
        });
        const Float size =
            fold<D>(abs(along[0]), [&](Float sum, int axis) { return sum + abs(along[axis]); });
        store(size_ + first, max(size, least_screen_size));
        for (std::size_t k = 0; casts && k < count; ++k)
            nearest_->start(first + k, (to_bits(turned) >> k & 1) != 0);
    }

    SIGHTLANE_INLINE static float first_lane_of(Float lanes) {
        float values[lane_count];
        store(values, lanes);
        return values[0];
    }

    SIGHTLANE_NOINLINE void settle(std::size_t leaf, std::uint32_t lanes, std::size_t ray) {
        // The ends are raised again here, since keeping those of every ray would take too much stack.
        EndLanes<D> ends = ends_of(ray, 1);
        CloseCall<D> call;
        for_each_column<D>([&](std::size_t axis) {
            call.from[axis] = first_lane_of(ends.a.axes[axis]);
            call.to[axis] = first_lane_of(ends.b.axes[axis]);
        });
        for (; lanes != 0 && active_[ray] == ~0U; lanes &= lanes - 1) {
            for (int axis = 0; axis < D; ++axis)
                for (int corner = 0; corner < D; ++corner)
                    call.corners[corner][axis] =
                        tree_.leaves[leaf].corners[corner][axis][lowest_word_bit(lanes)];
            if (tree_.blocks_exactly(call))
                active_[ray] = static_cast<std::uint32_t>(leaf << 8);
        }
    }

    /// All ones. Once a ray is blocked, the leaf that did it above a byte of 0, which masks all siblings. A
    /// hint is a copy.
    alignas(64) std::uint32_t active_[max_rays + Hints::per_observer];
    ByRay from_, along_, rate_, offset_;
    float size_[most_rays];
    float spread_eyes_[std::size_t{D}][small_walk ? 1 : spread_room];
    Visit visits_[most_visits + Hints::per_observer];
    SiblingStack<node_room + max_tree_depth> nodes_;
    SiblingStack<enough_leaves + most_visits> leaves_;
    const float* eye_[std::size_t{D}]; ///< By ray.
    const TreeView<D>& tree_;
    const Fans& fans_;
    NearestWalls<D>* nearest_;
};

/// Decides the rays whose bits are set in `undecided`.
template <int D, bool small_walk = false>
SIGHTLANE_LOOP void walk_rays(const TreeView<D>& tree, const Fans& fans, const std::uint64_t* undecided) {
    static_assert(sizeof(RayWalk<D>) <= 27 * 1024, "WebAssembly has 64 KB of stack in all");
    RayWalk<D, false, small_walk>(tree, fans).run(undecided);
}

} // namespace
} // namespace sightlane::kernels
