#include "kernels/occlusion/terrain_table.hpp"
#include "src/core/backend.hpp"
#include "src/occlusion/built_in.hpp"
#include "src/occlusion/ground_grid.hpp"

#include <sightlane/terrain.hpp>

#include <algorithm>

namespace sightlane {
namespace {

bool is_ground_height(float height) noexcept {
    return (height >= -max_terrain_height) & (height <= max_terrain_height);
}

bool are_ground_heights(std::span<const float> heights) noexcept {
    unsigned refused = 0;
    for (const float height : heights)
        refused |= is_ground_height(height) ? 0U : 1U;
    return refused == 0;
}

/// The heights twice over: row by row, and then column by column.
class TerrainLevel {
public:
    explicit TerrainLevel(const Allocator& allocator) noexcept : heights_(allocator) {}

    [[nodiscard]] const GroundGrid& grid() const noexcept { return grid_; }

    /// Takes a checked grid. False, with nothing changed, if there is no memory for it.
    [[nodiscard]] bool set(const GroundGrid& grid, const float* heights) noexcept {
        const bool empty = grid.width == 0 || grid.height == 0;
        const std::uint32_t row_stride = occlusion::spread_stride(grid.width + 1);
        const std::uint32_t column_stride = occlusion::spread_stride(grid.height + 1);
        const std::size_t first_column = std::size_t{row_stride} * grid.height;
        if (!empty && !heights_.grow(first_column + std::size_t{column_stride} * grid.width))
            return false;
        grid_ = grid;
        if (!empty) {
            first_column_ = first_column;
            map_ = {occlusion::frame_of(grid),
                    {{heights_.data() + first_column, column_stride}, {heights_.data(), row_stride}}};
            fill(heights);
        }
        return true;
    }

    [[nodiscard]] float& in_rows(std::size_t x, std::size_t y) const noexcept {
        return heights_[y * map_.across[1].stride + x];
    }

    [[nodiscard]] float& in_columns(std::size_t x, std::size_t y) const noexcept {
        return heights_[first_column_ + x * map_.across[0].stride + y];
    }

    static void block_rays(const TerrainLevel& level, const kernels::RayArrays& rays) {
        if (level.grid_.width >= 2 && level.grid_.height >= 2)
            active(kernels::terrain_tables)
                .block_rays(level.map_, occlusion::in_grid_order(level.grid_, rays));
    }

private:
    /// Columns are written in bands of rows, a cache line at a time.
    void fill(const float* heights) noexcept {
        constexpr std::size_t band = 16;
        const std::size_t width = grid_.width, height = grid_.height;
        for (std::size_t first = 0; first < height; first += band) {
            const std::size_t end = std::min(first + band, height);
            for (std::size_t y = first; y < end; ++y) {
                std::memcpy(&in_rows(0, y), heights + y * width, width * sizeof(float));
                in_rows(width, y) = 0;
            }
            for (std::size_t x = 0; x < width; ++x)
                for (std::size_t y = first; y < end; ++y)
                    in_columns(x, y) = in_rows(x, y);
        }
        for (std::size_t x = 0; x < width; ++x)
            in_columns(x, height) = 0;
    }

    GroundGrid grid_;
    kernels::TerrainMap map_ = {};
    std::size_t first_column_ = 0;
    Storage<float> heights_;
};

} // namespace

Status TerrainOccluder::set(const GroundGrid& grid, std::span<const float> heights) noexcept {
    Status status = occlusion::check_grid(grid, heights.data(), heights.size());
    if (status == Status::ok)
        status = are_ground_heights(heights) ? detail::open<TerrainLevel>(owner_) : Status::invalid_argument;
    if (status != Status::ok)
        return status;
    return detail::state_of<TerrainLevel>(owner_)->set(grid, heights.data()) ? Status::ok
                                                                             : Status::out_of_memory;
}

Status TerrainOccluder::set_height(std::uint32_t x, std::uint32_t y, float height) noexcept {
    if (!occlusion::is_on(grid(), x, y) || !is_ground_height(height))
        return Status::invalid_argument;
    const TerrainLevel& level = *detail::state_of<TerrainLevel>(owner_);
    level.in_rows(x, y) = level.in_columns(x, y) = height;
    return Status::ok;
}

GroundGrid TerrainOccluder::grid() const noexcept {
    const TerrainLevel* level = detail::state_of<TerrainLevel>(owner_);
    return level != nullptr ? level->grid() : GroundGrid{};
}

float TerrainOccluder::height(std::uint32_t x, std::uint32_t y) const noexcept {
    return occlusion::is_on(grid(), x, y) ? detail::state_of<TerrainLevel>(owner_)->in_rows(x, y) : 0;
}

TerrainOccluder::operator Occluder3() const& noexcept {
    return occlusion::as_occluder<3, TerrainLevel, TerrainLevel::block_rays>(owner_);
}

} // namespace sightlane
