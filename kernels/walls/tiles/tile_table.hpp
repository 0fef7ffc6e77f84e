// What src/ knows of the tile kernel.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"
#include "kernels/walls/cast/fans.hpp"
#include "kernels/walls/ground_frame.hpp"

namespace sightlane::kernels {

/// A word holds 32 columns of one row, lowest column in the lowest bit. A strip is such a word for each row
/// in rising order, and then the same in falling order, so that a ray always reads forwards. One starts at
/// every sixteenth column.
constexpr std::uint32_t strip_columns = 16;

/// This many empty words come before the first layer and after the second, so that a load may run past a
/// strip.
constexpr std::uint32_t spare_words = 48;

/// The tiles, with columns along one of the grid's axes. Strip `s` starts at word `first + s * stride`, and
/// both of those are multiples of 16.
struct TileLayer {
    std::uint32_t first;
    std::uint32_t stride;
};

struct TileMap {
    GroundFrame frame;
    /// Columns run along x in the first and along y in the second. A ray takes the one where it crosses
    /// fewer rows.
    TileLayer layers[2];
    const std::uint32_t* words;
};

/// The target of each ray, along the grid's axes.
struct TileBodies {
    const float* centre[2];
    const float* radius;
};

struct TileKernels {
    void (*block_rays)(const TileMap& map, const Fans& fans);
    /// These two are those of `BuiltIn`.
    void (*block_around)(const TileMap& map, const Fans& fans, const TileBodies& bodies);
    void (*drop_buried)(const TileMap& map, const Fans& fans, const TileBodies& bodies);
    /// The call's input is the position.
    void (*solid_at)(const TileMap& map, const Call& positions);
};

SIGHTLANE_DECLARE_TABLES(TileKernels, tile_tables, exact);

} // namespace sightlane::kernels
