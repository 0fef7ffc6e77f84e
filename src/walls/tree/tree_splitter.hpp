// Divides a level's references in two, again and again, by the surface area heuristic. They are sorted once
// along each axis, and every split keeps those orders, so it takes time in proportion to what it splits.
#pragma once

#include "src/walls/tree/tree_references.hpp"

namespace sightlane::walls {

/// Some of the references: the same range of each order.
struct Cluster {
    WallBin bin;
    std::uint32_t begin, end;
    double most_extent_sum; ///< No reference's is greater.
};

template <int D>
class Splitter {
public:
    explicit Splitter(const Allocator& allocator) noexcept
        : references_(allocator), words_(allocator), goes_left_(allocator) {}

    /// Takes at least one wall, and makes a cluster of all of them. False if memory ran out.
    [[nodiscard]] bool start(const Walls<D>& walls, Cluster& whole) noexcept;

    /// Leaves some of the references in `cluster`, which is too large for a leaf, and returns the others.
    /// `evenly` makes halves, whatever they cost.
    Cluster split(Cluster& cluster, bool evenly) noexcept;

    [[nodiscard]] const References<D>& references() const noexcept { return references_; }
    [[nodiscard]] Reference* order(int axis) const noexcept {
        return words_.data() + static_cast<std::size_t>(axis) * references_.size();
    }

private:
    struct Stretch;
    struct Cut;

    /// Three more arrays as long as an order, for sorting and partitioning.
    [[nodiscard]] std::uint32_t* spare() const noexcept { return order(D); }

    void sort_along(int axis) noexcept;
    void sweep(const Reference* items, std::uint32_t count, std::uint32_t step, WallBin* left,
               WallBin* right) const noexcept;
    [[nodiscard]] WallBin bin_of(const Reference* items, std::uint32_t count) const noexcept;
    void try_cuts(int axis, const Stretch& stretch, std::uint32_t step, Cut& best) const noexcept;
    void try_outsize(Cluster& cluster, Cut& best) const noexcept;
    void partition(const Cluster& cluster, int axis) noexcept;

    References<D> references_;
    Storage<std::uint32_t> words_;
    Storage<std::uint8_t> goes_left_; ///< By box.
};

extern template class Splitter<2>;
extern template class Splitter<3>;

} // namespace sightlane::walls
