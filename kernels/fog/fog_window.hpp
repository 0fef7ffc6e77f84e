// Quadrants that fit one window, from a table of shadows.
//
// Within 24 tiles, the tiles that a wall hides are few enough to store for each place of the wall. A window
// is a word for each row, with a row in each lane. The shadows of the walls that face the viewer are joined
// by OR, in any order, and what is left of the disc or cone is lit.
#pragma once

#include "kernels/fog/fog_canvas.hpp"
#include "kernels/fog/fog_viewer.hpp"
#include "kernels/math/integers.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t window_bits = (1U << fog_window) - 1;

/// A window's walls come from two strips: row `i` is `low[i] >> down | high[i] << up`.
struct WallRows {
    const std::uint32_t* low;
    const std::uint32_t* high;
    int down, up;
};

/// For a window that has a tile on the grid. Its columns off the grid are open. Its rows off the grid may
/// hold anything, which is harmless: a wall there hides only tiles that are farther off.
SIGHTLANE_INLINE WallRows walls_from(const TileMap& map, int column, int row) {
    static_assert(spare_words >= 1 + fog_window + max_lanes + 1);
    const std::uint32_t* const open = map.words + 1;
    const std::uint32_t* const first = map.words + map.layers[0].first + row;
    if (column < 0)
        return {open, first, 0, -column};
    const std::uint32_t strip = static_cast<std::uint32_t>(column) / strip_columns;
    const std::uint32_t* const low = first + std::size_t{strip} * map.layers[0].stride;
    const int down = column % int{strip_columns};
    const bool is_last = (strip + 1) * strip_columns >= map.frame.size[0];
    return {low, is_last ? open : low + map.layers[0].stride, down, int{strip_columns} - down};
}

/// The `rows` rows of a window that are nearest to the viewer.
template <int quadrant, int rows>
class FogWindow {
public:
    /// Takes jobs whose radii are below `rows`, and whose viewers' areas are in `words`.
    ///
    /// Each stage is a short loop over a few windows. Taken a window at a time, the stages would wait for
    /// each other's stores, and the two loops of unpredictable length would be found to have ended only late.
    SIGHTLANE_LOOP static void light(const FogScene& scene, std::uint32_t* words, const WindowJob* jobs,
                                     std::size_t count) {
        Disc disc;
        for (; count != 0; jobs += lesser(count, group), count -= lesser(count, group)) {
            FogWindow windows[group];
            const auto for_windows = [&](auto stage) {
                for (std::size_t i = 0; i < lesser(count, group); ++i)
                    stage(windows[i], jobs[i]);
            };
            for_windows(
                [&](FogWindow& window, const WindowJob& job) { window.find_faces(scene.map, job, disc); });
            for_windows([&](FogWindow& window, const WindowJob&) { window.list_shadows(); });
            for_windows([&](FogWindow& window, const WindowJob&) { window.join_shadows(scene.shadows); });
            for_windows([&](FogWindow& window, const WindowJob& job) { window.draw(words, *job.viewer); });
        }
    }

private:
    /// With one lane, groups measure slower. Large windows in large groups would crowd out the table.
    static constexpr std::size_t group = lane_count == 1 ? 1 : rows == fog_window ? 4 : 8;
    static constexpr int lanes = lane_count;
    static constexpr int padded_rows = (rows + lanes - 1) / lanes * lanes;
    static constexpr bool leftwards = runs_left<quadrant>, falls = runs_down<quadrant>;
    static constexpr int row_step = falls ? -1 : 1;
    static constexpr int viewer_row = falls ? rows - 1 : 0;
    static constexpr std::uint32_t viewer_bit = leftwards ? 1U << (fog_window - 1) : 1U;
    /// How many rows of a whole window come before these.
    static constexpr int skipped_rows = falls ? fog_window - rows : 0;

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

    /// The quadrant's y for the rows from `i` on. It is negative for padding on the viewer's side.
    SIGHTLANE_INLINE static Float y_of(int i) {
        return (to_float(lane_indices()) + static_cast<float>(i - viewer_row)) * float{row_step};
    }

    /// The tile under the viewer never blocks.
    SIGHTLANE_INLINE static Int but_viewer(Int bits, int i) {
        if (viewer_row < i || viewer_row >= i + lanes)
            return bits;
        return bits & select(equal(y_of(i), 0.0F), Int(~viewer_bit), Int(~0U));
    }

    /// The tiles within a radius, kept while the viewers share it.
    struct Disc {
        float radius = -1.0F;
        Rows tiles = {};

        /// Solves `x * x + y * y <= radius * radius` for x. These whole numbers and their roots' floors are
        /// exact.
        SIGHTLANE_INLINE void draw(float new_radius) {
            radius = new_radius;
            const Float limit = whole_part(radius * radius);
            tiles = each_vector([&](int i) {
                const Float room = limit - square(y_of(i));
                const Int end_x =
                    only_in((room >= 0.0F) & (y_of(i) >= 0.0F), truncate(sqrt(max(room, 0.0F))) + 1U);
                return (leftwards ? bits_at_least(Int(std::uint32_t{fog_window}) - end_x)
                                  : bits_at_least(end_x) ^ ~0U) &
                       window_bits;
            });
        }
    };

    SIGHTLANE_INLINE static Rows cone_of(const FogViewer& viewer, Disc& disc) {
        TileCone cone({forward_along(viewer, 0, leftwards), forward_along(viewer, 1, falls)},
                      {viewer.k, viewer.range, viewer.near_radius});
        Rows inside = each_vector([](int) { return Int(0U); });
        Int bit = viewer_bit;
        for (int x = 0; x <= static_cast<int>(disc.radius); ++x, bit = outwards<leftwards>(bit))
            for_vectors([&](int i) {
                inside.at(i) = inside.at(i) | only_in(cone.holds(static_cast<float>(x), y_of(i)), bit);
            });
        return each_vector([&](int i) { return inside.at(i) & disc.tiles.at(i); });
    }

    SIGHTLANE_INLINE static int first_column(const FogViewer& viewer) {
        return viewer.column - (leftwards ? fog_window - 1 : 0);
    }

    SIGHTLANE_INLINE void find_faces(const TileMap& map, const WindowJob& job, Disc& disc) {
        if (job.reach.radius != disc.radius)
            disc.draw(job.reach.radius);
        const WallRows walls = walls_from(map, first_column(*job.viewer), job.viewer->row - viewer_row);
        const auto walls_at = [&](int i) {
            return load(walls.low + i) >> walls.down | load(walls.high + i) << walls.up;
        };
        walls_ = each_vector(walls_at);
        // A ray reaches a wall through one of the two tiles before it. If both are walls, it adds no shadow.
        faces_ = each_vector([&](int i) {
            const Int here = but_viewer(walls_.at(i), i);
            const Int before = but_viewer(walls_at(i - row_step), i - row_step);
            return without(here, outwards<leftwards>(here) & before) & disc.tiles.at(i);
        });
        in_view_ = job.reach.cut ? cone_of(*job.viewer, disc) : disc.tiles;
    }

    /// Takes the lowest face off every row until none is left.
    SIGHTLANE_INLINE void list_shadows() {
        Rows faces = faces_;
        std::size_t count = 0;
        for (Int left = 1U; any(unequal(left, 0U));) {
            left = 0U;
            for_vectors([&](int i) {
                const Int rest = faces.at(i) & (faces.at(i) - 1U);
                // A power of two has no mantissa, so this is 8 times the bit's index, plus a bias.
                const Int eighths = as_bits(to_float(faces.at(i) ^ rest)) >> 20;
                static_assert(fog_window == 3 * 8);
                const Int row_start = times(lane_indices() + static_cast<std::uint32_t>(i + skipped_rows),
                                            Int(std::uint32_t{shadow_row_words})) -
                                      std::uint32_t{127 * fog_window};
                count += store_packed(shadows_ + count, row_start + eighths + eighths + eighths,
                                      to_bits(less_signed(0U, faces.at(i))));
                faces.at(i) = rest;
                left = left | rest;
            });
        }
        shadow_count_ = count;
    }

    SIGHTLANE_INLINE void join_shadows(const std::uint32_t* shadows) {
        const std::uint32_t* const table = shadows + quadrant * shadow_quadrant_words + skipped_rows;
        Rows hidden = each_vector([](int) { return Int(0U); });
        for (std::size_t k = 0; k < shadow_count_; ++k)
            for_vectors([&](int i) { hidden.at(i) = hidden.at(i) | load(table + shadows_[k] + i); });
        hidden_ = hidden;
        open_[0] = open_[padded_rows + 1] = 0;
        for_vectors(
            [&](int i) { store(open_ + 1 + i, without(in_view_.at(i), hidden.at(i) | walls_.at(i))); });
    }

    SIGHTLANE_INLINE void draw(std::uint32_t* words, const FogViewer& viewer) {
        // A window may be wider than a patch, but lights nothing outside it: any strip will do for that part.
        const LitArea& area = viewer.area;
        const int column = first_column(viewer), row = viewer.row - viewer_row;
        const int last_column = area.column + 32 * static_cast<int>(area.strips) - 1;
        std::uint32_t* const low = words + word_of(area, greater(column, area.column), row);
        std::uint32_t* const high = words + word_of(area, lesser(column + 32, last_column), row);
        const int shift = (column - area.column) & 31;
        for_vectors([&](int i) {
            const Int before = load(open_ + 1 + i - row_step);
            const Int beside_open = outwards<leftwards>(load(open_ + 1 + i) | before) | before;
            const Int seen = in_view_.at(i) & ((hidden_.at(i) ^ ~0U) | (walls_.at(i) & beside_open));
            add_lit(low + i, seen << shift);
            add_lit(high + i, shifted_out(seen, shift));
        });
    }

    Rows walls_, faces_, in_view_, hidden_;
    /// The open tiles that are seen. A spare row on each side lets a load move every row by one.
    std::uint32_t open_[padded_rows + 2];
    std::size_t shadow_count_;
    std::uint32_t shadows_[rows * rows + lanes]; ///< Where each face's shadow starts in the table.
};

} // namespace
} // namespace sightlane::kernels
