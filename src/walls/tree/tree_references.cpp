#include "src/walls/tree/tree_references.hpp"

#include "kernels/math/scalars.hpp"

#include <math.h>

namespace sightlane::walls {
namespace {

using kernels::greater;
using kernels::lesser;

/// By how much a pair's box may exceed that of either wall, in the sum of its extents.
constexpr double most_pair_growth = 1.125;

/// Walls are sliced until the empty parts of their boxes would cover the level about this many times.
constexpr double wanted_overlap = 2;

/// Fewer long walls than this fill a few leaves of their own, which costs a ray less than a deeper tree
/// would.
constexpr std::uint32_t least_to_slice = 32;

/// Slicing makes at most this many copies for each wall of the level, and this many in all.
constexpr std::uint32_t most_copies_each = 31;
constexpr std::uint32_t most_copies = 1U << 18;

/// Adds the part of the edge from `a` to `b` that lies between two planes across `axis`. Doubles are off by
/// under 2^-50 of the ends' magnitudes. The box's margin pays for rounding them to floats.
template <int D>
void add_edge(WallBox& box, const double* a, const double* b, int axis, double from, double to) {
    const double run = b[axis] - a[axis];
    if (greater(a[axis], b[axis]) < from || lesser(a[axis], b[axis]) > to)
        return;
    for (const double* const end : {a, b}) {
        const double clamped = lesser(greater(end[axis], from), to);
        const double t = clamped == end[axis] ? 0 : (clamped - end[axis]) / run;
        for (int c = 0; c < D; ++c) {
            const double x = end[c] + t * (b[c] - a[c]);
            const double error = 0x1p-48 * greater(greater(a[c], -a[c]), greater(b[c], -b[c]));
            box.sides[c] = lesser(box.sides[c], static_cast<float>(x - error));
            box.sides[4 + c] = lesser(box.sides[4 + c], static_cast<float>(-x - error));
        }
    }
}

} // namespace

/// Returns the level's box.
template <int D>
WallBox References<D>::pair_up(const Walls<D>& walls) noexcept {
    WallBox level = no_walls.box, last = no_walls.box;
    std::uint32_t size = 0;
    double lone_sum = -1; // Of the last box, while it stands for one wall.
    for (std::uint32_t wall = 0; wall < walls.count; ++wall) {
        WallBox box{}, both{};
        SIGHTLANE_UNROLL(3)
        for (int axis = 0; axis < D; ++axis) {
            const float a = walls.coordinate(wall, 0, axis);
            const float b = walls.coordinate(wall, 1, axis);
            const float c = walls.coordinate(wall, D - 1, axis);
            const auto set_side = [&](int side, float value) {
                box.sides[side] = value;
                both.sides[side] = lesser(value, last.sides[side]);
                level.sides[side] = lesser(value, level.sides[side]);
            };
            set_side(axis, lesser(lesser(a, b), c));
            set_side(4 + axis, -greater(greater(a, b), c));
        }
        const double sum = extent_sum<D>(box);
        if (extent_sum<D>(both) <= most_pair_growth * lesser(sum, lone_sum)) {
            boxes_[size - 1] = both;
            walls_[size - 1] |= 1;
            lone_sum = -1;
        } else {
            boxes_[size] = last = box;
            walls_[size++] = wall << 1;
            lone_sum = sum;
        }
    }
    size_ = size;
    return level;
}

/// The slices are equal, along the longest axis. Neighbours compute the plane between them alike.
template <int D>
WallBox References<D>::slice_box(const Walls<D>& walls, Reference whole, std::uint32_t slice,
                                 std::uint32_t slices) const noexcept {
    const WallBox& all = box(whole);
    int axis = 0;
    for (int other = 1; other < D; ++other)
        axis = extent(all, other) > extent(all, axis) ? other : axis;
    const auto plane = [&](std::uint32_t k) {
        return k == slices ? double{high_side(all, axis)}
                           : low_side(all, axis) + extent(all, axis) * k / slices;
    };
    WallBox part = no_walls.box;
    for (std::uint32_t wall = first_wall(whole); wall < first_wall(whole) + wall_count(whole); ++wall) {
        double corners[std::size_t{D}][std::size_t{D}];
        for (int i = 0; i < D * D; ++i)
            corners[i / D][i % D] = walls.coordinate(wall, i / D, i % D);
        for (int edge = 0; edge < (D == 2 ? 1 : 3); ++edge)
            add_edge<D>(part, corners[edge], corners[(edge + 1) % D], axis, plane(slice), plane(slice + 1));
    }
    assert(low_side(part, axis) <= high_side(part, axis));
    return part;
}

/// The root of the area that slicing could save: that of the box's faces, less the walls' shadows on them.
template <int D>
double References<D>::waste_length(const Walls<D>& walls, Reference reference) const noexcept {
    double area = face_area<D>(box(reference));
    for (std::uint32_t i = 0, wall = first_wall(reference); D == 3 && i < wall_count(reference);
         ++i, ++wall) {
        const auto edge = [&](int corner, int axis) {
            return double{walls.coordinate(wall, corner, axis % D)} -
                   double{walls.coordinate(wall, 0, axis % D)};
        };
        for (int axis = 0; axis < D; ++axis)
            area -= ::fabs(edge(1, axis) * edge(D - 1, axis + 1) - edge(1, axis + 1) * edge(D - 1, axis)) / 2;
    }
    return ::sqrt(greater(area, 0));
}

template <int D>
bool References<D>::make(const Walls<D>& walls) noexcept {
    if (!boxes_.reserve(walls.count + copy_room_) || !walls_.reserve(walls.count + copy_room_))
        return false;
    const double allowed_area = wanted_overlap * face_area<D>(pair_up(walls));
    const double long_area = allowed_area / walls.count;
    const std::uint32_t unsliced = size_;
    const auto for_long_walls = [&](auto visit) {
        for (std::uint32_t i = 0; i < unsliced; ++i)
            if (face_area<D>(boxes_[i]) > 4 * long_area)
                visit((*this)[i], waste_length(walls, (*this)[i]));
    };

    // Slices of length p number `length / p`, and each wastes p^2.
    double length = 0;
    std::uint32_t wasteful = 0;
    for_long_walls([&](Reference reference, double waste) {
        length += waste * wall_count(reference);
        wasteful += waste * waste > 4 * long_area ? 1 : 0;
    });
    const std::uint32_t allowed =
        lesser(walls.count * most_copies_each, walls.count > most_walls_ ? most_copies : copy_room_);
    const std::uint32_t spare = lesser(allowed, (1U << 24) - walls.count); // A leaf's index has 24 bits.
    std::uint32_t copies = 0;
    if (wasteful >= least_to_slice && spare != 0) {
        const double slice_length = greater(lesser(::sqrt(long_area), allowed_area / length), length / spare);
        const auto most = static_cast<std::size_t>(length / slice_length);
        if (!boxes_.grow(walls.count + most, size_) || !walls_.grow(walls.count + most, size_))
            return false;
        for_long_walls([&](Reference whole, double waste) {
            const auto slices = static_cast<std::uint32_t>(waste / slice_length);
            if (slices < 2)
                return;
            for (std::uint32_t slice = 1; slice < slices; ++slice) {
                boxes_[size_] = slice_box(walls, whole, slice, slices);
                walls_[size_++] = walls_[whole >> 1];
            }
            boxes_[whole >> 1] = slice_box(walls, whole, 0, slices);
            copies += (slices - 1) * wall_count(whole);
        });
    }
    assert(copies <= spare);
    most_walls_ = greater(most_walls_, walls.count);
    copy_room_ = greater(copy_room_, copies);
    return true;
}

template class References<2>;
template class References<3>;

} // namespace sightlane::walls
