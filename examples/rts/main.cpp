// Two armies in a walled town. frame.cpp is the model of a frame in batch calls.
#include "frame.hpp"
#include "level_files.hpp"
#include "picture.hpp"
#include "text_file.hpp"

#include <CLI/CLI.hpp>

#include <cinttypes>
#include <cstdio>
#include <optional>

namespace rts {
namespace {

constexpr std::size_t unit_count = 10'000, loot_count = 8000;
constexpr int frame_count = 100;
constexpr const char* picture_path = "rts.svg";

void print_times(const Stopwatch& watch) {
    constexpr const char* names[step_count] = {"look",          "target",        "count for morale",
                                               "keep apart",    "share vision",  "fight",
                                               "blast and die", "turn and move", "lift the fog"};
    std::puts("\nMedian ms a frame");
    double whole = 0;
    for (std::size_t step = 0; step < step_count; ++step) {
        const double milliseconds = watch.milliseconds(static_cast<Step>(step));
        std::printf("  %-18s %6.2f\n", names[step], milliseconds);
        whole += milliseconds;
    }
    std::printf("  %-18s %6.2f\n", "WHOLE FRAME", whole);
}

void play(levels::TileMap map) {
    World world(std::move(map), unit_count, loot_count);
    Frame frame(world);
    std::printf("%zu units and %zu pieces of loot on %u by %u tiles: %d frames on one thread, with %s.\n",
                unit_count, loot_count, world.map.width, world.map.height, frame_count,
                sl::to_string(sl::active_backend()));

    Stopwatch watch;
    std::size_t pairs = 0;
    for (int i = 0; i < frame_count; ++i) {
        frame.run(watch);
        pairs += frame.pair_count();
    }
    print_times(watch);

    const auto left = [&](std::uint32_t layer) { return std::ranges::count(world.layers, layer); };
    std::printf("\nA frame has %zu pairs in plain sight.\n", pairs / frame_count);
    std::printf("%td blue units, %td red units and %td pieces of loot are left.\n", left(blue_layer),
                left(red_layer), left(loot_layer));
    std::printf("The game's hash is %016" PRIx64 ", on every CPU and thread count.\n", world.hash());
    draw(world).save(picture_path);
    std::printf("Wrote %s: the map as blue knows it.\n", picture_path);
}

} // namespace
} // namespace rts

int main(int argc, char** argv) try {
    CLI::App app("Plays a battle, prints where a frame's time goes, and draws the fog in rts.svg.",
                 "./dev example rts");
    std::optional<std::string> map_path;
    app.add_option("--map", map_path, "a Moving AI .map, in place of the generated town")->type_name("FILE");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    rts::play(map_path ? text_file::parse_file(*map_path, levels::parse_map) : levels::town(400, 250));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "rts: %s\n", error.what());
    return 1;
}
