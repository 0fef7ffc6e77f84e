// A C program written against 0.1.0. It is built with today's header, and again with that release's.
#ifdef FROZEN_HEADER
#include "sightlane_0_1.h"
#else
#include <sightlane/sightlane.h>
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void check(bool holds, int line) {
    if (!holds)
        printf("game.c:%d failed\n", line);
    failures += !holds;
}

#define CHECK(...) check((__VA_ARGS__), __LINE__)
#define OK(...) CHECK((__VA_ARGS__) == SL_STATUS_OK)

// Three agents on the x axis, who all look along it.
static const float xs[] = {0, 3, 8}, zeros[] = {0, 0, 0};
static const uint64_t ids[] = {10, 20, 30};

static void kernels(void) {
    float x[3], y[3], z[3], out[3];
    uint64_t word = 0, arrived = 0;
    const SlVec2In position = sl_vec2_many(xs, zeros, 3), ahead = sl_vec2_one(1, 0),
                   origin = sl_vec2_one(0, 0);
    const SlVec2Span moved = {x, y, 3};
    const SlMaskSpan mask = {.words = &word, .size = 3};

    OK(sl_distance2(position, sl_vec2_one(0, 4), (SlFloatSpan){out, 3}));
    CHECK(out[0] == 4 && out[1] == 5);
    OK(sl_cross3(sl_vec3_many(xs, zeros, zeros, 3), sl_vec3_one(0, 1, 0), (SlVec3Span){x, y, z, 3}));
    CHECK(z[2] == 8);
    OK(sl_forward_from_quaternion3(sl_quat_one(0, 1, 0, 0), sl_vec3_one(0, 0, 1), (SlVec3Span){x, y, z, 3}));
    CHECK(z[0] == -1);
    OK(sl_compare(sl_float_many(xs, 3), SL_COMPARISON_GREATER_EQUAL, sl_float_one(3), mask));
    CHECK(word == 6 && sl_mask_view_count(sl_mask_view(mask)) == 2);

    OK(sl_add2(position, origin, moved));
    const SlMoveOptions move = {sizeof move, {&word, 3}, {&arrived, 3}};
    OK(sl_move_towards2(sl_vec2_in(moved), sl_vec2_one(4, 0), sl_float_one(2), moved, &move));
    CHECK(x[0] == 0 && x[1] == 4 && x[2] == 6 && arrived == 2);

    const SlViewOptions2 view = {.struct_size = sizeof view, .target_radius = sl_float_one(4)};
    OK(sl_in_cone2(origin, ahead, sl_cone_one(sl_cone_from_fov_degrees(90, 5)), position, mask, &view));
    CHECK(word == 7);
    const SlSphereTrigger2 sphere = {sizeof sphere, origin, ahead, sl_float_one(4)};
    OK(sl_in_sphere_trigger2(position, ahead, &sphere, mask));
    CHECK(word == 3);
    SlGate2 gate;
    OK(sl_gate2_defaults(&gate, sizeof gate));
    gate.center = sl_vec2_one(5, 0);
    gate.forward = ahead;
    OK(sl_crossed_gate2(origin, position, &gate, mask));
    CHECK(word == 4);

    uint32_t choice = 0;
    const SlPromptOptions prompt = {sizeof prompt, SL_PREFER_NEAREST, SL_NO_INDEX, 0};
    OK(sl_pick_prompt2(origin, ahead, sl_float_one(SL_UNLIMITED), position, &choice, &prompt));
    CHECK(choice == 1);
    const double world[] = {101, 202};
    OK(sl_load_relative2((SlStridedView){world, sizeof world, 1}, (SlOrigin2){100, 200},
                         (SlVec2Span){x, y, 1}));
    CHECK(x[0] == 1 && y[0] == 2);
    CHECK(sl_length2(position, (SlFloatSpan){out, 2}) == SL_STATUS_SIZE_MISMATCH);
}

static void run_in_order(void* context, uint32_t task_count, SlTask task, void* data) {
    (void)context;
    for (uint32_t i = 0; i < task_count; ++i)
        task(data, i);
}

static void perception(void) {
    const SlVec2In position = sl_vec2_many(xs, zeros, 3);
    const SlObservers2 observers = {sizeof observers,         position,
                                    sl_vec2_one(1, 0),        sl_cone_one(sl_cone_from_cosine(0, 20)),
                                    {sl_uint32_one(0), true}, sl_uint32_one(SL_ALL_LAYERS)};
    const SlTargets2 targets = {.struct_size = sizeof targets,
                                .position = position,
                                .layers = sl_uint32_one(1),
                                .radius = sl_float_one(0)};
    const SlQuery query = {sizeof query, 1, 100, {run_in_order, NULL, 2}};
    SlPerception2* sight = NULL;
    SlUint32View seers = {NULL, 0};
    OK(sl_perception2_create(NULL, &sight));
    OK(sl_perception2_update(sight, &observers, &targets, NULL));
    OK(sl_perception2_observers_of(sight, 2, &seers));
    CHECK(sl_perception2_pair_count(sight) == 3 && seers.size == 2 && seers.data[1] == 1);
    OK(sl_perception2_update(sight, &observers, &targets, &query));
    CHECK(sl_perception2_targets_of(sight, 0).size == 1 && sl_perception2_targets_of(sight, 0).data[0] == 1);

    // What follows the struct is neither written nor taken for a member.
    struct {
        SlQuery query;
        unsigned char next[64];
    } fenced;
    memset(&fenced, 0xff, sizeof fenced);
    OK(sl_query_defaults(&fenced.query, sizeof fenced.query));
    fenced.query.max_pairs = 2;
    CHECK(sl_perception2_update(sight, &observers, &targets, &fenced.query) == SL_STATUS_TOO_MANY_PAIRS);
    CHECK(fenced.next[0] == 0xff);
    sl_perception2_destroy(sight);
}

static void tracking(void) {
    SlObservers3 observers;
    SlTargets3 targets;
    OK(sl_observers3_defaults(&observers, sizeof observers));
    OK(sl_targets3_defaults(&targets, sizeof targets));
    observers.eye = targets.position = sl_vec3_many(xs, zeros, zeros, 3);
    observers.forward = sl_vec3_one(1, 0, 0);
    observers.cone = sl_cone_one(sl_cone_from_fov_radians(1, 4));
    observers.self.is_same_index = true;
    SlTrackingFrame frame = {sizeof frame,   1.0, {ids, 3}, {ids, 3}, {.view = {.size = SL_ABSENT}},
                             sl_float_one(1)};
    const SlQuery query = {.struct_size = sizeof query, .max_pairs = 100};
    const SlTrackingOptions options = {sizeof options, true, 5, 10, 100, 0.5F, 1, &query};

    SlTracker3 *tracker = NULL, *saved = NULL;
    OK(sl_tracker3_create(NULL, &tracker));
    OK(sl_tracker3_create(&(SlAllocator){NULL, NULL, NULL}, &saved));
    OK(sl_tracker3_update(tracker, &observers, &targets, &frame, &options));
    const SlRays3 rays = sl_tracker3_rays(tracker);
    CHECK(rays.observer.size == 1 && rays.target.data[0] == 20 && rays.to.x[0] == 3);
    const uint64_t clear = 1;
    OK(sl_tracker3_answer(tracker, rays.ticket, (SlMaskView){&clear, 1}));
    for (int step = 0; step < 2; ++step) {
        frame.seconds += 1;
        OK(sl_tracker3_update(tracker, &observers, &targets, &frame, &options));
        const SlSightEventView events =
            step == 0 ? sl_tracker3_gained(tracker) : sl_tracker3_alerted(tracker);
        CHECK(events.size == 1 && events.data[0].observer == 10 && events.data[0].target_index == 1);
    }

    SlContact3 contacts[2];
    OK(sl_tracker3_copy_from(saved, tracker));
    CHECK(sl_tracker3_contacts_of(saved, 10, contacts, 2) == 1 && !sl_tracker3_contact(saved, 20, 10, NULL));
    CHECK(contacts[0].seen && contacts[0].alert && contacts[0].last_seen_position.x == 3 &&
          contacts[0].last_seen_seconds == 3);
    sl_tracker3_destroy(tracker);
    sl_tracker3_destroy(saved);
}

int main(void) {
    OK(sl_set_backend(SL_BACKEND_SCALAR));
    CHECK(strcmp(sl_backend_to_string(sl_active_backend()), "scalar") == 0);
    kernels();
    perception();
    tracking();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
