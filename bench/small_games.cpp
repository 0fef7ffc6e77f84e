// Guards who look for a few players in a town of tiles, beside the loop that a game would write.
#include "peers/guard_loop.hpp"
#include "scenes.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

namespace bench {
namespace {

constexpr float sight_range = 20;

struct Walkers {
    Walkers(std::size_t count, const levels::OpenTiles& open, levels::Dice& dice) {
        while (position.size() < count) {
            const float radians = 6.2831853F * dice.fraction();
            position.push_back(open.random_point(dice));
            forward.push_back({std::cos(radians), std::sin(radians)});
        }
    }

    /// Three tiles a second, at 60 Hz. One that meets a wall or the edge turns round.
    void step(const levels::TileMap& map) {
        for (std::size_t i = 0; i < position.size(); ++i) {
            const sl::Vec2 ahead = forward[i],
                           next{position[i].x + 0.05F * ahead.x, position[i].y + 0.05F * ahead.y};
            if (std::min(next.x, next.y) > 0 && std::max(next.x, next.y) < static_cast<float>(map.width) &&
                !map.is_solid(static_cast<int>(next.x), static_cast<int>(next.y)))
                position.set(i, next);
            else
                forward.set(i, {-ahead.x, -ahead.y});
        }
    }

    sl::Vec2Buffer position, forward;
};

struct GameSize {
    std::size_t guards;
    std::size_t players;    ///< 0 if the guards look at each other.
    std::uint32_t side = 0; ///< Of the town. By default each guard has 39 tiles, as in the big frames.
    std::uint32_t nearest = 0;
    bool is_one_game = false; ///< For a tracker, which must not jump from one to the next.
};

/// Some frames of each of several games, made beforehand. There are as many as the second-level cache holds,
/// so that no branch predictor learns them.
struct Games {
    explicit Games(GameSize size) : nearest(size.nearest) {
        const auto side =
            size.side != 0 ? size.side
                           : static_cast<std::uint32_t>(6.27 * std::sqrt(static_cast<double>(size.guards)));
        map = levels::town(side, side);
        must(walls.set({.width = side, .height = side}, map.solid));
        const levels::OpenTiles open(map);
        levels::Dice dice(1);
        while (guards.size() * size.guards < 32'000) {
            Walkers these(size.guards, open, dice), those(size.players, open, dice);
            const std::size_t length = size.is_one_game     ? 32'000 / size.guards + 2
                                       : size.guards < 1000 ? 16
                                                            : 2;
            for (std::size_t frame = 0; frame < length; ++frame) {
                guards.push_back(these), players.push_back(those);
                these.step(map), those.step(map);
            }
        }
        for (std::size_t i = 0; i < guards.size(); ++i)
            frames.push_back({guards[i].position, guards[i].forward,
                              (size.players != 0 ? players : guards)[i].position, size.players == 0});
    }

    const GuardsAndPlayers& next(std::size_t& frame) const {
        return frames[frame = frame + 1 == frames.size() ? 0 : frame + 1];
    }

    void look(const GuardsAndPlayers& frame) {
        must(sight.update({.eye = frame.eye,
                           .forward = frame.forward,
                           .cone = cone,
                           .self = frame.players_are_guards ? sl::Self(sl::same_index) : sl::Self(),
                           .occluders = walls},
                          {.position = frame.player}, {.nearest = nearest}));
    }

    std::uint32_t nearest;
    sl::Cone cone = sl::Cone::from_fov_degrees(120, sight_range);
    levels::TileMap map;
    sl::TileOccluder walls;
    std::vector<Walkers> guards, players;
    std::vector<GuardsAndPlayers> frames;
    sl::Perception2 sight;
    double pairs_a_frame = 0;
};

#ifndef SIGHTLANE_BENCH_BASELINE
/// The loop rounds differently at the cone's edge and at a tile's corner.
void compare(Games& games, const GuardLoop& loop) {
    std::vector<std::uint64_t> seen(games.frames[0].eye.size());
    std::size_t differing = 0, pairs = 0;
    for (const GuardsAndPlayers& frame : games.frames) {
        loop(frame, seen.data());
        games.look(frame);
        pairs += games.sight.pair_count();
        for (std::size_t guard = 0; guard < seen.size(); ++guard) {
            for (const std::uint32_t player : games.sight.targets_of(guard))
                seen[guard] ^= std::uint64_t{1} << player;
            differing += seen[guard] != 0 ? 1U : 0U;
        }
    }
    if (pairs == 0 || differing > pairs / 200)
        fail(std::to_string(differing) + " guards see other players than the library finds");
    games.pairs_a_frame = static_cast<double>(pairs) / static_cast<double>(games.frames.size());
}
#endif

Trial game_trial(GameSize size) {
    const auto games = std::make_shared<Games>(size);
    Trial trial{on_each_backend(
        {"", [games, frame = std::size_t{0}]() mutable { games->look(games->next(frame)); }})};
#ifndef SIGHTLANE_BENCH_BASELINE
    if (size.nearest != 0)
        return trial;
    const GuardLoop loop = guard_loop(games->map, games->cone.min_cosine(), sight_range);
    trial.contenders.push_back({"plain_loop",
                                [games, loop, seen = std::vector<std::uint64_t>(size.guards),
                                 frame = std::size_t{0}]() mutable { loop(games->next(frame), seen.data()); },
                                1, [=] { compare(*games, loop); }});
    trial.facts = [games] { return Facts{{"pairs", games->pairs_a_frame}}; };
#endif
    return trial;
}

/// One game, played forwards and backwards in turn.
struct TrackedGame {
    explicit TrackedGame(std::size_t guards) : games({.guards = guards, .players = 1, .is_one_game = true}) {
        for (levels::Dice dice(2); ids.size() < guards;)
            ids.push_back(static_cast<std::uint64_t>(dice.fraction() * 0x1p24F) << 32 | ids.size());
    }

    void play() {
        const GuardsAndPlayers& frame = games.frames[playhead.advance()];
        seconds += 1.0 / 60;
        must(tracker.update(
            {.eye = frame.eye, .forward = frame.forward, .cone = games.cone, .occluders = games.walls},
            {.position = frame.player}, {seconds, ids, {&player_id, 1}}));
    }

    void check() {
        for (std::size_t frame = 0; frame < games.frames.size(); ++frame) {
            play();
            games.look(games.frames[playhead.frame()]);
            games.pairs_a_frame +=
                static_cast<double>(tracker.pair_count()) / static_cast<double>(games.frames.size());
            for (std::size_t guard = 0; guard < ids.size(); ++guard)
                if (!std::ranges::equal(tracker.targets_of(guard), games.sight.targets_of(guard)))
                    fail("the tracker sees other players than perception");
        }
    }

    Games games;
    Playhead playhead{games.frames.size()};
    std::vector<std::uint64_t> ids;
    std::uint64_t player_id = ~std::uint64_t{0};
    double seconds = 0;
    sl::Tracker2 tracker;
};

Trial tracker_trial(std::size_t guards) {
    const auto game = std::make_shared<TrackedGame>(guards);
    Trial trial{{{own_name(), [game] { game->play(); }, 1, [game] { game->check(); }}}};
#ifndef SIGHTLANE_BENCH_BASELINE
    const GuardLoop loop = guard_loop(game->games.map, game->games.cone.min_cosine(), sight_range);
    trial.contenders.push_back(
        {"plain_loop",
         [game, loop, playhead = game->playhead, seen = std::vector<std::uint64_t>(guards),
          meters = std::vector<float>(guards)]() mutable {
             loop(game->games.frames[playhead.advance()], seen.data());
             move_meters(seen, 1.0F / 60, 0.5F / 60, meters.data());
         },
         1,
         [=] {
             // One short game has too few pairs to tell a rare difference from a common one.
             Games several({guards, 1});
             compare(several, loop);
         }});
    trial.contenders.push_back({"perception", [game, playhead = game->playhead]() mutable {
                                    game->games.look(game->games.frames[playhead.advance()]);
                                }});
#endif
    trial.facts = [game] { return Facts{{"pairs", game->games.pairs_a_frame}}; };
    return trial;
}

Table small_games_table() {
    Table table{"small_games", "Guards against players, among tiles", "us per frame", 1e3, 21, 0.3};
    const auto add = [&](const std::string& name, GameSize size, Runs runs = Runs::on_request) {
        table.rows.push_back({name, size.guards, [=] { return game_trial(size); }, runs});
    };
    for (const std::size_t guards : {16U, 64U, 300U, 1'000U, 10'000U, 100'000U})
        add("one_player", {guards, 1}, guards == 64 || guards == 1'000 ? Runs::by_default : Runs::on_request);
    add("four_players", {1'000, 4}, Runs::by_default);
    add("each_other", {16, 0});
    for (const std::size_t guards : {16U, 64U, 300U, 1'000U, 10'000U, 100'000U})
        table.rows.push_back({"tracker", guards, [=] { return tracker_trial(guards); },
                              guards == 64 || guards == 1'000 ? Runs::by_default : Runs::on_request});
    // Round the counts at which the search changes its method, and in a town so small that all are in range.
    for (const std::size_t players : {2U, 4U, 8U, 16U, 17U, 32U}) {
        const std::string name = std::to_string(players) + "_players";
        for (const std::size_t guards : {1U, 4U, 64U, 1'000U})
            add("close:" + name, {guards, players, 24});
        add("spread:" + name, {1'000, players});
        add("close:nearest:" + name, {1'000, players, 24, 1});
    }
    return table;
}

const Registration small_games(small_games_table);

} // namespace
} // namespace bench
