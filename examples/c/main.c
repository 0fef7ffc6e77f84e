// Sightlane from C99: a player runs past four guards, who chase while they can see.
#include <sightlane/sightlane.h>

#include <stdio.h>
#include <stdlib.h>

enum { guard_count = 4, frame_count = 40 };

static float x[guard_count] = {0, 10, 20, 30};
static float y[guard_count] = {0, 0, 0, 0};
static float forward_x[guard_count], forward_y[guard_count];
static const float heading_degrees[guard_count] = {90, 180, 270, 135};
static const uint64_t guard_ids[guard_count] = {101, 102, 103, 104};
static const uint64_t player_id = 1;

static void check(SlStatus status) {
    if (status != SL_STATUS_OK) {
        const SlFailure why = sl_last_failure();
        fprintf(stderr, "%s\n", why.cause);
        if (why.index != SL_NO_INDEX)
            fprintf(stderr, "The element at fault is %lu\n", (unsigned long)why.index);
        exit(EXIT_FAILURE);
    }
}

/// Kernels: the guards who see the player step towards it.
static void chase(SlVec2Span position, const SlObservers2* guards, SlVec2In player) {
    uint64_t words[SL_MASK_WORDS(guard_count)];
    const SlMaskSpan sees_player = {words, guard_count};
    check(sl_in_cone2(guards->eye, guards->forward, guards->cone, player, sees_player, NULL));

    SlMoveOptions options;
    check(sl_move_options_defaults(&options, sizeof options));
    options.where = sl_mask_view(sees_player);
    check(sl_move_towards2(guards->eye, player, sl_float_one(0.2f), position, &options));
}

/// Tracking: events, in place of a list of pairs. Returns how many there were.
static size_t report_events(SlTracker2* tracker, const SlObservers2* guards, SlVec2In player,
                            double seconds) {
    SlTargets2 targets;
    check(sl_targets2_defaults(&targets, sizeof targets));
    targets.position = player;

    SlTrackingFrame frame;
    check(sl_tracking_frame_defaults(&frame, sizeof frame));
    frame.seconds = seconds;
    frame.observer_ids = (SlUint64View){guard_ids, guard_count};
    frame.target_ids = (SlUint64View){&player_id, 1};
    check(sl_tracker2_update(tracker, guards, &targets, &frame, NULL));

    const SlSightEventView gained = sl_tracker2_gained(tracker);
    for (size_t i = 0; i < gained.size; ++i)
        printf("%5.2f s  guard %u spots the player\n", seconds, (unsigned)gained.data[i].observer);

    const SlSightEventView lost = sl_tracker2_lost(tracker);
    for (size_t i = 0; i < lost.size; ++i) {
        SlContact2 contact;
        if (sl_tracker2_contact(tracker, lost.data[i].observer, player_id, &contact))
            printf("%5.2f s  guard %u loses the player, last seen at (%g, %g)\n", seconds,
                   (unsigned)lost.data[i].observer, contact.last_seen_position.x,
                   contact.last_seen_position.y);
    }
    return gained.size + lost.size;
}

/// Perception: every guard against every other, past a wall at x = 15.
static void report_who_sees_whom(SlObservers2 guards) {
    const uint8_t solid[] = {0, 1, 0};
    const SlGroundGrid grid = {.width = 3, .height = 1, .cell_size = 2, .origin = {12, -1}};
    SlTileOccluder* tiles;
    check(sl_tile_occluder_create(NULL, &tiles));
    check(sl_tile_occluder_set(tiles, grid, (SlUint8View){solid, 3}));
    const SlOccluder2 walls[] = {sl_tile_occluder_as_occluder2(tiles)};
    guards.occluders = (SlOccluders2){walls, 1};

    guards.self.is_same_index = true;
    SlTargets2 targets;
    check(sl_targets2_defaults(&targets, sizeof targets));
    targets.position = guards.eye;

    SlQuery query;
    check(sl_query_defaults(&query, sizeof query));
    query.nearest = 1;

    SlPerception2* sight;
    check(sl_perception2_create(NULL, &sight));
    check(sl_perception2_update(sight, &guards, &targets, &query));
    for (size_t guard = 0; guard < guard_count; ++guard) {
        const SlUint32View seen = sl_perception2_targets_of(sight, guard);
        for (size_t i = 0; i < seen.size; ++i)
            printf("Guard %u sees guard %u\n", (unsigned)guard_ids[guard], (unsigned)guard_ids[seen.data[i]]);
    }
    sl_perception2_destroy(sight);
    sl_tile_occluder_destroy(tiles);
}

int main(void) {
    printf("Sightlane %s on %s\n", sl_version_string(), sl_backend_to_string(sl_active_backend()));

    const SlVec2Span position = {x, y, guard_count};
    const SlVec2Span forward = {forward_x, forward_y, guard_count};
    check(sl_direction_from_degrees2(sl_float_many(heading_degrees, guard_count), forward));

    SlObservers2 guards;
    check(sl_observers2_defaults(&guards, sizeof guards));
    guards.eye = sl_vec2_in(position);
    guards.forward = sl_vec2_in(forward);
    guards.cone = sl_cone_one(sl_cone_from_fov_degrees(100, 12));
    report_who_sees_whom(guards);

    SlTracker2* tracker;
    check(sl_tracker2_create(NULL, &tracker));
    size_t events = 0;
    for (int frame = 0; frame < frame_count; ++frame) {
        const SlVec2In player = sl_vec2_one((float)frame - 8, 5);
        events += report_events(tracker, &guards, player, 0.25 * frame);
        chase(position, &guards, player);
    }
    sl_tracker2_destroy(tracker);
    return events != 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
