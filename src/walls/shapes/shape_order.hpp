// Puts shapes in an order in which neighbours in the list are neighbours in the world.
#pragma once

#include "kernels/walls/shapes/shape_table.hpp"
#include "src/core/memory.hpp"

#include <span>

namespace sightlane::walls {

class ShapeOrder {
public:
    explicit ShapeOrder(const Allocator& allocator) noexcept
        : keys_(allocator), spare_(allocator), starts_(allocator) {}

    [[nodiscard]] bool reserve(std::size_t count) noexcept;

    /// In linear time, for no more tags than there is room for.
    void sort(std::span<kernels::ShapeTag> tags, const kernels::ShapeBounds* bounds) noexcept;

private:
    void sort_run(kernels::ShapeTag* tags, std::uint16_t* keys, std::size_t count, int depth) noexcept;

    const kernels::ShapeBounds* bounds_ = nullptr;
    Storage<std::uint16_t> keys_;
    Storage<std::uint64_t> spare_;
    Storage<std::uint32_t> starts_;
};

} // namespace sightlane::walls
