#include "src/walls/ground_grid.hpp"

#include "src/core/refuse.hpp"

#include <cfloat>

namespace sightlane::walls {
namespace {

Status check_grid_alone(const GroundGrid& grid) noexcept {
    static_assert(max_grid_side == 20'000 && max_cell_size == 2e31F, "The sentences name these.");
    const auto is_finite = [](float value) { return value >= -FLT_MAX && value <= FLT_MAX; };
    if (grid.width > max_grid_side || grid.height > max_grid_side)
        return refuse(Status::invalid_argument,
                      "grid.width or grid.height is over 20,000; use larger cells or several grids");
    if (!(grid.cell_size > 0 && grid.cell_size <= max_cell_size))
        return refuse(Status::invalid_argument,
                      "grid.cell_size is out of range; give a number above 0 and at most 2e31");
    if (!is_finite(grid.origin.x) || !is_finite(grid.origin.y))
        return refuse(Status::invalid_argument,
                      "grid.origin is not finite; give the position of the grid's low corner");
    if (grid.up != UpAxis::y && grid.up != UpAxis::z)
        return refuse(Status::invalid_argument, "grid.up is not an axis; give UpAxis::y or UpAxis::z");
    return Status::ok;
}

} // namespace

Status check_grid(const GroundGrid& grid, const std::uint8_t* solid, std::size_t count) noexcept {
    if (const Status status = check_grid_alone(grid); status != Status::ok)
        return status;
    if (count != std::size_t{grid.width} * grid.height)
        return refuse(Status::size_mismatch,
                      "solid does not fit the grid; give grid.width * grid.height bytes");
    if (count != 0 && solid == nullptr)
        return refuse(Status::invalid_argument, "solid is null; give a byte for each tile");
    return Status::ok;
}

Status check_grid(const GroundGrid& grid, const float* heights, std::size_t count) noexcept {
    if (const Status status = check_grid_alone(grid); status != Status::ok)
        return status;
    if (count != std::size_t{grid.width} * grid.height)
        return refuse(Status::size_mismatch, "heights does not fit the grid; give grid.width * grid.height "
                                             "of them, which count points and not cells");
    if (count != 0 && heights == nullptr)
        return refuse(Status::invalid_argument, "heights is null; give a height for each point of the grid");
    return Status::ok;
}

} // namespace sightlane::walls
