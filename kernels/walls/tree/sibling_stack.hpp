// The work that rays have yet to do in the tree. An entry is a ray, and some siblings for it to visit.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/walls/tree/tree_lanes.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

constexpr std::size_t most_visits = 256; ///< In one round.

template <std::size_t capacity>
class SiblingStack {
public:
    SIGHTLANE_INLINE std::size_t size() const { return size_; }

    /// Where a round writes what each of its visits found, before `push`.
    SIGHTLANE_INLINE Siblings* above_top() { return siblings_ + size_; }

    SIGHTLANE_INLINE void push(const Visit* visits, std::size_t count) {
        assert(size_ + count <= capacity);
        const Siblings* found = above_top();
        std::size_t size = size_;
        for (std::size_t i = 0; i < count; i += lane_count)
            size = keep(size, load(found + i), load(visits + i) & 0xffU, lanes_before(count - i));
        size_ = size;
    }

    /// Takes the first sibling from each of the top `count` entries whose ray is active, and returns how
    /// many visits that makes. One more follows them, to fill the last vector: ray 0 at index 0.
    SIGHTLANE_INLINE std::size_t pop(std::size_t count, const std::uint32_t* active, Visit* visits) {
        assert(count >= 1 && count <= size_ && count <= most_visits);
        const std::size_t end = size_;
        std::size_t size = end - count;
        for (std::size_t i = size; i < unchecked_; ++i)
            siblings_[i] &= active[rays_[i]];
        unchecked_ = lesser(unchecked_, size);

        std::size_t made = 0;
        for (std::size_t i = size; i < end; i += lane_count) {
            const Int siblings = load(siblings_ + i);
            const Int rays = load(rays_ + i);
            const Int first_bit = siblings & (Int(0U) - siblings) & all_children;
            // As a float, bit n has the exponent 127 + n.
            const Int first_lane = (as_bits(to_float(first_bit)) >> 15) - (127U << 8);
            const std::uint32_t live = ~to_bits(equal(first_bit, 0U)) & lanes_before(end - i);
            made += store_packed(visits + made, ((siblings & ~all_children) + first_lane) | rays, live);
            size = keep(size, siblings ^ first_bit, rays, live);
        }
        size_ = size;
        visits[made] = 0;
        return made;
    }

    /// Says that the ray of any entry may have stopped since it was pushed.
    SIGHTLANE_INLINE void recheck() { unchecked_ = size_; }

private:
    SIGHTLANE_INLINE static std::uint32_t lanes_before(std::size_t count) {
        return count >= lane_count ? all_lanes : (1U << count) - 1;
    }

    SIGHTLANE_INLINE std::size_t keep(std::size_t size, Int siblings, Int rays, std::uint32_t lanes) {
        const std::uint32_t kept = ~to_bits(equal(siblings & all_children, 0U)) & lanes;
        store_packed(rays_ + size, rays, kept);
        return size + store_packed(siblings_ + size, siblings, kept);
    }

    Siblings siblings_[capacity + max_lanes];
    std::uint32_t rays_[capacity + max_lanes];
    std::size_t size_ = 0;
    std::size_t unchecked_ = 0; ///< The entries from here up belong to active rays.
};

} // namespace
} // namespace sightlane::kernels
