// What page/simulation.js calls. A returned text lasts until the next call.
#include "game.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#ifdef __EMSCRIPTEN__
#include <emscripten/em_macros.h>
#else
#define EMSCRIPTEN_KEEPALIVE
#endif

namespace playground {
namespace {

std::optional<Game> the_game;
std::string file_bytes;

const char* reply(std::string text) {
    static std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

const char* enumerator_name(sl::SightReason reason) {
    switch (reason) {
    case sl::SightReason::seen: return "seen";
    case sl::SightReason::itself: return "itself";
    case sl::SightReason::out_of_range: return "out_of_range";
    case sl::SightReason::outside_angle: return "outside_angle";
    case sl::SightReason::blocked: return "blocked";
    default: return "unseen"; // The game uses no layers, masks or `nearest`.
    }
}

} // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void play_town(std::uint32_t guards) { the_game.emplace(Level::town(800), guards); }

/// Room for the page to put a file's bytes in.
EMSCRIPTEN_KEEPALIVE char* play_file_buffer(std::size_t size) {
    file_bytes.resize(size);
    return file_bytes.data();
}

/// Loads the map in the file buffer, with fewer guards if it is small. Returns "", or why the old map stays.
EMSCRIPTEN_KEEPALIVE const char* play_load_map(std::uint32_t most_guards) try {
    constexpr std::uint32_t tiles_per_guard = 20;
    Level level = Level::from_file(std::exchange(file_bytes, {}));
    const std::uint32_t guards = std::min(most_guards, level.open_tiles() / tiles_per_guard);
    the_game = Game(std::move(level), guards);
    return "";
} catch (const std::exception& error) {
    return reply(error.what());
}

EMSCRIPTEN_KEEPALIVE void play_tune(float fov, float range, float near_radius, float fill, bool walking) {
    the_game->tuning = {fov, range, near_radius, fill, walking};
}

EMSCRIPTEN_KEEPALIVE void play_use_simd(bool simd) {
    check(sl::set_backend(simd ? sl::available_backends().back() : sl::Backend::scalar));
}

EMSCRIPTEN_KEEPALIVE void play_set_guards(std::uint32_t guards) { the_game->set_guards(guards); }
EMSCRIPTEN_KEEPALIVE void play_place_player(float x, float y) { the_game->place_player({x, y}); }
EMSCRIPTEN_KEEPALIVE void play_push_player(float x, float y) { the_game->push_player({x, y}); }
EMSCRIPTEN_KEEPALIVE void play_set_tile(int x, int y, Tile tile) { the_game->level.set(x, y, tile); }
EMSCRIPTEN_KEEPALIVE void play_swing_door(int x, int y) { the_game->level.swing_door(x, y); }
EMSCRIPTEN_KEEPALIVE void play_step(float seconds) { the_game->step(seconds); }
EMSCRIPTEN_KEEPALIVE const char* play_report(bool with_fog) { return reply(the_game->report(with_fog)); }
EMSCRIPTEN_KEEPALIVE const char* play_fixed_scene_hash() { return reply(fixed_scene_hash()); }

EMSCRIPTEN_KEEPALIVE void play_select(std::uint32_t guard) {
    if (guard < the_game->crowd.player())
        the_game->crowd.selected = guard;
}

EMSCRIPTEN_KEEPALIVE const char* play_race(float seconds) {
    const bool on_scalar = sl::active_backend() == sl::Backend::scalar;
    return reply(the_game->race(seconds, on_scalar ? sl::available_backends().back() : sl::Backend::scalar));
}

/// Why the selected guard does or does not see an agent: the reason's name, and its words.
EMSCRIPTEN_KEEPALIVE const char* play_explain(std::uint32_t target) {
    const sl::SightReason reason = the_game->crowd.explain(the_game->level, the_game->tuning, target);
    const std::string name = enumerator_name(reason);
    return reply(reason == sl::SightReason::seen ? name : name + ": " + sl::to_string(reason));
}

} // extern "C"

} // namespace playground
