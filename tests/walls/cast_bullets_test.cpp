// The ends of a cast: a bullet in short steps never passes a wall, and a shot that leaves one is not stopped.
#include "walls/cast_checks.hpp"
#include "walls/terrain_cases.hpp"

#include <sightlane/tiles.hpp>

namespace cast_cases {
namespace {

using support::Placed;

/// A cube from -4 to 4 in its own axes, placed as a shape is.
template <int D>
class Room {
public:
    explicit Room(const Placed<D>& placed) : placed_(placed), cube_(cube_at(placed), 0) {}

    [[nodiscard]] Corner<D> in_world(Value own) const { return rounded<D>(cube_.in_world(own)); }
    [[nodiscard]] const support::TrueShape<D>& cube() const { return cube_; }

    /// The floor comes third, with y up.
    [[nodiscard]] std::vector<support::Wall<D>> walls() const {
        std::vector<support::Wall<D>> walls;
        for (std::size_t side = 0; side < std::size_t{2} * D; ++side) {
            const auto corner = [&](double u, double v) { return in_world(on_side(side, 4, u, v)); };
            if constexpr (D == 2) {
                walls.push_back({corner(-4, 0), corner(4, 0)});
            } else {
                walls.push_back({corner(-4, -4), corner(4, -4), corner(4, 4)});
                walls.push_back({corner(-4, -4), corner(-4, 4), corner(4, 4)});
            }
        }
        return walls;
    }

    /// Slabs that meet only along their edges.
    [[nodiscard]] support::ShapeScene<D> boxes() const {
        support::ShapeScene<D> scene;
        for (std::size_t side = 0; side < std::size_t{2} * D; ++side) {
            Corner<D> size = support::on_every_axis<D>(8);
            size[side / 2] = 0.5F;
            scene.shapes.push_back({scene.add_kind(sl::Shape<D>::box(support::as_vec<D>(size))),
                                    in_world(on_side(side, 4.25, 0, 0)), placed_.turn, placed_.scale});
        }
        return scene;
    }

    [[nodiscard]] support::ShapeScene<D> instance(sl::UpAxis up) const {
        support::ShapeScene<D> scene;
        scene.up = up;
        scene.add_kind(Room({}).walls());
        scene.shapes = {placed_};
        return scene;
    }

    static Value on_side(std::size_t side, double out, double u, double v) {
        double point[3] = {};
        point[(side / 2 + D - 1) % D] = v;
        point[(side / 2 + 1) % D] = u;
        point[side / 2] = side % 2 == 0 ? -out : out;
        return {point[0], point[1], point[2]};
    }

private:
    static support::ShapeScene<D> cube_at(const Placed<D>& placed) {
        support::ShapeScene<D> scene;
        scene.add_kind(sl::Shape<D>::box(support::as_vec<D>(support::on_every_axis<D>(8))));
        scene.shapes = {placed};
        return scene;
    }

    Placed<D> placed_;
    support::TrueShape<D> cube_;
};

/// Unturned, turned by quarters, or turned anyhow. Some are far from the origin.
template <int D>
Placed<D> draw_room(support::Random& random, std::size_t round) {
    Placed<D> placed;
    for (float& value : placed.position)
        value = round % 2 == 0 ? 0 : random.symmetric(round % 4 == 1 ? 4 : 11);
    for (float& part : placed.turn)
        part += round % 3 == 0   ? 0
                : round % 3 == 1 ? static_cast<float>(random.below(2))
                                 : random.symmetric(1);
    // Walls that lean a little are the hardest: a lift moves an end by about its rounding.
    if (D == 3 && round % 6 == 5)
        placed.turn.front() = placed.turn[D - 1] = random.symmetric(-10);
    for (float& scale : placed.scale)
        scale = round % 5 < 2 ? 1 : (random.one_in(4) ? -1.0F : 1.0F) * (0.5F + random.positive(1));
    return placed;
}

template <int D>
Value draw_inside(support::Random& random) {
    double point[3] = {};
    for (std::size_t c = 0; c < D; ++c)
        point[c] = random.one_in(2) ? random.between(-3, 3) : 3 * double{random.symmetric(0)};
    return {point[0], point[1], point[2]};
}

/// Fractions of the way to a wall, up to 2. One is 1, or a hair short of it.
std::vector<double> draw_steps(support::Random& random) {
    const double landing = random.one_in(3) ? 1 - std::ldexp(1.0, -random.between(10, 24)) : 1;
    if (random.one_in(4))
        return {0, landing / 2, landing, landing * 1.5, landing * 2};
    const auto step = [&] { return std::ldexp(0.99, -random.between(0, 12)); };
    return {0, landing - step(), landing, landing + step(), 2};
}

/// Fires from inside at faces, edges and corners. Each bullet must stop within `error` of the room's side.
template <int D>
void expect_bullets_stay_in(const Room<D>& room, const sl::Occluders<D>& walls, support::Random& random,
                            double error) {
    constexpr std::size_t steps = 4;
    CastRays<D> rays;
    while (rays.size() < 100 * steps) {
        const auto across = [&] {
            return random.one_in(2) ? std::clamp(random.between(-5, 5), -4, 4)
                                    : 4 * double{random.symmetric(0)};
        };
        const double place[] = {across(), across()};
        const Value aim = room.on_side(random.below(2 * D), 4, place[0], place[1]),
                    start = draw_inside<D>(random);
        const std::vector<double> at = draw_steps(random);
        for (std::size_t k = 0; k < steps; ++k)
            rays.push_back({room.in_world(start + (aim - start) * at[k]),
                            room.in_world(start + (aim - start) * at[k + 1])});
    }
    const std::vector<Cast> casts = sound_casts<D>(walls, rays);
    for (std::size_t first = 0; first < rays.size(); first += steps) {
        std::size_t i = first;
        while (i + 1 < first + steps && !casts[i].hits())
            ++i;
        ASSERT_TRUE(casts[i].hits()) << "a bullet passes at " << describe(rays[first + 2], casts[first + 2]);
        const Value hit = point_at(rays[i], casts[i].fraction);
        ASSERT_LE(std::abs(room.cube().distance_to_surface(hit)), error + 0x1p-18 * largest(hit))
            << describe(rays[i], casts[i]);
    }
}

constexpr double above_any_lift = 0x1p-9;

sl::UpAxis draw_up(support::Random& random) { return random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z; }

TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StayInARoomOfWalls) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(18, 6); ++round) {
        const Room<D> room(draw_room<D>(random, round));
        support::WallOccluder<D> walls;
        ASSERT_OK(support::set_walls<D>(walls, room.walls(), draw_up(random)));
        expect_bullets_stay_in<D>(room, walls, random, D == 2 ? 1e-5 : above_any_lift);
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StayInAnInstance) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(36, 6); ++round) {
        const Room<D> room(draw_room<D>(random, round));
        const auto scene = room.instance(round % 4 == 0 ? sl::UpAxis::z : sl::UpAxis::y);
        sl::ShapeOccluder<D> things;
        ASSERT_OK(set_shapes(things, scene));
        expect_bullets_stay_in<D>(room, things, random, D == 2 ? 1e-4 : above_any_lift);
    }
}

// The wall is upright in the world but not in the instance's frame, so each lift rounds its own way there.
TEST(Bullets, StopAtAnUprightWallOfATiltedInstance) {
    support::Random random(9);
    for (std::size_t round = 0; round < support::scaled(8); ++round) {
        const support::Turn<3> turn{random.symmetric(0), random.symmetric(0), random.symmetric(0), 1};
        support::ShapeScene<3> scene;
        scene.add_kind(Room<3>({0, {}, {turn[0], turn[1], turn[2], -1}}).walls());
        scene.shapes = {{0, {}, turn}};
        sl::ShapeOccluder3 things;
        ASSERT_OK(set_shapes(things, scene));
        expect_bullets_stay_in<3>(Room<3>({}), things, random, above_any_lift);
    }
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StayInARoomOfBoxes) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(18, 6); ++round) {
        const Room<D> room(draw_room<D>(random, round));
        sl::ShapeOccluder<D> things;
        ASSERT_OK(set_shapes(things, room.boxes()));
        expect_bullets_stay_in<D>(room, things, random, 1e-4);
    }
}

/// A ring of tiles with no corners, so that it has four diagonal gaps. The side at low x has a doorway.
std::vector<std::uint8_t> ring_of_tiles() {
    std::vector<std::uint8_t> solid(100);
    for (std::size_t i = 1; i < 9; ++i)
        solid[i] = solid[90 + i] = solid[10 * i] = solid[10 * i + 9] = 1;
    solid[40] = solid[50] = 0;
    return solid;
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StayInTilesWithAFlushDoor) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(18, 6); ++round) {
        const float cell = round % 3 == 0 ? 1 : 0.25F + random.positive(1);
        const Placed<D> placed{0, draw_room<D>(random, round).position, support::no_turn<D>(),
                               support::on_every_axis<D>(cell)};
        const Room<D> room(placed);
        const Corner<D> origin = room.in_world({-5, -5, -5});
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set({10, 10, cell, {origin[0], origin[1]}, sl::UpAxis::z}, ring_of_tiles()));
        const auto post = [&](double y, double z) { return room.in_world({-4, y, z}); };
        std::vector<support::Wall<D>> rest;
        sl::TerrainOccluder floor;
        support::WallOccluder<D> door;
        sl::Occluders<D> walls{tiles, door};
        if constexpr (D == 2) {
            rest = {{post(-1, 0), post(1, 0)}};
        } else {
            // The door and the ceiling reach into what they meet, since only tiles promise to close a seam.
            rest = {{post(-1, -5), post(1, -5), post(1, 5)},
                    {post(-1, -5), post(-1, 5), post(1, 5)},
                    {room.in_world({-9, -9, 4}), room.in_world({30, -9, 4}), room.in_world({-9, 30, 4})}};
            ASSERT_OK(floor.set({11, 11, cell, {origin[0], origin[1]}, sl::UpAxis::z},
                                std::vector<float>(121, post(0, -4)[2])));
            ASSERT_OK(walls.add(floor));
        }
        ASSERT_OK(support::set_walls<D>(door, rest, sl::UpAxis::z));
        expect_bullets_stay_in<D>(room, walls, random, cell / 64.0);
    }
}

// The rounding that a box allows for varies with the ray, so two steps may differ on whether a point touches
// it.
TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StopAtTheSeamOfTwoBoxesFromAnyFloatBeforeIt) {
    sl::ShapeOccluder<D> things;
    ASSERT_OK(set_shapes(things, Room<D>({}).boxes()));
    for (int steps = 0; steps < 40; ++steps) {
        const float near = 4 - static_cast<float>(steps) * 0x1p-22F;
        const std::vector<Cast> casts =
            sound_casts<D>(things, {{{1, 1}, {near, near}}, {{near, near}, {5, 5}}});
        EXPECT_TRUE(casts[0].hits() || casts[1].hits()) << steps;
    }
}

// A box's margin is a share of its size, so at the end of a long wall it is deeper than a short step.
TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StopAtTheEndOfALongBox) {
    Corner<D> size = support::on_every_axis<D>(1);
    size[0] = 2048;
    sl::ShapeOccluder<D> wall;
    ASSERT_OK(wall.set(sl::Shape<D>::box(support::as_vec<D>(size)), {}));
    const Cast cast = sound_casts<D>(wall, {{{1024.25F, 0}, {1023.75F, 0.25F}}})[0];
    EXPECT_NEAR(cast.fraction, 0.5, 0.01);
    EXPECT_EQ(cast.normal, (Corner<3>{1, 0, 0}));
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Bullets, StopAtABodyButLeaveTheirOwn) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(12, 6); ++round) {
        support::ShapeScene<D> scene;
        scene.add_kind(round % 2 == 0 ? sl::Shape<D>{.radius = 1} : sl::Shape<D>::capsule(1, 5));
        scene.shapes = {draw_room<D>(random, round)};
        const support::TrueShape<D> body(scene, 0);
        sl::ShapeOccluder<D> things;
        ASSERT_OK(set_shapes(things, scene));
        CastRays<D> inward, outward;
        while (inward.size() < 200) {
            const Value way = unit(draw_inside<D>(random) + Value{0.01, 0, 0});
            const Value tip{0, round % 2 == 0 ? 0 : way.y > 0 ? 1.5 : -1.5, 0};
            const auto at = [&](double out) { return rounded<D>(body.in_world(tip + way * out)); };
            // On the surface, or about where its margin ends.
            const double landing = random.one_in(2) ? 1 : 1 + double{random.positive(-7)};
            inward.insert(inward.end(), {{at(3), at(landing)}, {at(landing), at(0.5)}});
            outward.insert(outward.end(),
                           {{at(1), at(3)}, {at(0), at(0.5)}, {at(0.5), at(1)}, {at(0), at(9)}});
        }
        const std::vector<Cast> casts = sound_casts<D>(things, inward);
        for (std::size_t i = 0; i < casts.size(); i += 2)
            ASSERT_TRUE(casts[i].hits() || casts[i + 1].hits()) << describe(inward[i], casts[i]);
        ASSERT_EQ(sound_casts<D>(things, outward), std::vector<Cast>(outward.size()));
    }
}

TEST(Bullets, StopAtHillsAndLeaveThem) {
    support::Random random(7);
    for (std::size_t round = 0; round < support::scaled(18, 6); ++round) {
        const Corner<2> origin = draw_room<2>(random, round).position;
        const sl::GroundGrid grid{9, 9, round % 3 == 0 ? 1 : 0.7F, {origin[0], origin[1]}, draw_up(random)};
        const grid_cases::Heights level = grid_cases::draw_heights(random, grid, 0.125F);
        const sl::CellSplit split = grid_cases::both_splits[random.below(2)];
        sl::TerrainOccluder terrain;
        ASSERT_OK(terrain.set(grid, level.elements, split));
        CastRays<3> falling, rising;
        while (rising.size() < 100) {
            const Value place = draw_inside<2>(random) + Value{4, 4, 0},
                        drift = draw_inside<2>(random) * 0.05;
            const double height = ground_at(level, split, {place.x, place.y, 0});
            const auto at = [&](double up) {
                const Value p =
                    place * grid.cell_size + as_value(origin) + Value{0, 0, height + up} + drift * up;
                return as_corner(grid_cases::in_world_order(grid, support::as_vec<3>(rounded<3>(p))));
            };
            const double landing = 1 - draw_steps(random)[2];
            falling.insert(falling.end(), {{at(1), at(landing)}, {at(landing), at(-1)}});
            rising.push_back({at(0), at(1)});
        }
        const std::vector<Cast> casts = sound_casts<3>(terrain, falling);
        for (std::size_t i = 0; i < casts.size(); i += 2) {
            const Cast& first = casts[casts[i].hits() ? i : i + 1];
            ASSERT_GT(first.normal[grid.up == sl::UpAxis::y ? 1 : 2], 0) << describe(falling[i], first);
            ASSERT_TRUE(casts[i].hits() ? first.fraction > 0.98F : first.fraction < 0.02F)
                << describe(falling[i], first);
        }
        ASSERT_EQ(sound_casts<3>(terrain, rising), std::vector<Cast>(rising.size()));
    }
}

/// From points on these sides of the room to points inside it.
template <int D>
void expect_shots_leave(const Room<D>& room, const sl::Occluders<D>& walls, support::Random& random,
                        std::initializer_list<std::size_t> sides) {
    CastRays<D> rays;
    for (const std::size_t side : sides)
        for (int i = 0; i < 20; ++i) {
            const Value across = draw_inside<2>(random);
            rays.push_back({room.in_world(room.on_side(side, 4, across.x, across.y)),
                            room.in_world(draw_inside<D>(random))});
        }
    const std::vector<Cast> casts = sound_casts<D>(walls, rays);
    for (std::size_t i = 0; i < rays.size(); ++i)
        ASSERT_FALSE(casts[i].hits()) << describe(rays[i], casts[i]);
}

TEST_ON_SEGMENTS_AND_TRIANGLES(Shots, LeaveTheFaceThatTheyStartOn) {
    support::Random random(D);
    for (std::size_t round = 0; round < support::scaled(12, 6); ++round) {
        const Placed<D> placed = draw_room<D>(random, round);
        const Room<D> turned(placed), square({0, placed.position, support::no_turn<D>(), placed.scale});
        sl::ShapeOccluder<D> things;
        ASSERT_OK(set_shapes(things, turned.boxes()));
        expect_shots_leave<D>(turned, things, random, {0, 1, 2, 3, 2 * D - 1});

        support::WallOccluder<D> walls;
        ASSERT_OK(support::set_walls<D>(walls, square.walls()));
        expect_shots_leave<D>(square, walls, random, {0, 1, placed.scale[1] > 0 ? 2U : 3U});

        const Room<D> tiled({0, placed.position, support::no_turn<D>(), support::on_every_axis<D>(0.7F)});
        const Corner<D> origin = tiled.in_world({-5, -5, -5});
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set({10, 10, 0.7F, {origin[0], origin[1]}, sl::UpAxis::z}, ring_of_tiles()));
        expect_shots_leave<D>(tiled, tiles, random, {1, 2, 3});
    }
}

TEST(Shots, LeaveARampOfAMeshOrAnInstance) {
    support::Random random(8);
    for (std::size_t round = 0; round < support::scaled(12, 4); ++round) {
        const Room<3> room({0,
                            draw_room<3>(random, round).position,
                            {random.symmetric(-2), random.symmetric(0), random.symmetric(-2), 1}});
        sl::MeshOccluder mesh;
        ASSERT_OK(support::set_walls<3>(mesh, room.walls()));
        const auto scene = room.instance(sl::UpAxis::y);
        sl::ShapeOccluder3 things;
        ASSERT_OK(set_shapes(things, scene));
        expect_shots_leave<3>(room, {mesh, things}, random, {2});
    }
}

} // namespace
} // namespace cast_cases
