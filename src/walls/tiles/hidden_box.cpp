// Whether tiles hide a whole box from an eye, so that a search can pass over it without a ray to each target.
//
// The method is recursive shadow casting, kept to the wedge from the eye to the box. It crosses the rows that
// lie strictly between the two, whose tiles can hold neither end of a ray. A beam is an open interval of
// slopes, and each run of solid tiles takes its shadow out of it. The box is hidden if no beam is left.
//
//     eye  .  .  #  .  .  #  .  +-----+     Rows stand upright here. The beam that passes the first door
//       .  .  .  .  .  .  #  .  | box |     ends on the second wall.
//       .  .  .  #  .  .  .  .  +-----+
//
// The trap is the gap of no width between two tiles that meet at a corner: it blocks, and no beam may leak
// through it or be lost beside it. So the eye is moved just as the tile rule moves it. A shadow's slopes are
// then quotients of whole numbers of steps below 2^25, and as doubles they compare exactly.
//
// A ray is also blocked when it passes within a step of a tile. Shadows leave that margin out, which is safe.
#include "kernels/walls/tiles/tile_ends.hpp"
#include "src/walls/tiles/tiles.hpp"

#include <bit>
#include <cassert>

namespace sightlane::walls {
namespace {

using kernels::greater;
using kernels::lesser;

constexpr double steps_in_a_tile = kernels::tile_steps;
constexpr double farthest_exact_place = 0x1p16;

int tile_holding(double place) {
    const int whole = static_cast<int>(place);
    return place < whole ? whole - 1 : whole;
}

struct Between {
    double low, high;
};

/// The slopes, in columns a row, of the lines from the origin that touch a rectangle ahead of it.
Between slopes_of(Between across, Between ahead) {
    assert(ahead.low > 0);
    return {across.low / (across.low < 0 ? ahead.low : ahead.high),
            across.high / (across.high > 0 ? ahead.low : ahead.high)};
}

/// The grid, turned and mirrored so that the box lies along rising rows.
struct BeamSweep {
    const std::uint32_t* first_row;
    std::ptrdiff_t row_step;
    std::size_t strip_stride;
    int columns, end_row;
    double eye_column, eye_row;
    /// Giving up only costs the caller its rays, so the sweep takes little more time than they would, and
    /// little stack.
    int reads_left;
    static constexpr int deepest_fork = 16;

    /// False only if the tiles from `row` on stop all of the beam.
    bool may_pass(int row, Between beam, int forks) {
        for (; row < end_row && beam.low < beam.high; ++row) {
            const Between ahead{row - eye_row, row + 1 - eye_row};
            const double left = eye_column + beam.low * (beam.low < 0 ? ahead.high : ahead.low);
            const double right = eye_column + beam.high * (beam.high > 0 ? ahead.high : ahead.low);
            const int last = lesser(static_cast<int>(right), columns - 1);
            int column = greater(static_cast<int>(left), 0);
            reads_left -= 1 + greater(last - column, 0) / int{kernels::strip_columns};
            if (reads_left < 0 || forks > deepest_fork)
                return true;
            while (column <= last) {
                const std::uint32_t solid = tiles_from(static_cast<std::size_t>(column), row);
                const int open = lesser(std::countr_zero(solid), int{kernels::strip_columns});
                const int start = column + open;
                column = start + std::countr_one(solid >> open);
                if (column == start || start > last)
                    continue;
                const Between shadow = slopes_of({start - eye_column, column - eye_column}, ahead);
                if (shadow.high >= beam.high) {
                    beam.high = lesser(beam.high, shadow.low);
                    break;
                }
                if (shadow.low > beam.low && may_pass(row + 1, {beam.low, shadow.low}, forks + 1))
                    return true;
                beam.low = greater(beam.low, shadow.high);
            }
        }
        return beam.low < beam.high;
    }

    /// A bit for each tile from this one on: more than a strip's worth, and then zeros.
    [[nodiscard]] std::uint32_t tiles_from(std::size_t column, int row) const {
        return (first_row + row * row_step)[column / kernels::strip_columns * strip_stride] >>
               column % kernels::strip_columns;
    }
};

} // namespace

bool TileLevel::hides(const EyeAndBox& view, int dimension) const noexcept {
    if (empty())
        return false;
    double eye[2];
    Between box[2];
    for (int c = 0; c < 2; ++c) {
        const int axis = c == 1 && dimension == 3 && grid_.up == UpAxis::y ? 2 : c;
        // In floats, as for a ray. Rounding keeps the order, so the box's places hold those of its points.
        const auto place = [&](const float* point) -> double {
            return (point[axis] - map_.frame.origin[c]) / map_.frame.cell_size;
        };
        // An end moves by up to a step and a half, off a face. The rest keeps it off the wedge's open edges.
        box[c] = {place(view.low) - 2.0 / steps_in_a_tile, place(view.high) + 2.0 / steps_in_a_tile};
        for (const double bound : {place(view.eye), box[c].low, box[c].high})
            if (!(bound > -farthest_exact_place && bound < farthest_exact_place))
                return false;
        eye[c] = place(view.eye);
    }
    const kernels::TileEnd moved_eye = kernels::rounded_end(map_, eye[0], eye[1]);
    double gap[2];
    for (int c = 0; c < 2; ++c) {
        eye[c] = static_cast<double>(moved_eye.steps[c]) / steps_in_a_tile;
        gap[c] = greater(box[c].low - eye[c], eye[c] - box[c].high);
    }
    const int v = gap[0] > gap[1] ? 0 : 1, u = 1 - v;
    if (gap[v] <= 1)
        return false;

    const auto rows = static_cast<int>(map_.frame.size[v]);
    const bool mirrored = box[v].high < eye[v];
    if (mirrored) {
        eye[v] = rows - eye[v];
        box[v] = {rows - box[v].high, rows - box[v].low};
    }
    BeamSweep sweep{.first_row = map_.words + map_.layers[u].first + (mirrored ? rows - 1 : 0),
                    .row_step = mirrored ? -1 : 1,
                    .strip_stride = map_.layers[u].stride,
                    .columns = static_cast<int>(map_.frame.size[u]),
                    .end_row = lesser(tile_holding(box[v].low), rows),
                    .eye_column = eye[u],
                    .eye_row = eye[v],
                    .reads_left = 4 * static_cast<int>(lesser(view.rays, 2048))};
    const Between wedge =
        slopes_of({box[u].low - eye[u], box[u].high - eye[u]}, {box[v].low - eye[v], box[v].high - eye[v]});
    return !sweep.may_pass(greater(tile_holding(eye[v]) + 1, 0), wedge, 0);
}

} // namespace sightlane::walls
