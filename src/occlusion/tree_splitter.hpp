// Divides a level's walls in two, again and again, by the surface area heuristic. The walls are sorted once
// along each axis, and every split keeps those orders, so it takes time in proportion to what it splits.
#pragma once

#include "src/core/memory.hpp"
#include "src/occlusion/tree_walls.hpp"

namespace sightlane::occlusion {

using kernels::Bundle;

/// Some of the bundles: the same stretch of each order.
struct Part {
    WallLoad load;
    std::uint32_t begin, end;
    double most_girth; ///< No bundle's is greater.
};

template <int D>
class Splitter {
public:
    explicit Splitter(const Allocator& allocator) noexcept
        : boxes_(allocator), first_walls_(allocator), words_(allocator), goes_left_(allocator) {}

    /// Takes at least one wall, and makes a part of all of them. False if memory ran out.
    [[nodiscard]] bool start(const Walls<D>& walls, Part& whole) noexcept;

    /// Leaves some of the bundles in `part`, which has at least two, and returns the others. `evenly` makes
    /// halves, whatever they cost.
    Part split(Part& part, bool evenly) noexcept;

    /// Calls `visit(wall)` for each wall of the part that has this `begin` and `end`.
    template <class Visit>
    void for_walls(std::uint32_t begin, std::uint32_t end, Visit visit) const noexcept {
        for (std::uint32_t i = begin; i < end; ++i) {
            const Bundle bundle = order(0)[i];
            visit(first_walls_[bundle >> 1]);
            if ((bundle & 1) != 0)
                visit(first_walls_[bundle >> 1] + 1);
        }
    }

private:
    struct Stretch;
    struct Cut;

    [[nodiscard]] Bundle* order(int axis) const noexcept {
        return words_.data() + static_cast<std::size_t>(axis) * count_;
    }
    /// Three arrays of `count_`, for sorting and partitioning.
    [[nodiscard]] std::uint32_t* spare() const noexcept { return order(D); }

    void make_bundles(const Walls<D>& walls) noexcept;
    void sort_along(int axis) noexcept;
    void sweep(const Bundle* bundles, std::uint32_t count, std::uint32_t step, WallLoad* left,
               WallLoad* right) const noexcept;
    [[nodiscard]] WallLoad load_of(const Bundle* bundles, std::uint32_t count) const noexcept;
    void try_cuts(int axis, const Stretch& stretch, std::uint32_t step, Cut& best) const noexcept;
    void try_outsize(Part& part, Cut& best) const noexcept;
    void partition(const Part& part, int axis) noexcept;

    Storage<WallBox> boxes_;
    Storage<std::uint32_t> first_walls_; ///< For each bundle, and one more for the end.
    Storage<std::uint32_t> words_;
    Storage<std::uint8_t> goes_left_;
    std::uint32_t count_ = 0; ///< Of bundles.
};

extern template class Splitter<2>;
extern template class Splitter<3>;

} // namespace sightlane::occlusion
