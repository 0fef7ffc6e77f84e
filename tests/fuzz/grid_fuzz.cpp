// Tiles and terrain against their oracles. An input is a grid, and then steps that each change one element or
// add a ray. Any 32 bits can reach each float.
#include "walls/cast_cases.hpp"
#include "walls/terrain_oracle.hpp"
#include "walls/tile_oracle.hpp"

#include <sightlane/backend.hpp>
#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

#include <cstdio>
#include <cstring>

namespace grid_cases {
namespace {

void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "%s\n", what);
        std::abort();
    }
}

/// Zeros follow the input's end.
struct Input {
    std::span<const std::uint8_t> bytes;

    template <class T>
    T take() {
        T value{};
        const std::size_t size = std::min(sizeof value, bytes.size());
        std::copy_n(bytes.begin(), size, reinterpret_cast<std::uint8_t*>(&value));
        bytes = bytes.subspan(size);
        return value;
    }

    float usually(float usual) { return take<std::uint8_t>() >= 240 ? take<float>() : usual; }

    /// Mostly on or near a side of `size` cells: on a grid line, or a number of 256ths past it.
    float coordinate(std::uint32_t size, float origin, float cell_size) {
        const auto cell = static_cast<float>(take<std::uint16_t>() % (size + 2)) - 1;
        const auto steps = static_cast<float>(std::max(take<std::uint16_t>() % 384 - 128, 0));
        return usually(origin + (cell + steps / 256) * cell_size);
    }
};

bool is_finite_ray(const Ray<3>& ray) {
    return std::ranges::all_of(std::array{ray.from.x, ray.from.y, ray.from.z, ray.to.x, ray.to.y, ray.to.z},
                               [](float value) { return std::isfinite(value); });
}

/// Every back end gives these, both ways round.
std::vector<bool> agreed_answers(const sl::Occluders3& walls, const std::vector<Ray<3>>& rays) {
    const std::vector<bool> answers = blocked(walls, rays);
    for (const sl::Backend backend : sl::available_backends()) {
        require(sl::set_backend(backend) == sl::Status::ok, "a back end is refused");
        require(blocked(walls, rays, true) == answers, "the answers depend on the way round or the back end");
        require(blocked_in_small_calls(walls, rays) == answers, "the answers depend on the size of the call");
    }
    return answers;
}

/// `is_wall(element)` must hold for each hit.
void check_casts(const sl::Occluders3& walls, const std::vector<Ray<3>>& rays, auto is_wall) {
    cast_cases::CastRays<3> casts;
    for (const auto& [from, to] : rays)
        casts.push_back({cast_cases::as_corner(from), cast_cases::as_corner(to)});
    const cast_cases::CheckedCasts checked = cast_cases::checked_casts<3>(walls, walls, casts);
    require(checked.fault == nullptr, checked.fault);
    for (const cast_cases::Cast& cast : checked.casts)
        require(!cast.hits() || is_wall(cast.element), "a cast hits a wall that is not there");
}

void compare(const Tiles& tiles, const sl::Occluders3& tile_walls, const Heights& heights,
             sl::CellSplit split, const sl::Occluders3& terrain, const std::vector<Ray<3>>& rays) {
    const std::vector<bool> by_tiles = agreed_answers(tile_walls, rays),
                            by_terrain = agreed_answers(terrain, rays);
    const sl::GroundGrid& grid = tiles.grid;
    std::optional<TerrainOracle> ground;
    if (grid.width >= 2 && grid.height >= 2)
        ground.emplace(heights, split);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const sl::Vec3 from = rays[i].from, to = rays[i].to;
        if (!is_finite_ray(rays[i]) || (from.x == to.x && from.y == to.y && from.z == to.z))
            continue;
        const GroundPlace a = ground_place(grid, from), b = ground_place(grid, to);
        if (std::max({std::abs(a[0]), std::abs(a[1]), std::abs(b[0]), std::abs(b[1])}) <= 0x1p20F)
            require(by_tiles[i] == touches_solid(tiles, {a[0], a[1]}, {b[0], b[1]}), "tiles are wrong");
        if (ground)
            require(ground->blocks(rays[i]).value_or(by_terrain[i]) == by_terrain[i], "terrain is wrong");
    }
}

void play(Input input) {
    const std::uint32_t width = input.take<std::uint16_t>() % 320U;
    const sl::GroundGrid grid{width,
                              input.take<std::uint16_t>() % std::min(4000 / (width + 1), 320U),
                              input.usually(1),
                              {input.usually(0), input.usually(0)},
                              static_cast<sl::UpAxis>(input.take<std::uint8_t>() % 2)};
    const auto split = input.take<std::uint8_t>() % 2 == 0 ? sl::CellSplit::rising : sl::CellSplit::falling;
    Tiles tiles = blank_level<std::uint8_t>(grid);
    Heights heights = blank_level<float>(grid);
    support::Random random(input.take<std::uint8_t>());
    const std::uint32_t sparseness = 1U + input.take<std::uint8_t>();
    for (std::size_t i = 0; i < tiles.elements.size(); ++i)
        heights.elements[i] = tiles.elements[i] = random.one_in(sparseness) ? 4 : 0;

    sl::TileOccluder tile_walls;
    sl::TerrainOccluder terrain;
    const bool valid = grid.cell_size > 0 && grid.cell_size <= sl::max_cell_size &&
                       std::isfinite(grid.origin.x) && std::isfinite(grid.origin.y);
    require((tile_walls.set(grid, tiles.elements) == sl::Status::ok) == valid, "tiles misjudge a grid");
    require((terrain.set(grid, heights.elements, split) == sl::Status::ok) == valid,
            "terrain misjudges a grid");
    if (!valid)
        return;

    const auto height = [&] {
        return input.usually(static_cast<float>(input.take<std::uint8_t>() % 12) / 2 - 0.5F);
    };
    const auto end = [&] {
        return in_world_order(grid, {input.coordinate(grid.width, grid.origin.x, grid.cell_size),
                                     input.coordinate(grid.height, grid.origin.y, grid.cell_size), height()});
    };
    std::vector<Ray<3>> rays;
    while (!input.bytes.empty()) {
        if (input.take<std::uint8_t>() % 4 != 0) {
            rays.push_back({end(), end()});
            continue;
        }
        const std::uint32_t x = input.take<std::uint16_t>() % (grid.width + 1),
                            y = input.take<std::uint16_t>() % (grid.height + 1);
        const float value = height();
        const bool on_grid = x < grid.width && y < grid.height,
                   fits = on_grid && std::abs(value) <= sl::max_terrain_height;
        require((tile_walls.set_tile(x, y, value > 2) == sl::Status::ok) == on_grid, "set_tile misjudges");
        require((terrain.set_height(x, y, value) == sl::Status::ok) == fits, "set_height misjudges");
        if (on_grid)
            tiles.at(x, y) = value > 2 ? 1 : 0;
        if (fits)
            heights.at(x, y) = value;
    }
    compare(tiles, tile_walls, heights, split, terrain, rays);
    check_casts(tile_walls, rays, [&](std::uint32_t tile) {
        return tile < tiles.elements.size() && tiles.elements[tile] != 0;
    });
    check_casts(terrain, rays, [&](std::uint32_t cell) {
        return cell % grid.width + 1 < grid.width && cell / grid.width + 1 < grid.height;
    });
}

} // namespace
} // namespace grid_cases

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    grid_cases::play({{data, size}});
    return 0;
}
