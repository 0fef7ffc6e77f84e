// What a tracker costs at its worst: its slowest frame, the contacts of an observer that sees everyone, teams
// that are one observer each, and a crowd on one point.
#include "harness/byte_counter.hpp"
#include "scenes.hpp"

#include <sightlane/tracking.hpp>

#include <algorithm>
#include <chrono>
#include <memory>
#include <numeric>

namespace bench {
namespace {

std::vector<std::uint64_t> ids_up_to(std::size_t n) {
    std::vector<std::uint64_t> ids(n);
    std::iota(ids.begin(), ids.end(), std::uint64_t{1});
    return ids;
}

/// The uniform scene at 60 frames a second, with default options.
struct Game {
    explicit Game(std::size_t n) : scene(uniform_scene(n)), gait(n, 1.0F / 60), ids(ids_up_to(n)) {}

    void step() {
        gait.step(scene);
        seconds += 1.0 / 60;
        must(tracker.update(scene.observers(), scene.targets(), {seconds, ids, ids}));
    }

    Scene scene;
    Gait gait;
    std::vector<std::uint64_t> ids;
    double seconds = 0;
    std::size_t bytes_held = 0;
    sl::Tracker3 tracker{counting_into(bytes_held)};
};

/// A frame's time is its least in three equal games, which leaves out the machine's own stalls.
Facts play_until_memories_expire(std::size_t n) {
    std::vector<double> times(700, 1e30);
    std::size_t bytes_held = 0;
    for (int replay = 0; replay < 3; ++replay) {
        Game game(n);
        game.step();
        for (double& time : times) {
            const auto start = std::chrono::steady_clock::now();
            game.step();
            time = std::min(time,
                            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
        bytes_held = game.bytes_held;
    }
    std::sort(times.begin(), times.end());
    return {{"worst/median", times.back() / times[times.size() / 2]},
            {"MB", static_cast<double>(bytes_held) / 1e6}};
}

Trial long_game(std::size_t n) {
    const auto game = std::make_shared<Game>(n);
    const auto check = [game] {
        if (game->tracker.pair_count() == 0)
            fail("nobody sees anybody");
    };
    return {{{own_name(), [game] { game->step(); }, 1, check}},
            [n] { return play_until_memories_expire(n); }};
}

/// Its own time is that of the update which gains every target.
Trial one_observer(std::size_t n) {
    const auto game = std::make_shared<Game>(n);
    const auto gain_all = [game] {
        static constexpr std::uint64_t observer[] = {0};
        game->tracker = sl::Tracker3();
        must(game->tracker.update({.eye = sl::Vec3{0, 0, 0},
                                   .forward = sl::Vec3{1, 0, 0},
                                   .cone = sl::Cone::from_fov_degrees(360, sl::unlimited)},
                                  game->scene.targets(), {0, observer, game->ids}));
        if (game->tracker.gained().size() != game->ids.size())
            fail("the observer does not see everyone");
    };
    const auto ask_for_each = [game] {
        for (const sl::SightEvent& event : game->tracker.gained())
            if (!game->tracker.contact(event.observer, event.target))
                fail("a gained target is no contact");
    };
    return {{{own_name(), gain_all}, {.name = "contact", .run = ask_for_each, .prepare = gain_all}}};
}

/// Every unit is a cone of one of two teams, and a target of its own.
Contender two_teams(const std::string& name, std::size_t n) {
    const auto game = std::make_shared<Game>(n);
    const auto teams = std::make_shared<std::vector<std::uint64_t>>(n);
    for (std::size_t i = 0; i < n; ++i) {
        (*teams)[i] = n + 1 + i % 2;
        game->scene.layers.push_back(1U << i % 2);
        game->scene.sees_layers.push_back(2U >> i % 2);
    }
    const auto step = [game, teams] {
        game->gait.step(game->scene);
        game->seconds += 1.0 / 60;
        must(game->tracker.update(
            game->scene.observers(), game->scene.targets(),
            {.seconds = game->seconds, .observer_ids = *teams, .target_ids = game->ids, .grouped = true}));
    };
    const auto check = [game] {
        sl::Perception3 sight;
        must(sight.update(game->scene.observers(), game->scene.targets()));
        if (sight.pair_count() == 0 || sight.pair_count() != game->tracker.pair_count())
            fail("the teams have another count of pairs in view than perception");
    };
    return {name, step, 1, check};
}

#ifndef SIGHTLANE_BENCH_BASELINE
/// Its time is that of the refusal.
Trial one_point(std::size_t n) {
    const auto game = std::make_shared<Game>(n);
    game->scene.position = sl::Vec3Buffer(n);
    const auto be_refused = [game] {
        if (game->tracker.update(game->scene.observers(), game->scene.targets(), {0, game->ids, game->ids}) !=
            sl::Status::too_many_pairs)
            fail("a crowd on one point is not refused");
    };
    return {{{own_name(), be_refused}}, [game] {
                return Facts{{"MB", static_cast<double>(game->bytes_held) / 1e6}};
            }};
}
#endif

Table limits_table() {
    Table table{"tracking_limits", "Tracking at its worst", "ms per frame", 1e6, 21, 0.4};
    table.rows.push_back({"long_game", 10'000, [] { return long_game(10'000); }});
    table.rows.push_back({"one_observer", 50'000, [] { return one_observer(50'000); }});
    table.rows.push_back({"two_teams", 10'000, [] {
                              return Trial{{two_teams(own_name(), 10'000), two_teams("tenth_size", 1'000)}};
                          }});
#ifndef SIGHTLANE_BENCH_BASELINE
    table.rows.push_back({"one_point", 10'000, [] { return one_point(10'000); }});
#endif
    return table;
}

const Registration registration(limits_table);

} // namespace
} // namespace bench
