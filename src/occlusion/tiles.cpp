#include "src/occlusion/tiles.hpp"

#include "src/core/backend.hpp"
#include "src/occlusion/built_in.hpp"
#include "src/occlusion/ground_grid.hpp"

#include <algorithm>

namespace sightlane {
namespace occlusion {
namespace {

using kernels::lead_columns;
using kernels::spare_rows;
using kernels::strip_columns;
using kernels::TileLayer;

constexpr std::uint32_t strips_over_a_tile = 32 / strip_columns;

TileLayer layer_from(std::uint32_t first, std::uint32_t columns, std::uint32_t rows) noexcept {
    return {first, spread_stride(rows + spare_rows),
            (lead_columns + columns + strip_columns - 1) / strip_columns + 1};
}

std::uint32_t end_of(const TileLayer& layer) noexcept { return layer.first + layer.strips * layer.stride; }

/// The last strip that holds a column has it in its lowest byte.
std::uint32_t last_word_of(const TileLayer& layer, std::uint32_t column, std::uint32_t row) noexcept {
    return layer.first + (lead_columns + column) / strip_columns * layer.stride + row;
}

/// Each strip is the one before it, moved down by eight columns, with the next eight on top. Rows go in
/// bands, so that a layer that runs against the input's order still uses all of each cache line.
template <class IsSolid>
void fill_layer(std::uint32_t* words, const TileLayer& layer, std::uint32_t columns, std::uint32_t rows,
                std::uint32_t band, IsSolid is_solid) noexcept {
    for (std::uint32_t first_row = 0; first_row < rows; first_row += band) {
        const std::uint32_t end_row = std::min(first_row + band, rows);
        for (std::uint32_t strip = 1; strip < layer.strips; ++strip) {
            std::uint32_t* const to = words + layer.first + std::size_t{strip} * layer.stride;
            const std::uint32_t* const before = to - layer.stride;
            for (std::size_t row = first_row; row < end_row; ++row)
                to[row] = before[row] >> strip_columns;
            const std::uint32_t first = (strip - 1) * strip_columns;
            for (std::uint32_t column = first; column < std::min(first + strip_columns, columns); ++column)
                for (std::size_t row = first_row; row < end_row; ++row)
                    to[row] |= std::uint32_t{is_solid(column, row)} << (32 - strip_columns + column - first);
        }
    }
}

void block_flat_rays(const TileLevel& level, const kernels::RayArrays& rays) {
    if (!level.empty())
        active(kernels::tile_tables).block_rays(level.map(), rays);
}

void block_rays_by_columns(const TileLevel& level, const kernels::RayArrays& rays) {
    block_flat_rays(level, in_grid_order(level.grid(), rays));
}

} // namespace

bool TileLevel::set(const GroundGrid& grid, const std::uint8_t* solid) noexcept {
    if (grid.width != 0 && grid.height != 0) {
        const TileLayer along_x = layer_from(spare_rows, grid.width, grid.height);
        const TileLayer along_y = layer_from(end_of(along_x), grid.height, grid.width);
        if (!words_.grow(end_of(along_y)))
            return false;
        std::memset(words_.data(), 0, end_of(along_y) * sizeof(std::uint32_t));
        const auto at = [solid, width = grid.width](std::size_t x, std::size_t y) {
            return solid[y * width + x] != 0;
        };
        fill_layer(words_.data(), along_x, grid.width, grid.height, 8, at);
        fill_layer(words_.data(), along_y, grid.height, grid.width, grid.width,
                   [at](std::size_t y, std::size_t x) { return at(x, y); });
        map_ = {frame_of(grid), {along_x, along_y}, words_.data()};
    }
    grid_ = grid;
    return true;
}

void TileLevel::set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept {
    assert(is_on(grid_, x, y));
    const auto write = [&](const TileLayer& layer, std::uint32_t column, std::uint32_t row) {
        for (std::uint32_t back = 0; back < strips_over_a_tile; ++back) {
            std::uint32_t& word = words_[last_word_of(layer, column, row) - back * layer.stride];
            const std::uint32_t bit = 1U << (column % strip_columns + back * strip_columns);
            word = solid ? word | bit : word & ~bit;
        }
    };
    write(map_.layers[0], x, y);
    write(map_.layers[1], y, x);
}

bool TileLevel::solid(std::uint32_t x, std::uint32_t y) const noexcept {
    assert(is_on(grid_, x, y));
    return (words_[last_word_of(map_.layers[0], x, y)] >> x % strip_columns & 1) != 0;
}

} // namespace occlusion

using occlusion::TileLevel;

Status TileOccluder::set(const GroundGrid& grid, std::span<const std::uint8_t> solid) noexcept {
    Status status = occlusion::check_grid(grid, solid.data(), solid.size());
    if (status == Status::ok)
        status = detail::open<TileLevel>(owner_);
    if (status != Status::ok)
        return status;
    return detail::state_of<TileLevel>(owner_)->set(grid, solid.data()) ? Status::ok : Status::out_of_memory;
}

Status TileOccluder::set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept {
    if (!occlusion::is_on(grid(), x, y))
        return Status::invalid_argument;
    detail::state_of<TileLevel>(owner_)->set_tile(x, y, solid);
    return Status::ok;
}

GroundGrid TileOccluder::grid() const noexcept {
    const TileLevel* level = TileAccess::level(*this);
    return level != nullptr ? level->grid() : GroundGrid{};
}

bool TileOccluder::solid(std::uint32_t x, std::uint32_t y) const noexcept {
    return occlusion::is_on(grid(), x, y) && TileAccess::level(*this)->solid(x, y);
}

TileOccluder::operator Occluder2() const& noexcept {
    return occlusion::as_occluder<2, TileLevel, occlusion::block_flat_rays>(owner_);
}

TileOccluder::operator Occluder3() const& noexcept {
    return occlusion::as_occluder<3, TileLevel, occlusion::block_rays_by_columns>(owner_);
}

} // namespace sightlane
