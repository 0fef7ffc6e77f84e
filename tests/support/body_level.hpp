// Seeded levels of each kind of wall, with observers and with targets that have a radius. Every number is
// made from integers, so it is the same under any compiler flags.
#pragma once

#include "harness.hpp"
#include "random.hpp"

#include <sightlane/sightlane.hpp>

#include <atomic>
#include <vector>

namespace support {

/// `sheets` are segments in 2D and triangles in 3D, and the callback asks those. 2D has no terrain, and takes
/// tiles for it.
enum class BodyWalls { tiles, sheets, terrain, callback, all, count };

struct BodyRecipe {
    BodyWalls walls = BodyWalls::all;
    std::uint32_t observers = 40, targets = 80;
    bool on_lattice = false; ///< All lengths are halves, so rims and rays meet faces and corners exactly.
    bool z_up = false;       ///< For tiles or terrain alone.
    std::uint64_t seed = 1;
};

template <int D>
class BodyLevel {
public:
    static constexpr std::uint32_t side = 24;

    explicit BodyLevel(const BodyRecipe& from) : recipe(from), random_(from.seed) {
        draw_grids();
        draw_sheets();
        draw_agents();
    }

    [[nodiscard]] bool has_tiles() const {
        return recipe.walls == BodyWalls::tiles || recipe.walls == BodyWalls::all ||
               (D == 2 && recipe.walls == BodyWalls::terrain);
    }

    /// With `with_tiles` in place of its own.
    [[nodiscard]] sl::Occluders<D> walls(const sl::TileOccluder& with_tiles) const {
        sl::Occluders<D> list;
        const auto add_if = [&](bool wanted, sl::Occluder<D> entry) {
            EXPECT_OK(wanted ? list.add(entry) : sl::Status::ok);
        };
        add_if(has_tiles(), with_tiles);
        if constexpr (D == 3)
            add_if(recipe.walls == BodyWalls::terrain || recipe.walls == BodyWalls::all, terrain_);
        add_if(recipe.walls == BodyWalls::sheets || recipe.walls == BodyWalls::all, sheets_);
        add_if(recipe.walls == BodyWalls::callback, {ask_sheets, const_cast<BodyLevel*>(this)});
        return list;
    }

    [[nodiscard]] sl::Observers<D> observers() const {
        sl::Observers<D> result{.eye = eye, .forward = forward, .cone = cone, .occluders = walls(tiles)};
        if constexpr (D == 3)
            result.vertical_fov_degrees = vertical_fov_degrees;
        return result;
    }

    [[nodiscard]] sl::Targets<D> targets() const { return {.position = position, .radius = radius}; }

    BodyRecipe recipe;
    sl::GroundGrid grid{.width = side, .height = side};
    std::vector<std::uint8_t> solid;
    sl::TileOccluder tiles;
    sl::VecBuffer<D> eye, forward, position;
    sl::ConeBuffer cone;
    std::vector<float> vertical_fov_degrees, radius;
    std::atomic<std::size_t> callback_rays{0};

private:
    static void ask_sheets(void* context, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
        auto& self = *static_cast<BodyLevel*>(context);
        self.callback_rays += rays.size();
        const sl::Occluder<D> sheets = self.sheets_;
        sheets.test(sheets.context, rays, clear);
    }

    /// From `low` to `high`.
    float length(int low, int high) {
        const int bits = recipe.on_lattice ? 1 : 16;
        return fixed_point(random_.between(low * (1 << bits), high * (1 << bits)), -bits);
    }

    [[nodiscard]] sl::Vec<D> place(float x, float y, [[maybe_unused]] float height) const {
        if constexpr (D == 2)
            return {x, y};
        else
            return recipe.z_up ? sl::Vec3{x, y, height} : sl::Vec3{x, height, y};
    }

    sl::Vec<D> any_place(int low, int high, int lowest, int highest) {
        const float x = length(low, high), y = length(low, high);
        return place(x, y, length(lowest, highest));
    }

    void draw_grids() {
        grid.up = recipe.z_up ? sl::UpAxis::z : sl::UpAxis::y;
        solid.resize(std::size_t{side} * side);
        for (int block = 0; block < 14; ++block) {
            const std::uint32_t x = random_.below(side - 3), y = random_.below(side - 3);
            const std::uint32_t width = 1 + random_.below(3), height = 1 + random_.below(3);
            for (std::uint32_t i = 0; i < width * height; ++i)
                solid[(y + i / width) * side + x + i % width] = 1;
        }
        EXPECT_OK(tiles.set(grid, solid));
        std::vector<float> heights(solid.size());
        for (float& height : heights)
            height = random_.one_in(8) ? length(0, 4) : 0.0F;
        EXPECT_OK(terrain_.set(grid, heights));
    }

    void draw_sheets() {
        sl::VecBuffer<D> starts, ends, corners;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t wall = 0; wall < 30; ++wall) {
            const float x = length(0, side), y = length(0, side), top = length(1, 4);
            const float end_x = random_.one_in(3) ? x : x + length(-4, 4);
            const float end_y = random_.one_in(3) ? y : y + length(-4, 4);
            starts.push_back(place(x, y, 0));
            ends.push_back(place(end_x, end_y, 0));
            for (const sl::Vec<D> corner :
                 {place(x, y, 0), place(end_x, end_y, 0), place(end_x, end_y, top), place(x, y, top)})
                corners.push_back(corner);
            for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
                indices.push_back(4 * wall + corner);
        }
        if constexpr (D == 2)
            EXPECT_OK(sheets_.set(starts, ends));
        else
            EXPECT_OK(sheets_.set(corners, indices));
    }

    void draw_agents() {
        for (std::uint32_t i = 0; i < recipe.observers; ++i) {
            eye.push_back(any_place(0, side, 1, 3));
            forward.push_back(any_place(-3, 3, -1, 1));
            const auto degrees = static_cast<float>(30 * random_.between(1, 12));
            const sl::Cone plain = sl::Cone::from_fov_degrees(degrees, length(8, 20));
            EXPECT_OK(cone.push_back(random_.one_in(4) ? plain.with_near_radius(length(0, 5)) : plain));
            vertical_fov_degrees.push_back(random_.one_in(2) ? 180.0F : length(5, 60));
        }
        for (std::uint32_t i = 0; i < recipe.targets; ++i) {
            position.push_back(any_place(0, side, 0, 2));
            radius.push_back(random_.one_in(5) ? 0.0F : length(0, random_.one_in(3) ? 3 : 1));
        }
    }

    Random random_;
    std::conditional_t<D == 2, sl::SegmentOccluder, sl::MeshOccluder> sheets_;
    sl::TerrainOccluder terrain_;
};

} // namespace support
