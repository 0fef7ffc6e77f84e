// What src/ knows of the tile kernel.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/occlusion/ground_frame.hpp"
#include "kernels/occlusion/rays.hpp"

namespace sightlane::kernels {

/// A word holds 32 columns of one row, lowest column in the lowest bit. A strip is such a word for each row,
/// one after another. One starts at every eighth column, so any 25 columns of some rows are one load.
constexpr std::uint32_t strip_columns = 8;

/// The first strip starts this far before column 0, so it is empty. So is the last.
constexpr std::uint32_t lead_columns = 32;

/// At least this many empty words lie before and after each strip.
constexpr std::uint32_t spare_rows = max_lanes;

/// The tiles, with columns along one of the grid's axes. Row `r` of strip `s` is word `first + s * stride +
/// r`.
struct TileLayer {
    std::uint32_t first;
    std::uint32_t stride;
    std::uint32_t strips;
};

struct TileMap {
    GroundFrame frame;
    /// Columns run along x in the first and along y in the second. A ray takes the one where it crosses
    /// fewer rows.
    TileLayer layers[2];
    const std::uint32_t* words;
};

struct TileKernels {
    void (*block_rays)(const TileMap& map, const RayArrays& rays);
};

SIGHTLANE_DECLARE_TABLES(TileKernels, tile_tables, exact);

} // namespace sightlane::kernels
