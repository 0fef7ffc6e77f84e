// Levels on a grid, rays over them, and the library's answers. No GoogleTest, so that a fuzzer can use it.
#pragma once

#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace grid_cases {

namespace sl = sightlane;

template <class Element>
struct Level {
    sl::GroundGrid grid;
    std::vector<Element> elements;

    [[nodiscard]] Element& at(std::int64_t x, std::int64_t y) { return elements[index(x, y)]; }
    [[nodiscard]] Element at(std::int64_t x, std::int64_t y) const { return elements[index(x, y)]; }
    [[nodiscard]] std::size_t index(std::int64_t x, std::int64_t y) const {
        return static_cast<std::size_t>(y * grid.width + x);
    }
};

template <class Element>
Level<Element> blank_level(const sl::GroundGrid& grid) {
    return {grid, std::vector<Element>(std::size_t{grid.width} * grid.height)};
}

template <int D>
struct Ray {
    sl::Vec<D> from, to;
};

/// Whether each ray is blocked.
template <int D>
std::vector<bool> blocked(const sl::Occluders<D>& walls, const std::vector<Ray<D>>& rays, bool back = false) {
    sl::VecBuffer<D> from(rays.size()), to(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        from.set(i, back ? rays[i].to : rays[i].from);
        to.set(i, back ? rays[i].from : rays[i].to);
    }
    sl::MaskBuffer clear(rays.size());
    if (sl::line_of_sight(from, to, walls, clear) != sl::Status::ok)
        std::abort();
    std::vector<bool> result(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i)
        result[i] = !clear[i];
    return result;
}

/// The same in calls of one to five rays, for which a kernel may have a path of its own. Every other call has
/// one eye, so it is a fan: of one ray, and then some that have no length.
template <int D>
std::vector<bool> blocked_in_small_calls(const sl::Occluders<D>& walls, const std::vector<Ray<D>>& rays) {
    std::vector<bool> result;
    for (std::size_t call = 0; result.size() < rays.size(); ++call) {
        const auto first = rays.begin() + static_cast<std::ptrdiff_t>(result.size());
        if (call % 2 == 0) {
            const auto count = std::min(static_cast<std::ptrdiff_t>(1 + call % 5), rays.end() - first);
            for (const bool answer : blocked<D>(walls, {first, first + count}))
                result.push_back(answer);
            continue;
        }
        sl::VecBuffer<D> to(1 + call % 5);
        for (std::size_t i = 0; i < to.size(); ++i)
            to.set(i, i == 0 ? first->to : first->from);
        sl::MaskBuffer clear(to.size());
        if (sl::line_of_sight(first->from, to, walls, clear) != sl::Status::ok)
            std::abort();
        result.push_back(clear.count() != to.size());
    }
    return result;
}

/// A position given as grid x, grid y, up, in the order of the world's axes.
inline sl::Vec3 in_world_order(const sl::GroundGrid& grid, sl::Vec3 p) {
    return grid.up == sl::UpAxis::z ? p : sl::Vec3{p.x, p.z, p.y};
}

inline sl::Vec2 place_of(const sl::GroundGrid& grid, float x, float y) {
    return {(x - grid.origin.x) / grid.cell_size, (y - grid.origin.y) / grid.cell_size};
}

inline sl::Vec2 position_of(const sl::GroundGrid& grid, float x, float y) {
    return {grid.origin.x + x * grid.cell_size, grid.origin.y + y * grid.cell_size};
}

/// `value`, or now and then the float on either side of it.
inline float nudged(support::Random& random, float value) {
    const std::uint32_t way = random.below(8);
    return way > 1 ? value : std::nextafter(value, way == 0 ? -sl::unlimited : sl::unlimited);
}

/// Grids that are thin, square and odd, with cells from 1e-30 to 1e30 that are and are not powers of two.
inline sl::GroundGrid draw_grid(support::Random& random, std::uint32_t longest_side) {
    constexpr float cells[] = {1, 1, 1, 0.5F, 0.1F, 3, 1e-30F, 0x1p-99F, 1e-10F, 1e10F, 0x1p99F, 1e30F};
    const auto side = [&] { return 2 + random.below(random.one_in(6) ? 4 : longest_side - 1); };
    const float cell = cells[random.below(std::size(cells))];
    const auto offset = [&] {
        return random.one_in(2) ? 0 : static_cast<float>(random.between(-90, 90)) * cell;
    };
    return {side(), side(), cell, {offset(), offset()}, random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z};
}

} // namespace grid_cases
