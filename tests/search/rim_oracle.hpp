// The rule for a target with a radius, one pair at a time and in doubles. It asks the walls only about single
// rays, by `line_of_sight`, and finds a building's own tiles by opening them in a copy of the level.
#pragma once

#include "support/body_level.hpp"
#include "support/building.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace support {

template <int D>
class RimOracle {
public:
    RimOracle(const BodyLevel<D>& level, std::size_t target)
        : level_(level), centre_(triple(level.position[target])), radius_(level.radius[target]) {
        std::vector<std::uint8_t> solid = level.solid;
        const bool is_building = radius_ != 0 && level.has_tiles() && in_tile(level.tiles, centre_);
        const auto is_solid = [&](std::int64_t x, std::int64_t y) {
            return level.tiles.solid(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y));
        };
        for (std::uint32_t y = 0; is_building && y < level.side; ++y)
            for (std::uint32_t x = 0; x < level.side; ++x)
                if (is_tile_of_building(x, y, centre_[0], centre_[second_axis()], radius_, is_solid))
                    solid[y * level.side + x] = 0;
        EXPECT_OK(other_tiles_.set(level.grid, solid));
        walls_ = level.walls(other_tiles_);
    }

    /// Not if a ray ends on the edge of the building's own tiles. Opening them changes the tile that such an
    /// end belongs to.
    [[nodiscard]] bool can_judge(std::size_t observer) const {
        const Triple eye = triple(level_.eye[observer]);
        bool on_edge = is_on_own_edge(eye);
        for (const Triple& way : ways_to_rim(eye))
            for (const double reach : {radius_, radius_ * 65 / 64})
                on_edge = on_edge || is_on_own_edge(sum(centre_, way, reach));
        return !on_edge;
    }

    [[nodiscard]] bool centre_shows(std::size_t observer) const {
        return is_clear(triple(level_.eye[observer]), centre_);
    }

    /// Whether a point on the rim shows. Rounding decides a graze, so `nudge` can move the points a little.
    [[nodiscard]] bool rim_shows(std::size_t observer, const std::array<double, 3>& nudge = {}) const {
        const Triple eye = triple(level_.eye[observer]);
        for (const Triple& way : ways_to_rim(eye)) {
            const Triple rim = sum(sum(centre_, way, radius_), nudge, 1);
            const Triple beyond = sum(rim, way, radius_ / 64);
            const bool is_buried =
                level_.has_tiles() && (in_tile(other_tiles_, rim) || in_tile(other_tiles_, beyond));
            if (in_view(observer, rim) && !is_buried && is_clear(eye, rim) && is_clear(centre_, beyond))
                return true;
        }
        return false;
    }

private:
    using Triple = std::array<double, 3>;

    static Triple triple(sl::Vec2 v) { return {v.x, v.y, 0}; }
    static Triple triple(sl::Vec3 v) { return {v.x, v.y, v.z}; }

    static sl::Vec<D> rounded(const Triple& v) {
        if constexpr (D == 2)
            return {static_cast<float>(v[0]), static_cast<float>(v[1])};
        else
            return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
    }

    static Triple sum(const Triple& a, const Triple& b, double times) {
        return {a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times};
    }
    static Triple cross(const Triple& a, const Triple& b) {
        return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }
    static double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
    static Triple unit(const Triple& v) { return sum({}, v, 1 / std::sqrt(dot(v, v))); }

    [[nodiscard]] std::size_t second_axis() const { return D == 3 && !level_.recipe.z_up ? 2 : 1; }
    [[nodiscard]] Triple up() const { return level_.recipe.z_up ? Triple{0, 0, 1} : Triple{0, 1, 0}; }

    [[nodiscard]] std::vector<Triple> ways_to_rim(const Triple& eye) const {
        if (radius_ == 0 || eye == centre_)
            return {};
        const Triple sight_line = unit(sum(centre_, eye, -1));
        Triple side = cross(sight_line, D == 2 ? Triple{0, 0, 1} : up());
        if (dot(side, side) == 0)
            side = cross(sight_line, {1, 0, 0});
        side = unit(side);
        std::vector<Triple> ways{side, sum({}, side, -1)};
        if (D == 3)
            ways.push_back(cross(side, sight_line));
        return ways;
    }

    [[nodiscard]] bool is_on_own_edge(const Triple& point) const {
        int own = 0;
        for (const double x : {point[0] - 0.002, point[0] + 0.002})
            for (const double y : {point[second_axis()] - 0.002, point[second_axis()] + 0.002})
                if (x >= 0 && y >= 0) {
                    const auto column = static_cast<std::uint32_t>(x), row = static_cast<std::uint32_t>(y);
                    own += level_.tiles.solid(column, row) != other_tiles_.solid(column, row) ? 1 : 0;
                }
        return own != 0 && own != 4;
    }

    [[nodiscard]] bool in_view(std::size_t observer, const Triple& point) const {
        const sl::Cone cone = level_.cone[observer];
        const Triple eye = triple(level_.eye[observer]), forward = triple(level_.forward[observer]);
        const Triple to_centre = sum(centre_, eye, -1), way = unit(sum(point, eye, -1));
        if (std::sqrt(dot(to_centre, to_centre)) <= cone.near_radius() + radius_)
            return true;
        const double degrees_off_level = std::asin(std::abs(dot(way, up()))) * 180 / std::numbers::pi;
        const float limit = level_.vertical_fov_degrees[observer];
        if (D == 3 && limit < 180 && degrees_off_level >= limit / 2.0)
            return false;
        return cone.min_cosine() <= -1 ||
               (dot(forward, forward) != 0 && dot(way, unit(forward)) > cone.min_cosine());
    }

    static bool in_tile(const sl::TileOccluder& tiles, const Triple& point) {
        std::uint64_t bit = 0;
        EXPECT_OK(tiles.solid_at(rounded(point), sl::MaskSpan(&bit, 1)));
        return bit != 0;
    }

    [[nodiscard]] bool is_clear(const Triple& from, const Triple& to) const {
        std::uint64_t bit = 0;
        EXPECT_OK(sl::line_of_sight(rounded(from), rounded(to), walls_, sl::MaskSpan(&bit, 1)));
        return bit != 0;
    }

    const BodyLevel<D>& level_;
    Triple centre_;
    double radius_;
    sl::TileOccluder other_tiles_;
    sl::Occluders<D> walls_;
};

} // namespace support
