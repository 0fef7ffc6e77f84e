#include "kernels/math/scalars.hpp"
#include "kernels/walls/terrain/terrain_table.hpp"
#include "src/core/backend.hpp"
#include "src/core/refuse.hpp"
#include "src/walls/cast/built_in.hpp"
#include "src/walls/ground_grid.hpp"
#include "src/walls/terrain/terrain_casts.hpp"

#include <sightlane/terrain.hpp>

#include <algorithm>

namespace sightlane {
namespace {

bool is_ground_height(float height) noexcept {
    return (height >= -max_terrain_height) & (height <= max_terrain_height);
}

Status check_heights(std::span<const float> heights) noexcept {
    unsigned refused = 0; // A loop with no exit is vectorised.
    for (const float height : heights)
        refused |= is_ground_height(height) ? 0U : 1U;
    if (refused == 0)
        return Status::ok;
    std::size_t first = 0;
    while (is_ground_height(heights[first]))
        ++first;
    return refuse(
        Status::invalid_argument,
        "heights holds a NaN or a value beyond max_terrain_height; give a hole a low, finite height", first);
}

/// In doubles, since the grid's far edge may lie beyond the largest float.
float flat_margin_of(const kernels::GroundFrame& frame) noexcept {
    double largest = 0;
    for (int c = 0; c < 2; ++c) {
        const double low = frame.origin[c], high = low + (frame.size[c] - 1) * double{frame.cell_size};
        largest = kernels::greater(largest, kernels::greater(-low, high));
    }
    return static_cast<float>(largest * kernels::terrain_margin_share);
}

/// The heights twice over: row by row, and then column by column. Each row and column ends with a copy of its
/// last point, and the first and last rows are there twice.
class TerrainLevel final : public walls::BuiltIn {
public:
    explicit TerrainLevel(const Allocator& allocator) noexcept : heights_(allocator) {}

    [[nodiscard]] const GroundGrid& grid() const noexcept { return grid_; }

    /// Takes a checked grid. False, with nothing changed, if there is no memory for it.
    [[nodiscard]] bool set(const GroundGrid& grid, const float* heights, CellSplit split) noexcept {
        const bool empty = grid.width == 0 || grid.height == 0;
        const std::uint32_t row_stride = walls::staggered_stride(grid.width + 1);
        const std::uint32_t column_stride = walls::staggered_stride(grid.height + 1);
        const std::size_t first_column = std::size_t{row_stride} * (grid.height + 2);
        if (!empty && !heights_.grow(first_column + std::size_t{column_stride} * grid.width))
            return false;
        grid_ = grid;
        if (!empty) {
            first_column_ = first_column;
            map_ = map_of(row_stride, column_stride, split == CellSplit::rising);
            fill(heights);
        }
        return true;
    }

    [[nodiscard]] float height(std::size_t x, std::size_t y) const noexcept { return row(y)[x]; }

    void set_height(std::size_t x, std::size_t y, float height) noexcept {
        const auto write = [height](float* line, std::size_t at, std::size_t length) {
            line[at] = height;
            line[length] = line[length - 1];
        };
        write(column(x), y, grid_.height);
        write(row(y), x, grid_.width);
        if (y == 0)
            write(heights_.data(), x, grid_.width);
        if (y + 1 == grid_.height)
            write(row(y + 1), x, grid_.width);
    }

    void block(const kernels::Fans& fans, int /*dimension*/) const noexcept override {
        if (has_cells())
            active(kernels::terrain_tables).block_rays(map_, walls::in_grid_order(grid_, fans));
    }

    void cast(const kernels::Fans& rays, kernels::Hits& hits, int /*dimension*/) const noexcept override {
        if (has_cells())
            walls::cast_at_terrain(*this, grid_, map_, rays, hits);
    }

    [[nodiscard]] std::optional<UpAxis> up_axis() const noexcept override {
        return has_cells() ? std::optional(grid_.up) : std::nullopt;
    }

private:
    [[nodiscard]] bool has_cells() const noexcept { return grid_.width >= 2 && grid_.height >= 2; }

    [[nodiscard]] float* row(std::size_t y) const noexcept {
        return heights_.data() + (y + 1) * map_.lines[1].per_line;
    }

    [[nodiscard]] float* column(std::size_t x) const noexcept {
        return heights_.data() + first_column_ + x * map_.lines[0].per_line;
    }

    /// A diagonal's index is that of its cell's first corner, counted from the row before row 0.
    [[nodiscard]] kernels::TerrainMap map_of(std::uint32_t row_stride, std::uint32_t column_stride,
                                             bool rising) const noexcept {
        const float *border = heights_.data(), *rows = border + row_stride, *columns = border + first_column_;
        const kernels::TerrainLines rising_lines{border, rows + 1, row_stride, 0 - row_stride,
                                                 1 + row_stride};
        const kernels::TerrainLines falling_lines{rows, border + 1, 0, row_stride, 1 - row_stride};
        const kernels::GroundFrame frame = walls::frame_of(grid_);
        return {frame,
                rising,
                flat_margin_of(frame),
                {{columns, columns + 1, 0, column_stride, 1},
                 {rows, rows + 1, 0, row_stride, 1},
                 rising ? rising_lines : falling_lines}};
    }

    /// Columns are written in bands of rows, a cache line at a time.
    void fill(const float* heights) noexcept {
        constexpr std::size_t band = 16;
        const std::size_t width = grid_.width, height = grid_.height;
        for (std::size_t first = 0; first < height; first += band) {
            const std::size_t end = std::min(first + band, height);
            for (std::size_t y = first; y < end; ++y) {
                std::memcpy(row(y), heights + y * width, width * sizeof(float));
                row(y)[width] = row(y)[width - 1];
            }
            for (std::size_t x = 0; x < width; ++x)
                for (std::size_t y = first; y < end; ++y)
                    column(x)[y] = row(y)[x];
        }
        for (std::size_t x = 0; x < width; ++x)
            column(x)[height] = column(x)[height - 1];
        std::memcpy(heights_.data(), row(0), (width + 1) * sizeof(float));
        std::memcpy(row(height), row(height - 1), (width + 1) * sizeof(float));
    }

    GroundGrid grid_;
    kernels::TerrainMap map_ = {};
    std::size_t first_column_ = 0;
    Storage<float> heights_;
};

} // namespace

Status TerrainOccluder::set(const GroundGrid& grid, std::span<const float> heights,
                            CellSplit split) noexcept {
    if (split != CellSplit::rising && split != CellSplit::falling)
        return refuse(Status::invalid_argument, "split is not a CellSplit; give rising or falling");
    Status status = walls::check_grid(grid, heights.data(), heights.size());
    if (status == Status::ok)
        status = check_heights(heights);
    if (status == Status::ok)
        status = detail::open<TerrainLevel>(owner_);
    if (status != Status::ok)
        return status;
    if (!detail::state_of<TerrainLevel>(owner_)->set(grid, heights.data(), split))
        return refuse(Status::out_of_memory,
                      "the allocator has no room for the terrain's heights; allow about 8 bytes a point");
    return Status::ok;
}

Status TerrainOccluder::set_height(std::uint32_t x, std::uint32_t y, float height) noexcept {
    if (!walls::is_on(grid(), x, y))
        return refuse(
            Status::invalid_argument,
            "x or y is off the terrain; call set first, and keep them below the grid's width and height");
    if (!is_ground_height(height))
        return refuse(Status::invalid_argument,
                      "height is NaN or beyond max_terrain_height; give a hole a low, finite height");
    detail::state_of<TerrainLevel>(owner_)->set_height(x, y, height);
    return Status::ok;
}

GroundGrid TerrainOccluder::grid() const noexcept {
    const TerrainLevel* level = detail::state_of<TerrainLevel>(owner_);
    return level != nullptr ? level->grid() : GroundGrid{};
}

float TerrainOccluder::height(std::uint32_t x, std::uint32_t y) const noexcept {
    return walls::is_on(grid(), x, y) ? detail::state_of<TerrainLevel>(owner_)->height(x, y) : 0;
}

TerrainOccluder::operator Occluder3() const& noexcept { return walls::as_occluder<3>(owner_); }

} // namespace sightlane
