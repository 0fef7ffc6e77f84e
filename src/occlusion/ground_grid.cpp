#include "src/occlusion/ground_grid.hpp"

#include <cfloat>

namespace sightlane::occlusion {

Status check_grid(const GroundGrid& grid, const void* elements, std::size_t count) noexcept {
    const auto is_finite = [](float value) { return value >= -FLT_MAX && value <= FLT_MAX; };
    const bool valid = grid.width <= max_grid_side && grid.height <= max_grid_side && grid.cell_size > 0 &&
                       grid.cell_size <= max_cell_size && is_finite(grid.origin.x) &&
                       is_finite(grid.origin.y) && (grid.up == UpAxis::y || grid.up == UpAxis::z);
    if (!valid)
        return Status::invalid_argument;
    if (count != std::size_t{grid.width} * grid.height)
        return Status::size_mismatch;
    return count != 0 && elements == nullptr ? Status::invalid_argument : Status::ok;
}

} // namespace sightlane::occlusion
