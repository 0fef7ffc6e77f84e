// Two armies in a walled town. frame.cpp is the model of a frame in batch calls, and plain_frame.cpp is the
// same frame in plain loops. Both play every frame from the same state, and their answers are compared.
#include "frame.hpp"
#include "level_files.hpp"
#include "picture.hpp"
#include "plain_frame.hpp"
#include "text_file.hpp"

#include <cinttypes>
#include <cstdio>

namespace rts {
namespace {

constexpr std::size_t unit_count = 10'000, loot_count = 8000;
constexpr int frame_count = 100;
constexpr const char* picture_path = "rts.svg";

constexpr const char* usage = R"(Usage: ./dev example rts [--map FILE]

Plays a battle, prints where a frame's time goes, and draws the fog in rts.svg.
  --map FILE   a Moving AI .map, in place of the generated town
)";

void print_times(const Stopwatch& library, const Stopwatch& plain) {
    constexpr const char* names[step_count] = {"look",          "target",        "count for morale",
                                               "keep apart",    "share vision",  "fight",
                                               "blast and die", "turn and move", "lift the fog"};
    const auto print_row = [&](const char* name, Step first, Step last) {
        double ours = 0, theirs = 0;
        for (auto step = static_cast<int>(first); step <= static_cast<int>(last); ++step) {
            ours += library.milliseconds(static_cast<Step>(step));
            theirs += plain.milliseconds(static_cast<Step>(step));
        }
        std::printf("%-26s %9.2f %12.2f %7.1fx\n", name, ours, theirs, theirs / ours);
    };
    const auto name_of = [&](Step step) { return names[static_cast<std::size_t>(step)]; };
    std::printf("\n%-26s %9s %12s %8s\n", "Median ms a frame", "Sightlane", "plain loops", "ratio");
    print_row("see and decide", Step::look, Step::share_vision);
    // The plain loops do these in one pass.
    for (const Step step : {Step::look, Step::target, Step::morale, Step::keep_apart, Step::share_vision})
        std::printf("  %-24s %9.2f\n", name_of(step), library.milliseconds(step));
    for (const Step step : {Step::fight, Step::blast, Step::move})
        print_row(name_of(step), step, step);
    print_row("ALL BUT THE FOG", Step::look, Step::move);
    print_row(name_of(Step::fog), Step::fog, Step::fog);
    print_row("WHOLE FRAME", Step::look, Step::fog);
}

void play(levels::TileMap map) {
    World world(std::move(map), unit_count, loot_count);
    Frame frame(world);
    const auto plain = make_plain_frame(world.map);
    std::printf("%zu units and %zu pieces of loot on %u by %u tiles: %d frames on one thread, with %s.\n",
                unit_count, loot_count, world.map.width, world.map.height, frame_count,
                sl::to_string(sl::active_backend()));

    Stopwatch library_watch, plain_watch;
    Differences worst;
    std::size_t pairs = 0;
    for (int i = 0; i < frame_count; ++i) {
        plain->run(world, plain_watch);
        frame.run(library_watch);
        const Differences now = plain->compare(world);
        worst = {std::max(worst.units, now.units), std::max(worst.things, now.things),
                 std::max(worst.tiles, now.tiles)};
        pairs += frame.pair_count();
    }
    print_times(library_watch, plain_watch);

    const auto left = [&](std::uint32_t layer) { return std::ranges::count(world.layers, layer); };
    std::printf(
        "\nA frame has %zu pairs in plain sight. In the frame that agrees least, the plain loops differ on\n"
        "%.2f%% of the units' moves, %.2f%% of the health and spotting, and %.1f%% of the fog's tiles.\n",
        pairs / frame_count, 100 * worst.units, 100 * worst.things, 100 * worst.tiles);
    std::printf("%td blue units, %td red units and %td pieces of loot are left.\n", left(blue_layer),
                left(red_layer), left(loot_layer));
    std::printf("The game's hash is %016" PRIx64 ", on every CPU and thread count.\n", world.hash());
    draw(world).save(picture_path);
    std::printf("Wrote %s: the map as blue knows it.\n", picture_path);
}

} // namespace
} // namespace rts

int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty()) {
        rts::play(levels::town(400, 250));
    } else if (words.size() == 2 && words[0] == "--map") {
        rts::play(text_file::parse_file(words[1], levels::parse_map));
    } else {
        const bool asked = words.size() == 1 && words[0] == "--help";
        std::fputs(rts::usage, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "rts: %s\n", error.what());
    return 1;
}
