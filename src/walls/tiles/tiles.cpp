#include "src/walls/tiles/tiles.hpp"

#include "kernels/walls/tiles/tile_ends.hpp"
#include "src/batch/call.hpp"
#include "src/core/refuse.hpp"
#include "src/walls/ground_grid.hpp"

#include <algorithm>
#include <atomic>

namespace sightlane {
namespace walls {
namespace {

using kernels::strip_columns;
using kernels::TileLayer;

/// A layer with its size, for writing.
struct Strips {
    std::uint32_t columns, rows;
    TileLayer layer;

    Strips(std::uint32_t first, std::uint32_t column_count, std::uint32_t row_count) noexcept
        : columns(column_count), rows(row_count), layer{first, staggered_stride(2 * rows)} {}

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

/// Idle lanes load words too, so rays that fit AVX2, the third instruction set, go no wider.
const kernels::TileKernels& kernels_for(const kernels::Fans& fans) noexcept {
    const std::uint32_t isa = std::min(active_isa(kernels::Rounding::exact), fans.ray_count <= 8 ? 2U : ~0U);
    return *kernels::tile_tables.by_isa[isa];
}

kernels::TileBodies on_ground(const GroundGrid& grid, const Bodies& bodies, int dimension) noexcept {
    return {{bodies.centre[0], bodies.centre[dimension == 3 && grid.up == UpAxis::y ? 2 : 1]}, bodies.radius};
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
    return checked.run<"mask", "position">(look_up, position);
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
    // A count for each level would not do: a new level can take the address of one that has gone.
    static constinit std::atomic<std::size_t> editions{0};
    history_.edition = editions.fetch_add(1, std::memory_order_relaxed) + 1;
    return true;
}

void TileLevel::block(const kernels::Fans& fans, int dimension) const noexcept {
    const auto block_rays = kernels_for(fans).block_rays;
    if (!empty())
        dimension == 2 ? block_rays(map_, fans) : block_rays(map_, in_grid_order(grid_, fans));
}

void TileLevel::block_around(const kernels::Fans& fans, const Bodies& bodies, int dimension) const noexcept {
    if (!empty())
        kernels_for(fans).block_around(map_, dimension == 2 ? fans : in_grid_order(grid_, fans),
                                       on_ground(grid_, bodies, dimension));
}

void TileLevel::drop_buried(const kernels::Fans& fans, const Bodies& bodies, int dimension) const noexcept {
    if (!empty())
        kernels_for(fans).drop_buried(map_, dimension == 2 ? fans : in_grid_order(grid_, fans),
                                      on_ground(grid_, bodies, dimension));
}

std::optional<UpAxis> TileLevel::up_axis() const noexcept {
    return empty() ? std::nullopt : std::optional(grid_.up);
}

void TileLevel::set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept {
    assert(is_on(grid_, x, y));
    write_tile(words_.data(), along_x(grid_), x, y, solid);
    write_tile(words_.data(), along_y(grid_), y, x, solid);
    history_.edits[history_.edit_count++ % TileHistory::kept_edits] = {x, y};
}

bool TileLevel::solid(std::uint32_t x, std::uint32_t y) const noexcept {
    assert(is_on(grid_, x, y));
    return kernels::SolidTiles{map_}(x, y) != 0;
}

} // namespace walls

using walls::TileLevel;

Status TileOccluder::set(const GroundGrid& grid, std::span<const std::uint8_t> solid) noexcept {
    Status status = walls::check_grid(grid, solid.data(), solid.size());
    if (status == Status::ok)
        status = detail::open<TileLevel>(owner_);
    if (status != Status::ok)
        return status;
    if (!detail::state_of<TileLevel>(owner_)->set(grid, solid.data()))
        return refuse(Status::out_of_memory,
                      "the allocator has no memory for the tiles; free some, or use a smaller grid");
    return Status::ok;
}

Status TileOccluder::set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept {
    if (!walls::is_on(grid(), x, y))
        return refuse(
            Status::invalid_argument,
            "x or y of set_tile is off the grid; call set first, and stay below its width and height");
    detail::state_of<TileLevel>(owner_)->set_tile(x, y, solid);
    return Status::ok;
}

GroundGrid TileOccluder::grid() const noexcept {
    const TileLevel* level = TileAccess::level(*this);
    return level != nullptr ? level->grid() : GroundGrid{};
}

bool TileOccluder::solid(std::uint32_t x, std::uint32_t y) const noexcept {
    return walls::is_on(grid(), x, y) && TileAccess::level(*this)->solid(x, y);
}

Status TileOccluder::solid_at(const Vec2In& position, MaskSpan mask) const noexcept {
    return walls::find_solid(TileAccess::level(*this), position, mask);
}

Status TileOccluder::solid_at(const Vec3In& position, MaskSpan mask) const noexcept {
    return walls::find_solid(TileAccess::level(*this), position, mask);
}

TileOccluder::operator Occluder2() const& noexcept { return walls::as_occluder<2>(owner_); }

TileOccluder::operator Occluder3() const& noexcept { return walls::as_occluder<3>(owner_); }

} // namespace sightlane
