// Divides a level's walls in two, again and again, by the surface area heuristic. The walls are sorted once
// along each axis, and every split keeps those orders, so it takes time in proportion to what it splits.
#pragma once

#include "src/core/memory.hpp"
#include "src/occlusion/tree_walls.hpp"

namespace sightlane::occlusion {

/// Some of the walls: the same stretch of each order.
template <int D>
struct Part {
    Bounds<D> bounds;
    std::uint32_t begin, end;

    [[nodiscard]] std::uint32_t size() const noexcept { return end - begin; }
};

template <int D>
class Splitter {
public:
    explicit Splitter(const Allocator& allocator) noexcept
        : bounds_(allocator), words_(allocator), goes_left_(allocator) {}

    /// Takes at least one wall, and makes a part of all of them. False if memory ran out.
    [[nodiscard]] bool start(const Walls<D>& walls, Part<D>& whole) noexcept;

    /// Leaves some of the walls in `part`, which has at least four, and returns the others. `evenly` makes
    /// halves, whatever they cost.
    Part<D> split(Part<D>& part, bool evenly) noexcept;

    /// Each part's walls lie from its `begin` to its `end`.
    [[nodiscard]] const std::uint32_t* walls() const noexcept { return order(0); }

private:
    struct Stretch;
    struct Cut;

    [[nodiscard]] std::uint32_t* order(int axis) const noexcept {
        return words_.data() + static_cast<std::size_t>(axis) * count_;
    }
    /// Three arrays of `count_`, for sorting and partitioning.
    [[nodiscard]] std::uint32_t* spare() const noexcept { return order(D); }

    void sort_along(int axis) noexcept;
    [[nodiscard]] Bounds<D> bounds_of(int axis, std::uint32_t begin, std::uint32_t end) const noexcept;
    void try_cuts(const Part<D>& part, int axis, const Stretch& stretch, Cut& best) const noexcept;
    void try_outsize(const Part<D>& part, Cut& best) const noexcept;
    void partition(const Part<D>& part, int axis) noexcept;

    Storage<Bounds<D>> bounds_;
    Storage<std::uint32_t> words_;
    Storage<std::uint8_t> goes_left_;
    std::uint32_t count_ = 0;
};

extern template class Splitter<2>;
extern template class Splitter<3>;

} // namespace sightlane::occlusion
