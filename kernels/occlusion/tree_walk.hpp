// Takes a block of rays through the tree together. One ray at a time would branch on every box, and
// mispredict. Here the pending work of all the rays lies on two stacks, for nodes and for leaves, and each
// round visits a batch from the top of one, with no branch that depends on the level. The newest work goes
// first, so a ray reaches a wall early, and once it is blocked the rest of its work is dropped.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/words.hpp"
#include "kernels/occlusion/tree_boxes.hpp"
#include "kernels/occlusion/wall_filter.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// The index of a node or a leaf, above a byte that names a ray.
using Visit = std::uint32_t;
constexpr std::uint32_t ray_byte = 0xff;
static_assert(max_rays == ray_byte + 1 && all_slots == ray_byte);

constexpr std::size_t most_visits = 256; ///< In one round.

SIGHTLANE_INLINE std::size_t fewer(std::size_t a, std::size_t b) { return a < b ? a : b; }

SIGHTLANE_INLINE std::uint32_t lanes_before(std::size_t count) {
    return count >= lane_count ? all_lanes : (1U << count) - 1;
}

/// Siblings that rays have yet to visit.
template <std::size_t capacity>
class Pending {
public:
    SIGHTLANE_INLINE std::size_t size() const { return size_; }

    /// Where a round writes what each of its visits found, before `push`.
    SIGHTLANE_INLINE Siblings* above_top() { return siblings_ + size_; }

    SIGHTLANE_INLINE void push(const Visit* visits, std::size_t count) {
        assert(size_ + count <= capacity);
        const Siblings* found = above_top();
        std::size_t size = size_;
        for (std::size_t i = 0; i < count; i += lane_count)
            size = keep(size, load(found + i), load(visits + i) & ray_byte, lanes_before(count - i));
        size_ = size;
    }

    /// Takes the first sibling from each of the top `count` entries, and returns how many visits that makes.
    SIGHTLANE_INLINE std::size_t pop(std::size_t count, const std::int8_t* open, Visit* visits) {
        const std::size_t end = size_;
        std::size_t size = end - count;
        for (std::size_t i = size; i < unchecked_; ++i)
            siblings_[i] &= static_cast<std::uint32_t>(open[rays_[i]]);
        unchecked_ = fewer(unchecked_, size);

        std::size_t made = 0;
        for (std::size_t i = size; i < end; i += lane_count) {
            const Int siblings = load(siblings_ + i);
            const Int rays = load(rays_ + i);
            const Int first_bit = siblings & (Int(0U) - siblings) & all_slots;
            // As a float, bit n has the exponent 127 + n.
            const Int first_slot = (as_bits(to_float(first_bit)) >> 15) - (127U << 8);
            const std::uint32_t live = ~to_bits(equal(first_bit, 0U)) & lanes_before(end - i);
            made += store_packed(visits + made, ((siblings & ~all_slots) + first_slot) | rays, live);
            size = keep(size, siblings ^ first_bit, rays, live);
        }
        size_ = size;
        return made;
    }

    /// Says that the ray of any entry may have been blocked since it was pushed.
    SIGHTLANE_INLINE void recheck() { unchecked_ = size_; }

private:
    SIGHTLANE_INLINE std::size_t keep(std::size_t size, Int siblings, Int rays, std::uint32_t lanes) {
        const std::uint32_t kept = ~to_bits(equal(siblings & all_slots, 0U)) & lanes;
        store_packed(rays_ + size, rays, kept);
        return size + store_packed(siblings_ + size, siblings, kept);
    }

    Siblings siblings_[capacity + lane_count];
    std::uint32_t rays_[capacity + lane_count];
    std::size_t size_ = 0;
    std::size_t unchecked_ = 0; ///< The entries from here up belong to rays that are not blocked.
};

template <int D>
class Walk {
public:
    SIGHTLANE_INLINE Walk(const TreeView<D>& tree, const RayArrays& rays) : tree_(tree), rays_(rays) {}

    SIGHTLANE_INLINE void run() {
        start();
        visit_nodes(rays_.count);
        while (nodes_.size() + leaves_.size() != 0) {
            if (leaves_.size() >= enough_leaves || nodes_.size() == 0)
                visit_leaves(leaves_.pop(fewer(leaves_.size(), most_visits), open_, visits_));
            else
                visit_nodes(nodes_.pop(node_batch(), open_, visits_));
        }
        finish();
    }

private:
    static constexpr std::size_t enough_leaves = 32;
    static constexpr std::size_t node_room = 640;
    static_assert(max_rays <= most_visits && most_visits <= node_room);

    /// A round adds at most one entry for each that it visits. Once the room is used up the rounds are of one
    /// visit, which is a depth-first walk, and adds at most one entry for each level of the tree.
    SIGHTLANE_INLINE std::size_t node_batch() const {
        const std::size_t size = nodes_.size();
        return size < node_room ? fewer(fewer(size, most_visits), node_room - size) : 1;
    }

    SIGHTLANE_INLINE void start() {
        for (std::size_t i = 0; i < rays_.count; i += lane_count) {
            const std::size_t count = fewer(rays_.count - i, lane_count);
            Vec<D> a = each<D>([&](int axis) { return load_first(rays_.from[axis] + i, count); });
            Vec<D> b = each<D>([&](int axis) { return load_first(rays_.to[axis] + i, count); });
            // Errors grow from the start, so a ray from far away is turned round. The answer is the same.
            const Bool turned = largest_magnitude(a) > largest_magnitude(b) * 4.0F;
            Vec<D> from = select(turned, b, a);
            Vec<D> along = select(turned, a, b) - from;
            boxes_.set_rays(i, from, along);
            walls_.set_rays(i, from, along);
            store(visits_ + i, lane_indices() + static_cast<std::uint32_t>(i));
        }
        std::memset(open_, -1, sizeof open_);
    }

    SIGHTLANE_NOINLINE void visit_nodes(std::size_t count) {
        const TreeNode<D>* const nodes = tree_.nodes;
        const TreeLinks* const links = tree_.links;
        Siblings* const found_nodes = nodes_.above_top();
        Siblings* const found_leaves = leaves_.above_top();
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t node = visits_[i] >> 8;
            const std::uint32_t kept = ~boxes_.missed(nodes[node], visits_[i] & ray_byte);
            found_nodes[i] = links[node].nodes & kept;
            found_leaves[i] = links[node].leaves & kept;
        }
        nodes_.push(visits_, count);
        leaves_.push(visits_, count);
    }

    SIGHTLANE_NOINLINE void visit_leaves(std::size_t count) {
        const TreeLeaf<D>* const leaves = tree_.leaves;
        const std::uint8_t* const enabled = tree_.enabled;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t leaf = visits_[i] >> 8;
            const std::size_t ray = visits_[i] & ray_byte;
            const Verdicts verdicts = walls_.judge(leaves[leaf], ray);
            const std::uint32_t close = enabled[leaf] & ~(verdicts.blocks | verdicts.misses);
            open_[ray] &= static_cast<std::int8_t>(-static_cast<int>((verdicts.blocks & enabled[leaf]) == 0));
            if (SIGHTLANE_RARELY(close != 0))
                settle(leaves[leaf], close, ray);
        }
        nodes_.recheck();
        leaves_.recheck();
    }

    SIGHTLANE_NOINLINE void settle(const TreeLeaf<D>& leaf, std::uint32_t slots, std::size_t ray) {
        for (; slots != 0 && open_[ray] != 0; slots &= slots - 1) {
            CloseCall<D> call;
            for (int axis = 0; axis < D; ++axis) {
                call.from[axis] = rays_.from[axis][ray];
                call.to[axis] = rays_.to[axis][ray];
                for (int corner = 0; corner < D; ++corner)
                    call.corners[corner][axis] = leaf.corners[corner][axis][lowest_word_bit(slots)];
            }
            if (tree_.blocks_exactly(call))
                open_[ray] = 0;
        }
    }

    SIGHTLANE_INLINE void finish() const {
        for (std::size_t first = 0; first < rays_.count; first += 8) {
            std::uint64_t bytes = 0;
            SIGHTLANE_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i)
                bytes |= std::uint64_t{static_cast<std::uint8_t>(open_[first + i])} << 8 * i;
            // Keeps bit i of byte i, then adds the bytes up in the highest.
            const std::uint64_t blocked = (~bytes & 0x8040201008040201U) * 0x0101010101010101U >> 56;
            rays_.clear[first / 64] &= ~(blocked << first % 64);
        }
    }

    BoxTest<D> boxes_;
    WallFilter<D> walls_;
    Visit visits_[most_visits + lane_count];
    std::int8_t open_[max_rays]; ///< All ones, or 0 once the ray is blocked.
    Pending<node_room + max_tree_depth> nodes_;
    Pending<enough_leaves + most_visits> leaves_;
    const TreeView<D>& tree_;
    const RayArrays& rays_;
};

template <int D>
void trace(const TreeView<D>& tree, const RayArrays& rays) {
    static_assert(sizeof(Walk<D>) <= 24 * 1024, "WebAssembly has 64 KB of stack in all");
    assert(rays.count >= 1 && rays.count <= max_rays);
    Walk<D>(tree, rays).run();
}

} // namespace
} // namespace sightlane::kernels
