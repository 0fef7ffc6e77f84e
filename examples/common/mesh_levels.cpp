#include "mesh_levels.hpp"

#include <algorithm>
#include <stdexcept>

namespace levels {
namespace {

constexpr float room_side = 8, storey_height = 4;

void add_upright(Mesh& mesh, sl::Vec2 a, sl::Vec2 b, float bottom, float top) {
    mesh.add_quad({a.x, bottom, a.y}, {b.x, bottom, b.y}, {b.x, top, b.y}, {a.x, top, a.y});
}

/// It rises along x, from `corner`.
void add_floor(Mesh& mesh, sl::Vec3 corner, float width, float depth, float rise = 0) {
    const auto [x, y, z] = corner;
    mesh.add_quad({x, y, z}, {x, y, z + depth}, {x + width, y + rise, z + depth}, {x + width, y + rise, z});
}

void add_prism(Mesh& mesh, sl::Vec3 foot, std::span<const sl::Vec2> outline, float height) {
    const auto at = [&](std::size_t i) {
        return sl::Vec2{foot.x + outline[i % outline.size()].x, foot.z + outline[i % outline.size()].y};
    };
    for (std::size_t i = 0; i < outline.size(); ++i)
        add_upright(mesh, at(i), at(i + 1), foot.y, foot.y + height);
}

/// One side of a room: nothing, or a wall with a door or a window. An outer side always has a wall.
void add_side(Mesh& mesh, sl::Vec3 start, sl::Vec2 along, bool outer, Dice& dice) {
    const int kind = dice.between(outer ? 5 : 0, 9);
    if (kind < 5)
        return;
    const auto part = [&](float from, float to, float bottom, float top) {
        add_upright(mesh, {start.x + from * along.x, start.z + from * along.y},
                    {start.x + to * along.x, start.z + to * along.y}, start.y + bottom, start.y + top);
    };
    const bool window = kind > 7;
    const float left = static_cast<float>(dice.between(1, 4)), right = left + (window ? 3.0F : 2.0F);
    part(0, left, 0, storey_height);
    part(right, room_side, 0, storey_height);
    part(left, right, 2.5F, storey_height);
    if (window)
        part(left, right, 0, 1);
}

void furnish(Mesh& mesh, sl::Vec3 corner, Dice& dice) {
    constexpr sl::Vec2 column[] = {{0.5F, 0},  {0.35F, 0.35F},   {0, 0.5F},  {-0.35F, 0.35F},
                                   {-0.5F, 0}, {-0.35F, -0.35F}, {0, -0.5F}, {0.35F, -0.35F}};
    constexpr sl::Vec2 crate[] = {{0.4F, 0.9F}, {-0.9F, 0.4F}, {-0.4F, -0.9F}, {0.9F, -0.4F}};
    for (int left = dice.between(0, 2); left > 0; --left) {
        const sl::Vec3 foot{corner.x + 1 + 6 * dice.fraction(), corner.y, corner.z + 1 + 6 * dice.fraction()};
        if (dice.between(0, 1) == 0)
            add_prism(mesh, foot, column, storey_height);
        else
            add_prism(mesh, foot, crate, 1 + dice.fraction());
    }
}

/// Random heights from 0 to 1 at every `period`th point, joined smoothly.
float smooth_noise(std::uint32_t x, std::uint32_t y, std::uint32_t period, std::uint32_t seed) {
    const auto corner = [&](std::uint32_t right, std::uint32_t down) {
        return Dice(seed * 64 + period, x / period + right, y / period + down).fraction();
    };
    const auto blend = [&](float from, float to, std::uint32_t at) {
        const float t = static_cast<float>(at % period) / static_cast<float>(period);
        return from + (to - from) * t * t * (3 - 2 * t);
    };
    return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y);
}

} // namespace

void Mesh::add_quad(sl::Vec3 a, sl::Vec3 b, sl::Vec3 c, sl::Vec3 d) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const sl::Vec3 corner : {a, b, c, d})
        vertices.push_back(corner);
    for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
        indices.push_back(first + corner);
}

Mesh extruded(const Segments& walls, float bottom, float top) {
    Mesh mesh;
    for (std::size_t i = 0; i < walls.a.size(); ++i)
        add_upright(mesh, walls.a[i], walls.b[i], bottom, top);
    return mesh;
}

Mesh building(std::uint32_t rooms_a_side, std::uint32_t storeys, std::uint32_t seed) {
    Mesh mesh;
    for (std::uint32_t storey = 0; storey < storeys; ++storey)
        for (std::uint32_t z = 0; z <= rooms_a_side; ++z)
            for (std::uint32_t x = 0; x <= rooms_a_side; ++x) {
                Dice dice(seed * 64 + storey, x, z);
                const sl::Vec3 corner{static_cast<float>(x) * room_side,
                                      static_cast<float>(storey) * storey_height,
                                      static_cast<float>(z) * room_side};
                if (x < rooms_a_side)
                    add_side(mesh, corner, {1, 0}, z % rooms_a_side == 0, dice);
                if (z < rooms_a_side)
                    add_side(mesh, corner, {0, 1}, x % rooms_a_side == 0, dice);
                if (x == rooms_a_side || z == rooms_a_side)
                    continue;
                if (storey > 0 && dice.between(0, 4) == 0) {
                    add_floor(mesh, {corner.x, corner.y - storey_height, corner.z}, room_side, 2,
                              storey_height);
                } else {
                    add_floor(mesh, corner, room_side, room_side);
                    furnish(mesh, corner, dice);
                }
            }
    return mesh;
}

HeightMap hills(std::uint32_t width, std::uint32_t height, std::uint32_t seed) {
    constexpr std::pair<std::uint32_t, float> octaves[] = {{32, 8}, {16, 7}, {8, 5}, {4, 4}};
    HeightMap ground{width, height, 2, {}};
    for (std::uint32_t y = 0; y < height; ++y)
        for (std::uint32_t x = 0; x < width; ++x) {
            float sum = 0;
            for (const auto& [period, metres] : octaves)
                sum += metres * smooth_noise(x, y, period, seed);
            ground.heights.push_back(sum);
        }
    return ground;
}

Mesh triangulated(const HeightMap& ground) {
    Mesh mesh;
    for (std::uint32_t y = 0, point = 0; y < ground.height; ++y)
        for (std::uint32_t x = 0; x < ground.width; ++x, ++point) {
            mesh.vertices.push_back({static_cast<float>(x) * ground.cell_size, ground.heights[point],
                                     static_cast<float>(y) * ground.cell_size});
            if (x + 1 < ground.width && y + 1 < ground.height) {
                const std::uint32_t next_row = point + ground.width;
                mesh.indices.insert(mesh.indices.end(),
                                    {point, next_row, next_row + 1, point, next_row + 1, point + 1});
            }
        }
    return mesh;
}

Floors::Floors(const Mesh& mesh) : mesh_(&mesh) {
    double sum = 0;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const auto [a, b, c] = mesh.triangle(i);
        const double u[] = {double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
        const double v[] = {double{c.x} - a.x, double{c.y} - a.y, double{c.z} - a.z};
        const double x = u[1] * v[2] - u[2] * v[1], up = u[2] * v[0] - u[0] * v[2],
                     z = u[0] * v[1] - u[1] * v[0];
        if (up > 0 && up * up >= x * x + z * z)
            sum += up / 2;
        area_up_to_.push_back(sum);
    }
    if (!(sum > 0))
        throw std::runtime_error(
            "there is no floor to stand on: y must be up, and a floor's corners must run "
            "anticlockwise, seen from above");
}

sl::Vec3 Floors::random_point(Dice& dice, float lift) const {
    const auto found = std::upper_bound(area_up_to_.begin(), area_up_to_.end(), dice.fraction() * area());
    const auto [a, b, c] = mesh_->triangle(static_cast<std::size_t>(found - area_up_to_.begin()));
    float s = dice.fraction(), t = dice.fraction();
    if (s + t > 1) {
        s = 1 - s;
        t = 1 - t;
    }
    const auto mix = [&](float p, float q, float r) { return p + s * (q - p) + t * (r - p); };
    return {mix(a.x, b.x, c.x), mix(a.y, b.y, c.y) + lift, mix(a.z, b.z, c.z)};
}

} // namespace levels
