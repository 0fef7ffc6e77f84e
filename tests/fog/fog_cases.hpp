// Random levels and viewers for the tests of the fog.
#pragma once

#include "support/harness.hpp"
#include "walls/tile_oracle.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/fog.hpp>

namespace fog_test {

using grid_cases::Tiles;
using Lit = std::vector<bool>;

struct Viewer {
    sl::Vec2 eye, forward;
    float degrees, range, near_radius;

    [[nodiscard]] sl::Cone cone() const {
        return sl::Cone::from_fov_degrees(degrees, range).with_near_radius(near_radius);
    }
};

inline sl::Cone all_round(float range) { return sl::Cone::from_fov_degrees(360, range); }

inline sl::TileOccluder occluder_of(const Tiles& level) {
    sl::TileOccluder tiles;
    EXPECT_OK(tiles.set(level.grid, level.elements));
    return tiles;
}

inline Tiles open_level(std::uint32_t width, std::uint32_t height) {
    return grid_cases::blank_level<std::uint8_t>({.width = width, .height = height});
}

inline Lit bits_of(sl::MaskView mask) {
    Lit bits(mask.size());
    for (const std::size_t i : mask)
        bits[i] = true;
    return bits;
}

/// Noise of any density, chequers, stripes, diagonals, pillars and blocks, with a few tiles flipped.
inline Tiles draw_level(support::Random& random, const sl::GroundGrid& grid) {
    Tiles level = grid_cases::blank_level<std::uint8_t>(grid);
    const std::uint32_t style = random.below(10), period = 2 + random.below(12);
    const std::uint32_t rarity = 2U << random.below(8);
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x) {
            const bool patterns[] = {true,
                                     (x + y) % period == 0,
                                     x % period == 0,
                                     y % period == 0,
                                     x % period == 0 && y % period == 0,
                                     x / period % 3 == 0 && y / period % 2 == 0};
            const bool solid = style < std::size(patterns) && patterns[style];
            level.at(x, y) = solid != random.one_in(rarity) ? 1 : 0;
        }
    return level;
}

inline Viewer draw_viewer(support::Random& random, const sl::GroundGrid& grid) {
    const auto along = [&](std::uint32_t size) {
        const int last = static_cast<int>(size) - 1;
        const int tile =
            random.one_in(4) ? random.between(0, 1) * last + random.between(-1, 1) : random.between(0, last);
        constexpr float fractions[] = {0, 0, 1.0F / 512, 0.003F, 0.25F, 0.5F, 0.75F, 0.997F, 511.0F / 512};
        return static_cast<float>(tile) + fractions[random.below(std::size(fractions))];
    };
    const auto whole = [&](int low, int high) { return static_cast<float>(random.between(low, high)); };
    const float x = along(grid.width), y = along(grid.height);
    const sl::Vec2 forwards[] = {{whole(-2, 2), whole(-2, 2)},
                                 {random.symmetric(0), random.symmetric(0)},
                                 {random.any_magnitude(-149, 127), random.any_magnitude(-149, 127)}};
    const float angles[] = {360, 360, 360, 0, 0.01F, 90, 180, 270, 359.9F, whole(1, 359), whole(1, 359)};
    const float ranges[] = {sl::unlimited,
                            1e6F,
                            whole(0, 23),
                            whole(24, 90),
                            grid_cases::nudged(random, 8 * whole(1, 3)),
                            grid_cases::nudged(random, std::sqrt(whole(1, 2000)))};
    return {grid_cases::position_of(grid, x, y), forwards[random.below(std::size(forwards))],
            angles[random.below(std::size(angles))], ranges[random.below(std::size(ranges))] * grid.cell_size,
            random.one_in(3) ? whole(1, 30) * grid.cell_size : 0};
}

/// Viewers as an update takes them.
struct Crowd {
    sl::Vec2Buffer eye, forward;
    sl::ConeBuffer cone;

    explicit Crowd(const std::vector<Viewer>& viewers) {
        for (const Viewer& viewer : viewers) {
            eye.push_back(viewer.eye);
            forward.push_back(viewer.forward);
            EXPECT_OK(cone.push_back(viewer.cone()));
        }
    }

    sl::Status light(sl::TileFog& fog, const sl::TileOccluder& tiles,
                     const sl::FogOptions& options = {}) const {
        return fog.update(tiles, eye, forward, cone, options);
    }
};

inline bool same_tiles(const sl::TileFog& a, const sl::TileFog& b) {
    const sl::MaskView first = a.visible(), second = b.visible();
    return first.size() == second.size() &&
           std::equal(first.words(), first.words() + sl::mask_words(first.size()), second.words());
}

} // namespace fog_test
