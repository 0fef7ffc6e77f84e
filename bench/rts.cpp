// The RTS example's whole frame beside the same frame in plain loops. Each side plays a battle of its own
// from the same start, a frame for each call, so the units walk, fight and die.
#include "harness/rows.hpp"
#include "peers/plain_frame.hpp"
#include "rts/frame.hpp"

#include <memory>

namespace bench {
namespace {

rts::World first_world(std::size_t units) { return {levels::town(400, 250), units, units * 4 / 5}; }

struct RtsGame {
    explicit RtsGame(std::size_t units) : world(first_world(units)) {}

    rts::World world;
    rts::Frame frame{world};
    rts::Stopwatch watch;
};

/// Small differences grow from frame to frame, so the plain loops start each frame from the library's world.
void check_plain_frames(std::size_t units) {
    RtsGame game(units);
    const auto plain = rts::make_plain_frame(game.world.map);
    for (int frame = 0; frame < 30; ++frame) {
        plain->load(game.world);
        plain->run();
        game.frame.run(game.watch);
        const rts::Differences differences = plain->compare(game.world);
        if (differences.units >= 0.0025 || differences.things >= 0.005 || differences.tiles >= 0.1)
            fail("the plain loops play another frame");
    }
}

Trial rts_trial(std::size_t units) {
    const auto game = std::make_shared<RtsGame>(units);
    const std::shared_ptr<rts::PlainFrame> plain = rts::make_plain_frame(game->world.map);
    plain->load(game->world);
    return {{{own_name(), [game] { game->frame.run(game->watch); }},
             {"plain_loop", [plain] { plain->run(); }, 1, [units] { check_plain_frames(units); }}}};
}

Table rts_table() {
    // Time enough for every repetition of both, so that their battles reach the same frame.
    Table table{"rts", "The RTS example's whole frame", "ms per frame", 1e6, 45, 5};
    table.rows.push_back({"battle", 10'000, [] { return rts_trial(10'000); }});
    return table;
}

const Registration registration(rts_table);

} // namespace
} // namespace bench
