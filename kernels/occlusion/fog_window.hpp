// A quadrant that fits one window, with a row in each lane: the shadows of its walls are read from the table.
#pragma once

#include "kernels/occlusion/fog_viewer.hpp"
#include "kernels/occlusion/tile_cursor.hpp"

namespace sightlane::kernels {
namespace {

/// The `rows` rows of a window that are nearest to the viewer.
template <int quadrant, int rows>
class FogWindow {
public:
    /// For a radius below `rows`.
    SIGHTLANE_INLINE void light(const FogScene& scene, const Viewer& viewer, Reach reach) {
        if (reach.radius != radius_)
            draw_disc(reach.radius);
        const int column = viewer.column - (leftwards ? fog_window - 1 : 0);
        const int row = viewer.row - viewer_row;
        const WallRows walls = walls_from(scene.map, column, row);
        const auto walls_at = [&](int i) {
            return load(walls.low + i) >> walls.down | load(walls.high + i) << walls.up;
        };

        // A ray reaches a wall through one of the two tiles before it. If both are walls, it adds no shadow.
        Rows faces = each_vector([&](int i) {
            const Int here = but_viewer(walls_at(i), i);
            const Int before = but_viewer(walls_at(i - row_step<quadrant>), i - row_step<quadrant>);
            return here & ((outwards(here) & before) ^ ~0U) & disc_.at(i);
        });
        Rows hidden = shadows_of(scene.shadows, faces);
        Rows in_view = reach.cut ? cone_of(viewer, reach) : disc_;

        // One spare row on each side lets a load move every row by one.
        std::uint32_t open_rows[padded_rows + 2];
        std::uint32_t* const open = open_rows + 1;
        open[-1] = open[padded_rows] = 0;
        for_vectors([&](int i) { store(open + i, in_view.at(i) & ((hidden.at(i) | walls_at(i)) ^ ~0U)); });

        const WindowPlace canvas = canvas_from(scene.canvas, column, row);
        for_vectors([&](int i) {
            const Int before = load(open + i - row_step<quadrant>);
            const Int beside_open = outwards(load(open + i) | before) | before;
            const Int seen = in_view.at(i) & ((hidden.at(i) ^ ~0U) | (walls_at(i) & beside_open));
            std::uint32_t* const low = canvas.rows + i;
            std::uint32_t* const high = low + scene.canvas.stride;
            store(low, load(low) | seen << canvas.shift);
            store(high, load(high) | seen >> 1 >> (31 - canvas.shift));
        });
    }

private:
    static constexpr int lanes = lane_count;
    static constexpr int padded_rows = (rows + lanes - 1) / lanes * lanes;
    static constexpr bool leftwards = column_step<quadrant> < 0;
    static constexpr int viewer_row = row_step<quadrant> < 0 ? rows - 1 : 0;
    static constexpr std::uint32_t viewer_bit = leftwards ? 1U << (fog_window - 1) : 1U;
    /// How many rows of a whole window come before these.
    static constexpr int skipped_rows = row_step<quadrant> < 0 ? fog_window - rows : 0;

    struct Rows {
        Int vectors[padded_rows / lanes];

        SIGHTLANE_INLINE Int& at(int first_row) { return vectors[first_row / lanes]; }
    };

    template <class Step>
    SIGHTLANE_INLINE static void for_vectors(Step step) {
        SIGHTLANE_UNROLL(6)
        for (int i = 0; i < rows; i += lanes)
            step(i);
    }

    template <class Make>
    SIGHTLANE_INLINE static Rows each_vector(Make make) {
        Rows result;
        for_vectors([&](int i) { result.at(i) = make(i); });
        return result;
    }

    SIGHTLANE_INLINE static Int outwards(Int bits) { return leftwards ? bits >> 1 : bits << 1; }

    /// The quadrant's y for the rows from `i` on. It is negative for padding on the viewer's side.
    SIGHTLANE_INLINE static Float y_of(int i) {
        return (to_float(lane_indices()) + static_cast<float>(i - viewer_row)) * float{row_step<quadrant>};
    }

    /// The tile under the viewer never blocks.
    SIGHTLANE_INLINE static Int but_viewer(Int bits, int i) {
        if (viewer_row < i || viewer_row >= i + lanes)
            return bits;
        return bits & select(equal(y_of(i), 0.0F), Int(~viewer_bit), Int(~0U));
    }

    /// `x * x + y * y <= radius * radius`, solved for x. These whole numbers and their roots' floors are
    /// exact.
    SIGHTLANE_INLINE void draw_disc(float radius) {
        const Float limit = to_float(truncate(Float(radius * radius)));
        radius_ = radius;
        disc_ = each_vector([&](int i) {
            const Float room = limit - square(y_of(i));
            const Float widest = to_float(truncate(sqrt(max(room, 0.0F))));
            const Float columns = select((room >= 0.0F) & (y_of(i) >= 0.0F), widest + 1.0F, 0.0F);
            return (leftwards ? bits_from(float{fog_window} - columns) : bits_from(columns) ^ ~0U) &
                   window_bits;
        });
    }

    SIGHTLANE_INLINE Rows cone_of(const Viewer& viewer, Reach reach) {
        QuadrantCone<quadrant> cone(viewer);
        Rows inside = each_vector([](int) { return Int(0U); });
        Int bit = viewer_bit;
        for (int x = 0; x <= static_cast<int>(reach.radius); ++x, bit = outwards(bit))
            for_vectors([&](int i) {
                inside.at(i) =
                    inside.at(i) | select(cone.holds(static_cast<float>(x), y_of(i)), bit, Int(0U));
            });
        return each_vector([&](int i) { return inside.at(i) & disc_.at(i); });
    }

    /// Takes the lowest wall off every row until none is left, and then joins their shadows.
    SIGHTLANE_INLINE static Rows shadows_of(const std::uint32_t* shadows, Rows walls) {
        std::uint32_t starts[rows * fog_window + lanes];
        std::size_t count = 0;
        for (Int left = 1U; any(unequal(left, 0U));) {
            left = 0U;
            for_vectors([&](int i) {
                const Int lowest = walls.at(i) & (Int(0U) - walls.at(i));
                // A power of two has no mantissa, so this is 8 times the bit's index, plus a bias.
                const Int eighths = as_bits(to_float(lowest)) >> 20;
                static_assert(fog_window == 3 * 8);
                const Int row_start = times(lane_indices() + static_cast<std::uint32_t>(i + skipped_rows),
                                            Int(std::uint32_t{shadow_row_words})) -
                                      std::uint32_t{127 * fog_window};
                count += store_packed(starts + count, row_start + eighths + eighths + eighths,
                                      to_bits(less_signed(0U, lowest)));
                walls.at(i) = walls.at(i) ^ lowest;
                left = left | walls.at(i);
            });
        }
        const std::uint32_t* const table = shadows + quadrant * shadow_quadrant_words + skipped_rows;
        Rows hidden = each_vector([](int) { return Int(0U); });
        for (std::size_t wall = 0; wall < count; ++wall)
            for_vectors([&](int i) { hidden.at(i) = hidden.at(i) | load(table + starts[wall] + i); });
        return hidden;
    }

    float radius_ = -1.0F;
    Rows disc_ = {};
};

} // namespace
} // namespace sightlane::kernels
