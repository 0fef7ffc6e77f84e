#include "arena.hpp"

#include "check.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>

namespace {

/// Casts down once in each square of a grid, and keeps the hits that are flat enough to stand on.
sl::Vec3Buffer floor_round(sl::Vec3 centre, const sl::MeshOccluder& walls) {
    constexpr int squares = 8;
    levels::Dice dice(2);
    const auto offset = [&](int square) {
        return ((static_cast<float>(square) + 0.25F + dice.fraction() / 2) * 2 / squares - 1) *
               arena_half_side;
    };
    sl::Vec3Buffer above;
    for (int i = 0; i < squares * squares; ++i)
        above.push_back({centre.x + offset(i % squares), centre.y + 1, centre.z + offset(i / squares)});

    sl::Vec3Buffer hit(above.size()), normal(above.size()), floor;
    sl::FloatBuffer fraction(above.size());
    check(sl::add(above, sl::Vec3{0, -2, 0}, hit));
    check(sl::cast_rays(above, hit, walls, fraction, {.normal = normal}));
    check(sl::lerp(above, hit, fraction, hit));
    for (std::size_t i = 0; i < hit.size(); ++i)
        if (normal[i].y > 0.7F)
            floor.push_back(hit[i]);
    return floor;
}

/// Where a van stops that drives along z from `start`, for `metres` or until its nose meets a wall.
sl::Vec3 drive(sl::Vec3 start, float metres, const sl::MeshOccluder& walls) {
    const float nose = std::copysign(van_size.z / 2, metres);
    float fraction[1];
    check(sl::cast_rays(sl::Vec3{start.x, start.y + 1, start.z},
                        sl::Vec3{start.x, start.y + 1, start.z + metres + nose}, walls, fraction));
    return {start.x, start.y, start.z + fraction[0] * (metres + nose) - nose};
}

} // namespace

Arena arena_round(sl::Vec3 centre, const sl::MeshOccluder& walls) {
    const sl::Vec3 lane{centre.x + 4.5F, centre.y, centre.z};
    Arena arena;
    arena.centre = centre;
    arena.grenade = {centre.x - 3, centre.y, centre.z + 5};
    arena.van_start = drive(lane, 7, walls);
    arena.van_end = drive(lane, -5, walls);

    levels::Dice dice(3);
    const sl::Vec3Buffer floor = floor_round(centre, walls);
    for (std::size_t i = 0; i < floor.size(); ++i) {
        const sl::Vec3 place = floor[i];
        const bool in_the_way = place.x > centre.x - 2 && place.x < lane.x + van_size.x;
        const int roll = dice.between(0, 3);
        if (in_the_way || roll == 0)
            continue;
        if (roll == 1) {
            arena.props.push_back(place);
            arena.prop_radians.push_back(6 * dice.fraction());
        } else {
            arena.feet.push_back(place);
            arena.team.push_back(place.x < centre.x ? 1 : 2);
        }
    }
    return arena;
}

sl::Vec3 most_open_place(const levels::Mesh& mesh, const sl::MeshOccluder& walls) {
    const levels::Floors floors(mesh);
    levels::Dice dice(4);
    sl::Vec3 best = floors.random_point(dice, 0);
    std::size_t most_room = 0;
    for (int tries = 0; tries < 100; ++tries) {
        const sl::Vec3 place = floors.random_point(dice, 0);
        const sl::Vec3Buffer floor = floor_round(place, walls);
        sl::MaskBuffer seen(floor.size());
        check(sl::line_of_sight(sl::Vec3{place.x, place.y + 1, place.z}, floor, walls, seen));
        if (seen.count() > most_room) {
            most_room = seen.count();
            best = place;
        }
    }
    return best;
}
