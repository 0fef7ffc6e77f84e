// The demo in 3D: guards stand on the floors of a triangle mesh, and each looks at every other.
// Then two teams fight in one part of it, among things that move: start with skirmish.cpp.
#include "file_flags.hpp"
#include "level_files.hpp"
#include "plan.hpp"
#include "race.hpp"
#include "referee.hpp"
#include "skirmish_picture.hpp"
#include "text.hpp"

#include <CLI/CLI.hpp>
#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <iostream>
#include <map>

namespace {

constexpr float eye_height = 1.7F;
constexpr int frames = 10, skirmish_frames = 30;
constexpr sl::Vec3 doorway{64, 0, 51}; // One of the generated building's.

Guards guards_on(const levels::Floors& floors) {
    const double guards_to_suit = std::clamp(floors.area() / 25, 10.0, 100'000.0);
    levels::Dice dice(1);
    Guards guards;
    while (static_cast<double>(guards.eye.size()) < guards_to_suit) {
        guards.eye.push_back(floors.random_point(dice, eye_height));
        guards.forward.push_back({dice.fraction() - 0.5F, 0, dice.fraction() - 0.5F});
    }
    return guards;
}

void look(const Guards& guards, const sl::Occluders3& walls, sl::Perception3& sight) {
    const sl::Cone cone = sl::Cone::from_fov_degrees(fov_degrees, range);
    check(sight.update({.eye = guards.eye,
                        .forward = guards.forward,
                        .cone = cone,
                        .self = sl::same_index,
                        .occluders = walls},
                       {.position = guards.eye}));
}

/// A wrong up axis or unit shows here. A level with no floor gets its size before its error.
void print_size(const levels::Mesh& mesh) {
    const auto length = [](std::span<const float> axis) {
        return demo::brief(std::ranges::max(axis) - std::ranges::min(axis));
    };
    std::cout << "The level is " << length(mesh.vertices.x()) << " by " << length(mesh.vertices.z())
              << " m, and " << length(mesh.vertices.y())
              << " m high. If that is wrong, pass --z-up or --units." << std::endl;
}

void keep_watch(const levels::Mesh& mesh, const sl::MeshOccluder& walls, const std::string& svg_path) {
    const levels::Floors floors(mesh);
    Guards guards = guards_on(floors);
    std::cout << demo::counted(guards.eye.size(), "guard") << " on " << demo::brief(floors.area())
              << " square metres of floor, among " << demo::counted(mesh.triangle_count(), "triangle")
              << ", each turning on the spot and looking at every other." << std::endl;

    sl::Perception3 in_cones, in_plain_sight;
    demo::Race race({"without walls", "with walls"});
    sl::Vec3Buffer backward(guards.eye.size());
    for (int frame = 1; frame <= frames; ++frame) {
        check(sl::scale(guards.forward, -1.0F, backward));
        check(sl::rotate_towards(guards.forward, backward, 0.1F, guards.forward));
        race.run_frame(frame, [&](demo::Runner& runner) {
            runner.time(0, [&] { look(guards, {}, in_cones); });
            runner.time(1, [&] { look(guards, walls, in_plain_sight); });
            runner.digest.add(in_cones);
            runner.digest.add(in_plain_sight);
        });
    }
    race.print(std::cout);
    std::cout << "The walls and floors hide "
              << demo::grouped(in_cones.pair_count() - in_plain_sight.pair_count()) << " of the last frame's "
              << demo::counted(in_cones.pair_count(), "sighting") << ".\n";
    draw_plan(mesh, guards, in_cones, in_plain_sight).save(svg_path);
    std::cout << "Wrote " << svg_path << ".\n";
}

Referee fight(const levels::Mesh& mesh, const sl::MeshOccluder& walls, const Arena& arena,
              const std::string& svg_path) {
    Skirmish game(walls, arena);
    Referee referee(mesh);
    SkirmishPicture picture(mesh, arena);
    for (int frame = 0; frame < skirmish_frames; ++frame) {
        game.play(static_cast<float>(frame) / (skirmish_frames - 1));
        referee.watch(game);
        if (frame == 0)
            picture.add_panel(game, "First frame: the door is shut");
    }
    picture.add_panel(game, "Last frame: the door is open, and the smoke has spread");
    referee.print(game, std::cout);
    picture.save(svg_path);
    std::cout << "Wrote " << svg_path << ".\n";
    return referee;
}

} // namespace

int main(int argc, char** argv) try {
    std::string level_path, svg_path = "mesh.svg", skirmish_path = "skirmish.svg";
    CLI::App app(
        "Finds who sees whom in a triangle mesh on each back end, and times it with and without the walls. "
        "Then plays a skirmish there, among things that move.",
        "./dev example mesh");
    CLI::Option* level =
        app.add_option("level", level_path, "an .obj, .gltf or .glb (default: a generated building)")
            ->type_name("FILE");
    bool z_up = false;
    app.add_flag("--z-up", z_up, "the level's z is up, and not its y")->needs(level);
    const std::map<std::string, float> metres_in{
        {"m", 1.0F}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}};
    std::string units = "m";
    app.add_option("--units", units, "the level's unit of length (default: m)")
        ->check(CLI::IsMember(metres_in))
        ->needs(level);
    app.footer("A guard stands on every 25 square metres of floor, and there are from 10 to 100,000 in all.\n"
               "A floor is a triangle that faces up and slopes by 45 degrees or less.");
    app.add_option("--svg", svg_path, "where to draw one storey (default: mesh.svg)")
        ->type_name("FILE")
        ->check(demo::check_path);
    app.add_option("--skirmish-svg", skirmish_path, "where to draw the skirmish (default: skirmish.svg)")
        ->type_name("FILE")
        ->check(demo::check_path);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    demo::check_output("--svg", svg_path, {{"level's", level_path}});
    demo::check_output("--skirmish-svg", skirmish_path, {{"level's", level_path}, {"--svg", svg_path}});
    if (svg_path.ends_with(".bin") || skirmish_path.ends_with(".bin"))
        throw demo::UsageError("a .bin may be part of a glTF level, so give the picture another name");

    const bool own_level = level_path.empty();
    const levels::Mesh mesh =
        own_level ? levels::building(40, 3) : levels::read_mesh(level_path, z_up, metres_in.at(units));
    if (!own_level)
        print_size(mesh);
    sl::MeshOccluder walls;
    check(walls.set(mesh.vertices, mesh.indices));
    keep_watch(mesh, walls, svg_path);

    const Arena arena = arena_round(own_level ? doorway : most_open_place(mesh, walls), walls);
    const Referee referee = fight(mesh, walls, arena, skirmish_path);
    if (own_level) // Another level may have no room for some of the things.
        referee.require_that_everything_played_a_part();
    return 0;
} catch (const std::exception& error) {
    std::cerr << "mesh: " << error.what() << '\n';
    return 1;
}
