// Line of sight among shapes that move, and setting them.
#include "harness/byte_counter.hpp"
#include "peers/shape_peers.hpp"
#include "wall_levels.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr float turn = 6.2831853F;

/// The share of rays on which Embree may differ: it rounds at an edge, and its bodies have no margin.
constexpr double edge_share = 0.0005;

enum class Things { capsules, trees, smoke };
enum class Rays { in_order, shuffled, lone_and_long };

sl::Vec3 on_the_plain(levels::Dice& dice, float height) {
    const float x = crowd_side * dice.fraction();
    return {x, height, crowd_side * dice.fraction()};
}

sl::Quat any_heading(levels::Dice& dice) {
    const float half = turn / 2 * dice.fraction();
    return {0, std::sin(half), 0, std::cos(half)};
}

/// A trunk, and 720 triangles of leaves from 1 m up.
levels::Mesh tree_mesh() {
    levels::Mesh tree;
    const auto bark = [](int side, float height) {
        const float radians = turn * static_cast<float>(side % 12) / 12;
        return sl::Vec3{0.25F * std::cos(radians), height, 0.25F * std::sin(radians)};
    };
    for (int side = 0; side < 12; ++side)
        tree.add_quad(bark(side, 0), bark(side + 1, 0), bark(side + 1, 5), bark(side, 5));
    levels::Dice dice(7);
    for (int leaf = 0; leaf < 360; ++leaf) {
        const float up = dice.fraction(), out = (2 - 1.5F * up) * std::sqrt(dice.fraction());
        const float radians = turn * dice.fraction(), tilt = turn * dice.fraction();
        const auto corner = [&](float u, float v) {
            return sl::Vec3{out * std::cos(radians) + u * std::cos(tilt), 1 + 6 * up + v,
                            out * std::sin(radians) + u * std::sin(tilt) + v / 2};
        };
        tree.add_quad(corner(-0.2F, -0.2F), corner(0.2F, -0.2F), corner(0.2F, 0.2F), corner(-0.2F, 0.2F));
    }
    return tree;
}

void fill_world(ShapeWorld& world, Things things, const Scene& crowd, levels::Dice& dice) {
    const auto scatter = [&](std::uint32_t kind, int count, float height) {
        for (int i = 0; i < count; ++i) {
            const sl::Vec3 at = on_the_plain(dice, height);
            const sl::Quat heading = any_heading(dice);
            world.add(kind, at, heading, 0.75F + dice.fraction() / 2);
        }
    };
    if (things == Things::capsules) {
        world.kinds = {sl::Shape3::capsule(0.3F, 1.8F)};
        for (std::size_t i = 0; i < crowd.position.size(); ++i)
            world.add(0, {crowd.position[i].x, 0.9F, crowd.position[i].z}, any_heading(dice), 1);
    } else if (things == Things::trees) {
        world.mesh = tree_mesh();
        must(world.walls.set(world.mesh.vertices, world.mesh.indices));
        world.kinds = {sl::Shape3::mesh(world.walls), sl::Shape3::box({2, 2, 4})};
        scatter(0, 5000, 0);
        scatter(1, 100, 1);
    } else {
        world.kinds = {sl::Shape3::sphere(5).with_sight_depth(3)};
        scatter(0, 200, 1);
    }
}

void rearrange(RayEnds& rays, Rays order, levels::Dice& dice) {
    for (std::size_t i = 0; order != Rays::in_order && i < rays.owners.size(); ++i) {
        const auto other = static_cast<std::size_t>(dice.between(0, static_cast<int>(i)));
        for (sl::Vec3Buffer* points : {&rays.from, &rays.to}) {
            const sl::Vec3 point = (*points)[i];
            points->set(i, (*points)[other]);
            points->set(other, point);
        }
        std::swap(rays.owners[i], rays.owners[other]);
    }
    for (std::size_t i = 0; order == Rays::lone_and_long && i < rays.owners.size(); ++i) {
        const float radians = turn * dice.fraction();
        const sl::Vec3 from = rays.from[i];
        rays.to.set(i, {from.x + 150 * std::cos(radians), 1.2F, from.z + 150 * std::sin(radians)});
        rays.owners[i] |= 0xffff;
    }
}

/// 10,000 agents on a plain, with about ten in each one's cone.
struct ShapeTest {
    ShapeTest(Things things, Rays order) {
        Level plain;
        plain.place = [](levels::Dice& dice) { return on_the_plain(dice, 1.3F + 0.3F * dice.fraction()); };
        levels::Dice dice(1);
        const Scene crowd = crowd_in(plain, 10'000, 20, dice);
        fill_world(world, things, crowd, dice);
        add_rays(crowd, ends);
        rearrange(ends, order, dice);
        rays = {ends.from, ends.to, ends.owners.data()};
        clear.resize(rays.size());
        set();
        cast();
        for (std::size_t i = 0; i < rays.size(); ++i)
            expected.push_back(clear[i]);
    }

    void set() { must(shapes.set(world.kinds, {world.kind, world.position, world.rotation, world.scale})); }
    void cast() { must(sl::line_of_sight(rays.from, rays.to, shapes, clear)); }

    void compare(const auto& answers, double share) const {
        std::size_t differing = 0;
        for (std::size_t i = 0; i < rays.size(); ++i)
            differing += (answers[i] != 0) != expected[i];
        if (static_cast<double>(differing) > share * static_cast<double>(rays.size()))
            fail("it and the library differ on " + std::to_string(differing) + " rays");
    }

    ShapeWorld world;
    RayEnds ends;
    WallRays rays;
    std::size_t bytes = 0;
    sl::ShapeOccluder3 shapes{counting_into(bytes)};
    sl::MaskBuffer clear;
    std::vector<bool> expected;
    ShapePeer peer;
    std::vector<std::uint8_t> peer_clear;
};

/// It times either the rays or `set`, and checks both by the rays' answers.
Trial shape_trial(Things things, Rays order, bool times_set) {
    const auto test = std::make_shared<ShapeTest>(things, order);
    const auto shapes = static_cast<double>(test->shapes.size()),
               rays = static_cast<double>(test->rays.size());
    const auto check = [test] {
        test->cast();
        test->compare(test->clear, 0);
    };
    Trial trial{on_each_backend(
        {"", [=] { times_set ? test->set() : test->cast(); }, times_set ? shapes : rays, check})};
#ifdef SIGHTLANE_BENCH_EMBREE
    const auto cast = [test] { test->peer.cast(test->rays, test->peer_clear.data()); };
    trial.contenders.push_back({.name = "Embree",
                                .run = [=] { times_set ? test->peer.set() : cast(); },
                                .units = times_set ? shapes : rays,
                                .check =
                                    [=] {
                                        cast();
                                        test->compare(test->peer_clear, edge_share);
                                    },
                                .prepare =
                                    [test] {
                                        test->peer = embree_shapes(test->world, test->rays);
                                        test->peer_clear.resize(test->rays.size());
                                    }});
#endif
    trial.facts = [=] {
        return times_set ? Facts{{"bytes/shape", static_cast<double>(test->bytes) / shapes}}
                         : Facts{{"%blocked", 100 - 100 * static_cast<double>(test->clear.count()) / rays}};
    };
    return trial;
}

Table shape_table() {
    Table table{"shapes", "Line of sight among shapes", "ns per ray", 1, 15, 0.25};
    const auto add = [&](const char* name, Things things, Rays order, Runs runs) {
        table.rows.push_back({name, 10'000, [=] { return shape_trial(things, order, false); }, runs});
    };
    add("capsules", Things::capsules, Rays::in_order, Runs::by_default);
    add("capsules:shuffled", Things::capsules, Rays::shuffled, Runs::on_request);
    add("capsules:lone_150", Things::capsules, Rays::lone_and_long, Runs::on_request);
    add("trees", Things::trees, Rays::in_order, Runs::on_request);
    add("smoke", Things::smoke, Rays::in_order, Runs::on_request);
    return table;
}

Table set_table() {
    return {"shape_sets",
            "Setting shapes",
            "ns per shape",
            1,
            15,
            0.25,
            {{"capsules", 10'000, [] { return shape_trial(Things::capsules, Rays::in_order, true); }},
             {"trees", 10'000, [] { return shape_trial(Things::trees, Rays::in_order, true); }}}};
}

const Registration shape_rays(shape_table);
const Registration shape_sets(set_table);

} // namespace
} // namespace bench
