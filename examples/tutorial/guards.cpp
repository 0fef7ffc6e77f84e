// The program that docs/tutorial.md writes, a step at a time.
#include <sightlane/sightlane.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace sl = sightlane;

static void check(sl::Status status) {
    if (status != sl::Status::ok) {
        std::puts(sl::last_failure().cause);
        std::exit(1);
    }
}

int main() {
    const float x[] = {0.5F, 6.5F}, y[] = {3.5F, 0.5F};
    sl::Observers2 guards{.eye = sl::Vec2View(x, y, 2),
                          .forward = {1, 0},
                          .cone = sl::Cone::from_fov_degrees(120, /*range=*/10)};
    sl::Vec2 player{4.5F, 3.5F};

    sl::Perception2 sight;
    check(sight.update(guards, {.position = player}));
    for (unsigned guard = 0; guard < 2; ++guard)
        std::printf("guard %u sees %s\n", guard, sight.targets_of(guard).empty() ? "nobody" : "the player");

    // clang-format off
    const std::uint8_t solid[] = {0, 0, 0, 0,
                                  0, 0, 0, 0,
                                  0, 0, 0, 1,
                                  0, 0, 0, 1};
    sl::TileOccluder walls;
    check(walls.set({.width = 4, .height = 4, .cell_size = 1}, solid));
    guards.occluders = walls;

    check(sight.update(guards, {.position = player}));
    sl::Explanation why;
    check(sl::explain(guards, {.position = player}, /*observer=*/0, /*target=*/0, why));
    std::printf("guard 0 sees %zu targets: %s\n", sight.targets_of(0).size(), sl::to_string(why));
    // clang-format on

    const std::uint64_t guard_ids[] = {101, 102}, player_ids[] = {1};
    sl::Tracker2 tracker;
    sl::TrackingOptions options;
    double seconds = 0;
    const auto report = [&](std::span<const sl::SightEvent> events, const char* what) {
        for (const sl::SightEvent& event : events)
            std::printf("%.2f s: guard %u %s\n", seconds, event.observer_index, what);
    };
    const auto play_frame = [&] {
        seconds += 0.25;
        check(tracker.update(guards, {.position = player},
                             {.seconds = seconds, .observer_ids = guard_ids, .target_ids = player_ids},
                             options));
        report(tracker.lost(), "loses the player");
        report(tracker.gained(), "spots the player");
    };
    for (const float place : {2.5F, 1.5F, 0.5F, 1.5F, 2.5F}) {
        player.y = place;
        play_frame();
    }

    options.fill_per_second = 2;
    player = {2.5F, 2.5F};
    while (tracker.alerted().empty()) {
        play_frame();
        if (const auto contact = tracker.contact(guard_ids[0], player_ids[0]))
            std::printf("the meter is at %.2f\n", contact->awareness);
    }
    report(tracker.alerted(), "raises the alarm");

    const auto ask_guard_1 = [&] {
        if (const auto contact = tracker.contact(guard_ids[1], player_ids[0]))
            std::printf("guard 1 will search at (%g, %g)\n", contact->last_seen_position.x,
                        contact->last_seen_position.y);
        else
            std::puts("guard 1 suspects nothing");
    };
    ask_guard_1();
    player = {4.5F, 3.5F};
    const sl::Stimulus2 noises[] = {
        {.observer = guard_ids[1], .target = player_ids[0], .position = player, .amount = 0.5F}};
    check(tracker.stimulate(noises));
    play_frame();
    ask_guard_1();

    std::vector<std::byte> saved(tracker.saved_size());
    check(tracker.save(saved));
    const double saved_seconds = seconds;

    seconds += 60;
    play_frame();
    ask_guard_1();

    check(tracker.load(saved));
    seconds = saved_seconds;
    play_frame();
    ask_guard_1();
}
