// A quadrant of any size, a row at a time: the directions that no wall has hidden yet are a list of beams,
// which each row's walls split. Slopes are exact, and their products stay below 40,001^2 < 2^31.
#pragma once

#include "kernels/math/words.hpp"
#include "kernels/occlusion/fog_viewer.hpp"

namespace sightlane::kernels {
namespace {

template <int quadrant>
class BeamCaster {
public:
    SIGHTLANE_INLINE BeamCaster(const FogScene& scene, const Viewer& viewer, Reach reach)
        : cone_(viewer), scene_(scene), viewer_(viewer), reach_(reach),
          last_y_(tiles_to_edge(1, viewer.row, row_step<quadrant>)),
          next_last_x_(last_in_range(tiles_to_edge(0, viewer.column, column_step<quadrant>), 0)) {}

    SIGHTLANE_INLINE void light() {
        enter_row(0);
        int first_wall = last_x_ + 1;
        for_each_wall(1, last_x_, [&](int x) {
            first_wall = x;
            return false;
        });
        reveal(0, first_wall);

        // Just below 0, and above the slope of any corner that is.
        constexpr Slope before_axis{-1, 1 << 16};
        FogBeam* end = scene_.beams[0];
        *end++ = {before_axis, {2 * first_wall - 1, 1}};
        for (int list = 0; end != scene_.beams[list] && next_last_x_ >= 0; list ^= 1) {
            enter_row(y_ + 1);
            FogBeam* next = scene_.beams[list ^ 1];
            for (const FogBeam* beam = scene_.beams[list]; beam != end; ++beam)
                next = cross_row(*beam, next);
            end = next;
        }
    }

private:
    using Slope = FogBeam::Slope;

    SIGHTLANE_INLINE static int least(int a, int b) { return a < b ? a : b; }

    /// The lowest `count` bits, up to a window's.
    SIGHTLANE_INLINE static std::uint32_t first_bits(int count) {
        return count <= 0 ? 0 : (1U << least(count, fog_window)) - 1;
    }

    /// Turns a window's bits from the grid's order to the quadrant's, or back.
    SIGHTLANE_INLINE static std::uint32_t mirrored(std::uint32_t bits) {
        if constexpr (column_step < quadrant >> 0)
            return bits & window_bits;
        bits = (bits & 0xffU) << 16 | (bits & 0xff00U) | (bits >> 16 & 0xffU);
        bits = (bits & 0x0f0f0fU) << 4 | (bits >> 4 & 0x0f0f0fU);
        bits = (bits & 0x333333U) << 2 | (bits >> 2 & 0x333333U);
        return (bits & 0x555555U) << 1 | (bits >> 1 & 0x555555U);
    }

    SIGHTLANE_INLINE int tiles_to_edge(int axis, int from, int step) const {
        const int tiles = step < 0 ? from : static_cast<int>(scene_.map.frame.size[axis]) - 1 - from;
        return reach_.radius < static_cast<float>(tiles) ? static_cast<int>(reach_.radius) : tiles;
    }

    /// The last tile of row `y`, up to `x`, that passes the range test of `in_cone`; -1 for none.
    SIGHTLANE_INLINE int last_in_range(int x, int y) const {
        const auto squared = [](int whole) { return static_cast<float>(whole * whole); };
        while (x >= 0 && squared(x) + squared(y) > reach_.radius * reach_.radius)
            --x;
        return x;
    }

    SIGHTLANE_INLINE void enter_row(int y) {
        y_ = y;
        last_x_ = next_last_x_;
        next_last_x_ = y < last_y_ ? last_in_range(last_x_, y + 1) : -1;
    }

    /// The grid's first column of the window that starts at `x`.
    SIGHTLANE_INLINE int column_of(int x) const {
        return viewer_.column + (column_step<quadrant> < 0 ? -x - (fog_window - 1) : x);
    }

    SIGHTLANE_INLINE int row_of(int y) const { return viewer_.row + y * row_step<quadrant>; }

    /// Here and below, bit i stands for tile (x + i, y).
    SIGHTLANE_INLINE std::uint32_t walls_at(int x, int y) const {
        const WallRows walls = walls_from(scene_.map, column_of(x), row_of(y));
        return mirrored(*walls.low >> walls.down | *walls.high << walls.up);
    }

    /// Those of some tiles within the radius that are in the cone.
    SIGHTLANE_INLINE std::uint32_t in_view(int x, int y, std::uint32_t tiles) const {
        if (!reach_.cut)
            return tiles;
        std::uint32_t inside = 0;
        for (int i = 0; i < fog_window && tiles >> i != 0; i += int{lane_count})
            inside |= to_bits(cone_.holds(to_float(lane_indices()) + static_cast<float>(x + i),
                                          static_cast<float>(y)))
                      << i;
        return inside & tiles;
    }

    SIGHTLANE_INLINE void draw(int x, int y, std::uint32_t tiles) const {
        const WindowPlace canvas = canvas_from(scene_.canvas, column_of(x), row_of(y));
        const std::uint64_t bits = std::uint64_t{mirrored(tiles)} << canvas.shift;
        canvas.rows[0] |= static_cast<std::uint32_t>(bits);
        canvas.rows[scene_.canvas.stride] |= static_cast<std::uint32_t>(bits >> 32);
    }

    /// Visits this row's walls from `first` to `last`, until `visit` returns false.
    template <class Visit>
    SIGHTLANE_INLINE void for_each_wall(int first, int last, Visit visit) const {
        for (int x = first; x <= last; x += fog_window)
            for (std::uint32_t left = walls_at(x, y_) & first_bits(last - x + 1); left != 0; left &= left - 1)
                if (!visit(x + static_cast<int>(lowest_word_bit(left))))
                    return;
    }

    /// Draws a stretch of this row whose rays are clear, and the walls behind its open tiles.
    void reveal(int first, int last) const {
        // The last bit of a window is kept for the wall after the stretch.
        constexpr int step = fog_window - 1;
        last = least(last, last_x_);
        for (int x = first; x <= last; x += step) {
            const std::uint32_t clear = first_bits(least(last - x + 1, step));
            const std::uint32_t walls = walls_at(x, y_);
            const std::uint32_t in_cone = in_view(x, y_, (clear << 1 | 1) & first_bits(last_x_ - x + 1));
            const std::uint32_t open = clear & in_cone & ~walls;
            draw(x, y_, in_cone & (clear | (open << 1 & walls)));
            const std::uint32_t behind = (open | open << 1) & first_bits(next_last_x_ - x + 1);
            if (const std::uint32_t walls_behind = behind & walls_at(x, y_ + 1); walls_behind != 0)
                draw(x, y_ + 1, in_view(x, y_ + 1, walls_behind));
        }
    }

    /// Reveals a beam's tiles in this row, and appends the parts of it that pass the row's walls.
    SIGHTLANE_INLINE FogBeam* cross_row(FogBeam beam, FogBeam* passed) const {
        const auto pass = [&](Slope low, Slope high) {
            if (std::int64_t{low.run} * high.rise < std::int64_t{high.run} * low.rise)
                *passed++ = {low, high};
        };
        Slope low = beam.low;
        const Slope high = beam.high;
        const int near_side = 2 * y_ - 1, far_side = 2 * y_ + 1;
        const int first_touched = (near_side * low.run + low.rise) / (2 * low.rise);
        if (first_touched > last_x_)
            return passed;
        const int last_touched = (far_side * high.run + high.rise - 1) / (2 * high.rise);
        const int last_centre = (y_ * high.run - 1) / high.rise;
        int centre = (y_ * low.run + low.rise) / low.rise;
        for_each_wall(first_touched, least(last_touched, last_x_), [&](int x) {
            pass(low, {2 * x - 1, far_side});
            low = {2 * x + 1, near_side};
            // From the diagonal on, rays are flat enough for a wall to hide tiles of its own row.
            if (x + 1 >= y_) {
                if (centre <= x)
                    reveal(centre, least(x, last_centre));
                centre = y_ * low.run / low.rise + 1;
            }
            return true;
        });
        reveal(centre, last_centre);
        pass(low, high);
        return passed;
    }

    QuadrantCone<quadrant> cone_;
    const FogScene& scene_;
    const Viewer& viewer_;
    Reach reach_;
    int last_y_;
    int next_last_x_; ///< `last_x_` for the next row.
    int last_x_ = 0;  ///< The last tile of this row that is on the grid and within the radius.
    int y_ = 0;
};

template <int quadrant>
SIGHTLANE_LOOP void light_by_beams(const FogScene& scene, const Viewer& viewer, Reach reach) {
    BeamCaster<quadrant>(scene, viewer, reach).light();
}

} // namespace
} // namespace sightlane::kernels
