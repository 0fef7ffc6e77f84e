// What the builder sorts in place of walls. A reference is a box, and the wall that it stands for.
//
// Two walls in a row with nearly the same box, as a quad's triangles are, share a reference, which halves the
// work for most meshes. A long slanted wall has a box that is mostly empty, and every ray through that must
// try it. So it gets a reference for each of several slices, which may end up in different leaves. This is
// early split clipping (Ernst and Greiner, 2007). A leaf holds the whole wall, so no answer changes.
#pragma once

#include "src/core/memory.hpp"
#include "src/walls/tree/tree_walls.hpp"

namespace sightlane::walls {

template <int D>
class References {
public:
    explicit References(const Allocator& allocator) noexcept : boxes_(allocator), walls_(allocator) {}

    /// Takes at least one wall. False if memory ran out.
    [[nodiscard]] bool make(const Walls<D>& walls) noexcept;

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    [[nodiscard]] Reference operator[](std::uint32_t i) const noexcept { return i << 1 | (walls_[i] & 1); }
    [[nodiscard]] const WallBox* boxes() const noexcept { return boxes_.data(); }
    [[nodiscard]] const WallBox& box(Reference reference) const noexcept { return boxes_[reference >> 1]; }
    [[nodiscard]] std::uint32_t first_wall(Reference reference) const noexcept {
        return walls_[reference >> 1] >> 1;
    }
    [[nodiscard]] static std::uint32_t wall_count(Reference reference) noexcept {
        return 1 + (reference & 1);
    }

    /// A copy is a wall's place in a slice after its first. Only a level with more walls than any before gets
    /// more room for them, so that setting as many again, or fewer, never allocates.
    [[nodiscard]] std::uint32_t copy_room() const noexcept { return copy_room_; }
    /// For walls and copies.
    [[nodiscard]] std::uint32_t room() const noexcept { return most_walls_ + copy_room_; }

private:
    WallBox pair_up(const Walls<D>& walls) noexcept;
    [[nodiscard]] WallBox slice_box(const Walls<D>& walls, Reference whole, std::uint32_t slice,
                                    std::uint32_t slices) const noexcept;
    [[nodiscard]] double waste_length(const Walls<D>& walls, Reference reference) const noexcept;

    Storage<WallBox> boxes_;
    Storage<std::uint32_t> walls_; ///< By box: its first wall, above the same bit as in a `Reference`.
    std::uint32_t size_ = 0;
    std::uint32_t most_walls_ = 0;
    std::uint32_t copy_room_ = 0;
};

extern template class References<2>;
extern template class References<3>;

} // namespace sightlane::walls
