#include "src/occlusion/tiles.hpp"

#include "src/batch/call.hpp"
#include "src/occlusion/built_in.hpp"
#include "src/occlusion/ground_grid.hpp"

#include <algorithm>

namespace sightlane {
namespace occlusion {
namespace {

using kernels::strip_columns;
using kernels::TileLayer;

/// A layer with its size, for writing.
struct Strips {
    std::uint32_t columns, rows;
    TileLayer layer;

    Strips(std::uint32_t first, std::uint32_t column_count, std::uint32_t row_count) noexcept
        : columns(column_count), rows(row_count), layer{first, spread_stride(2 * rows)} {}

    [[nodiscard]] std::uint32_t count() const noexcept {
        return (columns + strip_columns - 1) / strip_columns;
    }
    [[nodiscard]] std::uint32_t start(std::uint32_t strip) const noexcept {
        return layer.first + strip * layer.stride;
    }
    [[nodiscard]] std::uint32_t end() const noexcept { return start(count()); }
};

Strips along_x(const GroundGrid& grid) noexcept { return {kernels::spare_words, grid.width, grid.height}; }
Strips along_y(const GroundGrid& grid) noexcept { return {along_x(grid).end(), grid.height, grid.width}; }

/// These two fill the low half of each rising word, and read the input in its own order.
void read_along_x(std::uint32_t* words, const Strips& strips, const std::uint8_t* solid) noexcept {
    for (std::uint32_t row = 0; row < strips.rows; ++row, solid += strips.columns)
        for (std::uint32_t first = 0; first < strips.columns; first += strip_columns) {
            std::uint32_t word = 0;
            for (std::uint32_t bit = std::min(strip_columns, strips.columns - first); bit-- != 0;)
                word = 2 * word + (solid[first + bit] != 0 ? 1 : 0);
            words[strips.start(first / strip_columns) + row] = word;
        }
}

void read_along_y(std::uint32_t* words, const Strips& strips, const std::uint8_t* solid) noexcept {
    const std::size_t rows = strips.rows;
    for (std::uint32_t column = 0; column < strips.columns; ++column, solid += rows) {
        std::uint32_t* const strip = words + strips.start(column / strip_columns);
        for (std::size_t row = 0; row < rows; ++row)
            strip[row] |= (solid[row] != 0 ? 1U : 0U) << column % strip_columns;
    }
}

/// Fills each word's high half from the next strip, and then the falling rows.
void complete(std::uint32_t* words, const Strips& strips) noexcept {
    const std::size_t rows = strips.rows;
    for (std::uint32_t s = 0; s < strips.count(); ++s) {
        std::uint32_t* const strip = words + strips.start(s);
        if (s + 1 < strips.count())
            for (std::size_t row = 0; row < rows; ++row)
                strip[row] |= strip[strips.layer.stride + row] << strip_columns;
        std::reverse_copy(strip, strip + rows, strip + rows);
    }
}

void write_tile(std::uint32_t* words, const Strips& strips, std::uint32_t column, std::uint32_t row,
                bool solid) noexcept {
    const std::uint32_t last = column / strip_columns;
    for (std::uint32_t s = last == 0 ? 0 : last - 1; s <= last; ++s) {
        std::uint32_t* const strip = words + strips.start(s);
        const std::uint32_t bit = 1U << (column - s * strip_columns);
        strip[2 * strips.rows - 1 - row] = strip[row] = solid ? strip[row] | bit : strip[row] & ~bit;
    }
}

void block_flat_rays(const TileLevel& level, const kernels::RayArrays& rays) {
    if (!level.empty())
        active(kernels::tile_tables).block_rays(level.map(), rays);
}

void block_rays_by_columns(const TileLevel& level, const kernels::RayArrays& rays) {
    block_flat_rays(level, in_grid_order(level.grid(), rays));
}

template <int D>
Status find_solid(const TileLevel* level, const VecIn<D>& position, MaskSpan mask) noexcept {
    const auto look_up = [level](kernels::Call& call) {
        if (level == nullptr || level->empty()) {
            std::fill_n(call.mask, mask_words(call.count), std::uint64_t{0});
            return;
        }
        if (D == 3 && level->grid().up == UpAxis::y)
            call.inputs[0][1] = call.inputs[0][2];
        active(kernels::tile_tables).solid_at(level->map(), call);
    };
    CheckedCall<0> checked(nullptr, mask.size());
    checked.write(mask);
    return checked.run(look_up, position);
}

} // namespace

bool TileLevel::set(const GroundGrid& grid, const std::uint8_t* solid) noexcept {
    if (grid.width != 0 && grid.height != 0) {
        const Strips x = along_x(grid), y = along_y(grid);
        const std::size_t size = y.end() + kernels::spare_words;
        if (!words_.grow(size))
            return false;
        std::uint32_t* const words = words_.data();
        std::fill_n(words, size, 0U);
        read_along_x(words, x, solid);
        read_along_y(words, y, solid);
        complete(words, x);
        complete(words, y);
        map_ = {frame_of(grid), {x.layer, y.layer}, words};
    }
    grid_ = grid;
    return true;
}

void TileLevel::set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept {
    assert(is_on(grid_, x, y));
    write_tile(words_.data(), along_x(grid_), x, y, solid);
    write_tile(words_.data(), along_y(grid_), y, x, solid);
}

bool TileLevel::solid(std::uint32_t x, std::uint32_t y) const noexcept {
    assert(is_on(grid_, x, y));
    return (words_[along_x(grid_).start(x / strip_columns) + y] >> x % strip_columns & 1) != 0;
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

Status TileOccluder::solid_at(const Vec2In& position, MaskSpan mask) const noexcept {
    return occlusion::find_solid(TileAccess::level(*this), position, mask);
}

Status TileOccluder::solid_at(const Vec3In& position, MaskSpan mask) const noexcept {
    return occlusion::find_solid(TileAccess::level(*this), position, mask);
}

TileOccluder::operator Occluder2() const& noexcept {
    return occlusion::as_occluder<2, TileLevel, occlusion::block_flat_rays>(owner_);
}

TileOccluder::operator Occluder3() const& noexcept {
    return occlusion::as_occluder<3, TileLevel, occlusion::block_rays_by_columns>(owner_);
}

} // namespace sightlane
