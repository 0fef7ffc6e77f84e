#include "arena.hpp"

#include "claims.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>

namespace {

/// Casts down once in each square of a grid, and keeps the hits that are flat enough to stand on.
sl::Vec3Buffer floor_round(sl::Vec3 centre, const sl::MeshOccluder& walls) {
    constexpr int squares = 10;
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

bool has_elbow_room(sl::Vec3 p, const sl::MeshOccluder& walls) {
    return is_clear<3>({p.x - 0.7F, p.y + 1, p.z}, {p.x + 0.7F, p.y + 1, p.z}, walls) &&
           is_clear<3>({p.x, p.y + 1, p.z - 0.7F}, {p.x, p.y + 1, p.z + 0.7F}, walls);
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
    arena.grenade = {centre.x - 0.5F, centre.y, centre.z - 6.5F};
    arena.van_start = drive(lane, 7, walls);
    arena.van_end = drive(lane, -5, walls);

    levels::Dice dice(3);
    const sl::Vec3Buffer floor = floor_round(centre, walls);
    for (std::size_t i = 0; i < floor.size(); ++i) {
        const sl::Vec3 place = floor[i];
        // The middle is left free for the door, the van and the smoke.
        if (std::abs(place.x - centre.x) < 6 || !has_elbow_room(place, walls))
            continue;
        if (dice.between(0, 3) == 0) {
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
