// Fog lights walls too, so a disc that took every tile under it would show through the wall that it stands
// against. It spreads from its centre over open tiles instead: a flood fill that only ever steps outward, so
// one sweep up and one down are enough. It takes 32 tiles of a row at a time.
#include "src/fog/covered_tiles.hpp"

#include "kernels/fog/fog_tiles.hpp"
#include "kernels/walls/ground_clip.hpp"
#include "kernels/walls/tiles/tile_building.hpp"
#include "kernels/walls/tiles/tile_faces.hpp"

#include <sightlane/ground_grid.hpp>

#include <algorithm>
#include <bit>
#include <limits>

namespace sightlane::fog {
namespace {

using kernels::greater;
using kernels::lesser;

constexpr float largest_float = std::numeric_limits<float>::max();

/// Both ends count. It is empty if `last < first`.
struct TileRun {
    int first, last;
};

/// The bits of a strip's word that are in a run of columns. The two must meet.
std::uint32_t bits_of_run(TileRun columns, int strip) noexcept {
    return ~0U << std::max(columns.first - 32 * strip, 0) &
           ~0U >> std::max(32 * strip + 31 - columns.last, 0);
}

/// Spreads the seeds through the open bits, in one direction, by doubling steps.
template <bool upward>
std::uint32_t flood_word(std::uint32_t seeds, std::uint32_t open) noexcept {
    seeds &= open;
    for (int step = 1; step < 32; step *= 2) {
        seeds |= open & (upward ? seeds << step : seeds >> step);
        open &= upward ? open << step : open >> step;
    }
    return seeds;
}

/// One thing on a fog's result. All lengths are in tiles.
class Cover {
public:
    Cover(const kernels::GroundFrame& frame, kernels::FogResult result, float x, float y,
          double radius) noexcept
        : frame_(frame), result_(result), centre_{x, y}, radius_(radius),
          reach_(radius - double{kernels::face_depth}) {}

    [[nodiscard]] bool is_visible() const noexcept {
        const TileRun columns = tiles_near(0), rows = tiles_near(1);
        if (!any_lit(columns, rows, /*solid_only=*/false))
            return false;
        kernels::Tile own{tile_near(0, centre_[0]), tile_near(1, centre_[1])};
        const kernels::KeptWalls is_solid{frame_, result_};
        if (kernels::is_on_grid(frame_, own))
            own = kernels::tile_of_place(frame_, static_cast<float>(centre_[0]),
                                         static_cast<float>(centre_[1]), is_solid);
        if (!kernels::is_on_grid(frame_, own) ||
            (is_solid(static_cast<std::uint32_t>(own.x), static_cast<std::uint32_t>(own.y)) & 1) == 0)
            return floods_to_light(own, columns, rows.last, 1) ||
                   floods_to_light(own, columns, rows.first, -1);
        const kernels::TileBox box = kernels::tiles_of_building(frame_, centre_, radius_, is_solid);
        const auto side = [&](int c) {
            return TileRun{static_cast<int>(box.first[c]), static_cast<int>(box.stop[c]) - 1};
        };
        return any_lit(side(0), side(1), /*solid_only=*/true);
    }

private:
    [[nodiscard]] int size(int c) const noexcept { return static_cast<int>(frame_.size[c]); }

    /// -1 and the grid's size stand for all that is beyond it.
    [[nodiscard]] int tile_near(int c, double place) const noexcept {
        return place < 0 ? -1 : static_cast<int>(lesser(place, size(c)));
    }

    /// Those of the grid.
    [[nodiscard]] TileRun tiles_near(int c) const noexcept {
        return {std::max(tile_near(c, centre_[c] - radius_), 0),
                std::min(tile_near(c, centre_[c] + radius_), size(c) - 1)};
    }

    [[nodiscard]] bool overlaps(int x, int y) const noexcept {
        const auto gap = [&](int c, int tile) {
            return greater(greater(tile - centre_[c], centre_[c] - (tile + 1)), 0);
        };
        return reach_ > 0 && gap(0, x) * gap(0, x) + gap(1, y) * gap(1, y) < reach_ * reach_;
    }

    [[nodiscard]] std::uint32_t wall_word(int strip, int y) const noexcept {
        return result_.walls[strip * size(1) + y];
    }

    /// Of a strip's tiles in a run of columns.
    [[nodiscard]] std::uint32_t lit_word(TileRun columns, int strip, int y) const noexcept {
        const int first = y * size(0) + 32 * strip,
                  last = y * size(0) + std::min(32 * strip + 31, columns.last);
        const std::uint64_t low = result_.visible[first / 64], high = result_.visible[last / 64];
        return static_cast<std::uint32_t>(low >> first % 64 | high << 1 << (63 - first % 64)) &
               bits_of_run(columns, strip);
    }

    [[nodiscard]] bool any_lit(TileRun columns, TileRun rows, bool solid_only) const noexcept {
        for (int y = rows.first; y <= rows.last && columns.first <= columns.last; ++y)
            for (int strip = columns.first / 32; strip <= columns.last / 32; ++strip)
                if ((lit_word(columns, strip, y) & (solid_only ? wall_word(strip, y) : ~0U)) != 0)
                    return true;
        return false;
    }

    /// Whether the disc overlaps one of some tiles of a strip. Only the nearest on each side need a test.
    [[nodiscard]] bool overlaps_any(std::uint32_t tiles, int strip, int y, int own_x) const noexcept {
        const std::uint32_t right =
            own_x <= 32 * strip + 31 ? tiles & bits_of_run({own_x, size(0)}, strip) : 0;
        const std::uint32_t left = tiles & ~right;
        return (right != 0 && overlaps(32 * strip + std::countr_zero(right), y)) ||
               (left != 0 && overlaps(32 * strip + 31 - std::countl_zero(left), y));
    }

    /// Sweeps from the centre's row to `last_row`. A path that steps outward to a tile of the disc stays in
    /// the disc, so the flood need only keep to the box around it. All is open off the grid, so a centre
    /// there reaches the whole of the edge that faces it.
    [[nodiscard]] bool floods_to_light(kernels::Tile own, TileRun columns, int last_row,
                                       int step) const noexcept {
        const int start_x = std::clamp(own.x, columns.first, columns.last), start_strip = start_x / 32;
        const int first_strip = columns.first / 32, last_strip = columns.last / 32;
        const bool from_side = own.x < 0 || own.x >= size(0), from_end = own.y < 0 || own.y >= size(1);
        if (from_end && (own.y < 0) != (step > 0))
            return false;
        std::uint32_t reached[(max_grid_side + 31) / 32];
        std::fill(reached + first_strip, reached + last_strip + 1, from_end ? ~0U : 0U);
        const std::uint32_t start = 1U << start_x % 32;
        for (int y = from_end ? own.y + step : own.y; (last_row - y) * step >= 0; y += step) {
            const auto open = [&](int strip) { return ~wall_word(strip, y) & bits_of_run(columns, strip); };
            std::uint32_t& middle = reached[start_strip];
            middle |= y == own.y || from_side ? start : 0;
            middle = flood_word<true>(middle & ~(start - 1), open(start_strip)) |
                     flood_word<false>(middle & (start | (start - 1)), open(start_strip));
            for (int strip = start_strip + 1; strip <= last_strip; ++strip)
                reached[strip] = flood_word<true>(reached[strip] | reached[strip - 1] >> 31, open(strip));
            for (int strip = start_strip - 1; strip >= first_strip; --strip)
                reached[strip] = flood_word<false>(reached[strip] | reached[strip + 1] << 31, open(strip));
            for (int strip = first_strip; strip <= last_strip; ++strip)
                if (overlaps_any(reached[strip] & lit_word(columns, strip, y), strip, y, start_x))
                    return true;
        }
        return false;
    }

    const kernels::GroundFrame& frame_;
    kernels::FogResult result_;
    double centre_[2], radius_;
    double
        reach_; ///< A little short, so that rounding does not decide about a tile that the disc only touches.
};

} // namespace

void apply_radii(const kernels::GroundFrame& frame, kernels::FogResult result,
                 const kernels::Call& call) noexcept {
    const auto is_finite = [](float value) { return value >= -largest_float && value <= largest_float; };
    for (std::size_t i = 0; i < call.count; ++i) {
        const auto input = [&](unsigned index, int c) {
            return call.inputs[index][c][(call.singles >> index & 1) != 0 ? 0 : i];
        };
        std::uint64_t& word = call.mask[i / 64];
        const std::uint64_t bit = std::uint64_t{1} << i % 64;
        const float radius = input(1, 0);
        if (!(radius >= 0 && radius <= largest_float)) {
            word &= ~bit;
        } else if (radius > 0 && (word & bit) == 0) {
            const float x = kernels::place_of(frame, 0, input(0, 0)),
                        y = kernels::place_of(frame, 1, input(0, 1));
            if (is_finite(x) && is_finite(y) &&
                Cover(frame, result, x, y, double{radius} / frame.cell_size).is_visible())
                word |= bit;
        }
    }
}

} // namespace sightlane::fog
