// Each refusal has its own cause in C: those of C++, those of the C layer, and inputs that were never set.
#include "twins.hpp"

#include "support/counting_allocator.hpp"
#include "support/executors.hpp"

#include <set>
#include <string>

namespace {

/// Three guards in a row, who see each other. Every call starts out valid.
struct CFailures : testing::Test {
    float x[3] = {0, 1, 2}, y[3] = {}, out[3] = {};
    std::uint64_t ids[3] = {7, 8, 9};
    std::uint64_t word = 0;
    SlObservers2 guards = defaults(sl_observers2_defaults);
    SlTargets2 targets = defaults(sl_targets2_defaults);
    SlQuery query = defaults(sl_query_defaults);
    SlTrackingFrame frame = defaults(sl_tracking_frame_defaults);
    SlTrackingOptions options = defaults(sl_tracking_options_defaults);
    const std::unique_ptr<SlPerception2, void (*)(SlPerception2*)> sight = CREATED(sl_perception2);
    const std::unique_ptr<SlTracker2, void (*)(SlTracker2*)> tracker = CREATED(sl_tracker2);
    std::set<std::string> causes;

    CFailures() {
        guards.eye = targets.position = sl_vec2_many(x, y, 3);
        guards.forward = sl_vec2_one(1, 0);
        guards.cone = sl_cone_one(sl_cone_from_fov_degrees(90, 5));
        frame.observer_ids = frame.target_ids = {ids, 3};
        options.query = &query;
    }

    [[nodiscard]] SlStatus perceive() const {
        return sl_perception2_update(sight.get(), &guards, &targets, &query);
    }
    [[nodiscard]] SlStatus track() const {
        return sl_tracker2_update(tracker.get(), &guards, &targets, &frame, &options);
    }

    /// The cause holds `telling`, and no other refusal of this test had it.
    void expect_failure(SlStatus status, SlStatus expected, const char* telling,
                        std::size_t index = SL_NO_INDEX) {
        const SlFailure failure = sl_last_failure();
        const std::string cause = failure.cause;
        SCOPED_TRACE(cause + " | " + telling);
        EXPECT_EQ(status, expected);
        EXPECT_EQ(failure.status, expected);
        EXPECT_NE(cause.find(telling), std::string::npos);
        EXPECT_EQ(failure.index, index);
        EXPECT_TRUE(causes.insert(cause).second);
    }

    void expect_invalid(SlStatus status, const char* telling, std::size_t index = SL_NO_INDEX) {
        expect_failure(status, SL_STATUS_INVALID_ARGUMENT, telling, index);
    }
};

TEST_F(CFailures, AResetClockARepeatedIdAndADamagedSaveDiffer) {
    frame.seconds = 5;
    ASSERT_C_OK(track());
    frame.seconds = 0;
    expect_invalid(track(), "seconds");
    frame.seconds = 6;
    ids[2] = ids[0];
    expect_invalid(track(), "observer_ids", 2);

    std::vector<std::uint8_t> bytes(sl_tracker2_saved_size(tracker.get()));
    ASSERT_C_OK(sl_tracker2_save(tracker.get(), {bytes.data(), bytes.size()}));
    expect_invalid(sl_tracker2_load(tracker.get(), {bytes.data(), bytes.size() - 1}), "short");
    expect_invalid(sl_tracker3_load(CREATED(sl_tracker3).get(), {bytes.data(), bytes.size()}), "dimension");
    bytes[bytes.size() / 2] ^= 1;
    expect_invalid(sl_tracker2_load(tracker.get(), {bytes.data(), bytes.size()}), "damaged");
}

TEST_F(CFailures, ACallThatSucceedsLeavesTheLastFailure) {
    EXPECT_REFUSED(sl_tracker2_forget(nullptr, 1, 2));
    EXPECT_C_OK(perceive());
    EXPECT_C_OK(track());
    EXPECT_EQ(sl_tracker2_pair_count(nullptr), 0U);
    EXPECT_C_OK(sl_refuse(SL_STATUS_OK, "nothing", 0));
    expect_invalid(sl_last_failure().status, "sl_tracker2_forget");
}

TEST_F(CFailures, NullPointersAreNamed) {
    SlExplanation why{};
    expect_invalid(sl_perception2_create(nullptr, nullptr), "perception is null");
    expect_invalid(sl_perception2_update(nullptr, &guards, &targets, nullptr), "sl_perception2_create");
    expect_invalid(sl_perception2_update(sight.get(), nullptr, &targets, nullptr), "observers is null");
    expect_invalid(sl_explain2(&guards, nullptr, 0, 0, &why, nullptr), "targets is null");
    expect_invalid(sl_explain2(&guards, &targets, 0, 0, nullptr, nullptr), "explanation is null");
    expect_invalid(sl_perception2_observers_of(sight.get(), 0, nullptr), "observers is null");
    expect_invalid(sl_tracker2_update(tracker.get(), &guards, &targets, nullptr, nullptr), "frame is null");
    expect_invalid(sl_tracker2_copy_from(tracker.get(), nullptr), "other is null");
    expect_invalid(sl_tracker2_copy_from(nullptr, tracker.get()), "tracker is null");
    expect_invalid(sl_tile_fog_update(CREATED(sl_tile_fog).get(), nullptr, guards.eye, guards.forward,
                                      guards.cone, nullptr),
                   "tiles is null");
    expect_invalid(sl_crossed_gate2(guards.eye, guards.eye, nullptr, {&word, 3}), "gate is null");
    expect_invalid(sl_query_defaults(nullptr, sizeof query), "query is null");
    expect_invalid(sl_for_each_range({}, 1, nullptr, nullptr), "job is null");
    expect_invalid(sl_refuse(SL_STATUS_OVERLAP, nullptr, 0), "cause is null");
}

TEST_F(CFailures, ABadStructNamesItsDefaultsFunction) {
    expect_invalid(sl_query_defaults(&query, sizeof(void*)), "sizeof(SlQuery)");
    const std::pair<std::size_t*, const char*> sizes[] = {
        {&guards.struct_size, "sl_observers2_defaults"},
        {&targets.struct_size, "sl_targets2_defaults"},
        {&frame.struct_size, "sl_tracking_frame_defaults"},
        {&options.struct_size, "sl_tracking_options_defaults"},
        {&query.struct_size, "sl_query_defaults"},
    };
    for (const auto& [size, function] : sizes) {
        ++*size;
        expect_invalid(track(), function);
        --*size;
    }
    query.max_rays = 0;
    expect_invalid(track(), "sl_query_defaults");
    guards.eye = sl_vec2_one(0, 0);
    guards.where = {};
    expect_invalid(perceive(), "where");
}

TEST_F(CFailures, ABadListOfOccludersIsNamed) {
    const auto tiles = CREATED(sl_tile_occluder);
    std::vector<SlOccluder2> list(SL_MAX_OCCLUDERS + 1, sl_tile_occluder_as_occluder2(tiles.get()));
    guards.occluders = {list.data(), list.size()};
    expect_invalid(perceive(), "SL_MAX_OCCLUDERS");
    guards.occluders = {nullptr, 1};
    expect_invalid(track(), "occluders.data is null");
    list[2].test = nullptr;
    expect_invalid(sl_line_of_sight2(guards.eye, guards.eye, {list.data(), 4}, {&word, 3}), "null test", 2);
}

TEST_F(CFailures, ABadAllocatorIsNamed) {
    support::CountingAllocator counting;
    const sl::Allocator cpp = counting.allocator();
    SlAllocator allocator{cpp.allocate, nullptr, cpp.context};
    SlTileFog* fog = nullptr;
    expect_invalid(sl_tile_fog_create(&allocator, &fog), "deallocate");
    allocator.deallocate = cpp.deallocate;
    counting.fail_after(0);
    expect_failure(sl_tile_fog_create(&allocator, &fog), SL_STATUS_OUT_OF_MEMORY, "object");
}

TEST_F(CFailures, TheCausesOfKernelsAndWallsArrive) {
    expect_failure(sl_add(sl_float_many(x, 2), sl_float_one(1), {out, 3}), SL_STATUS_SIZE_MISMATCH, "length");
    expect_failure(sl_add(sl_float_many(x, 2), sl_float_one(1), {x + 1, 2}), SL_STATUS_OVERLAP, "");
    expect_invalid(sl_add(sl_float_many(nullptr, 3), sl_float_one(1), {out, 3}), "null");
    expect_failure(sl_set_backend(99), SL_STATUS_UNSUPPORTED_BACKEND, "backend");
    query.max_pairs = 1;
    expect_failure(perceive(), SL_STATUS_TOO_MANY_PAIRS, "max_pairs");
    options.memory_seconds = -1;
    expect_invalid(track(), "memory_seconds");

    const auto mesh = CREATED(sl_mesh_occluder);
    const std::uint16_t indices[] = {0, 3, 2};
    expect_invalid(sl_mesh_occluder_set_uint16(mesh.get(), {x, y, y, 3}, {indices, 3}, SL_UP_AXIS_Y),
                   "indices", 1);
    expect_invalid(sl_mesh_occluder_set(mesh.get(), {x, y, y, 3}, {}), "set_triangles");
    expect_invalid(sl_terrain_occluder_set_with_split(CREATED(sl_terrain_occluder).get(),
                                                      {3, 1, 1, {}, SL_UP_AXIS_Y}, {x, 3}, 2),
                   "split");
}

TEST_F(CFailures, AJobsFailureReachesTheCallingThread) {
    support::Scheduler pool(support::Order::at_once, 4);
    const sl::Executor threads = pool.executor();
    const SlJob job = [](void* /*data*/, SlRange range) -> SlStatus {
        return range.first == 0 ? SL_STATUS_OK
                                : sl_refuse(SL_STATUS_OVERLAP, "a job's own cause", range.first);
    };
    const SlStatus status =
        sl_for_each_range({threads.run, threads.context, threads.thread_count}, 1 << 20, job, nullptr);
    const std::size_t first = sl_last_failure().index;
    expect_failure(status, SL_STATUS_OVERLAP, "a job's own cause", first);
    EXPECT_TRUE(first > 0 && first <= 1 << 18) << "not the lowest range that failed: " << first;
}

TEST_F(CFailures, AnUnsetConeOrForwardIsRefusedAndAGivenZeroIsNot) {
    const SlObservers2 unset = defaults(sl_observers2_defaults);
    guards.forward = unset.forward;
    expect_invalid(perceive(), "forward");
    EXPECT_REFUSED(track());
    guards.forward.value.x = 1;
    EXPECT_C_OK(perceive());
    EXPECT_EQ(sl_perception2_targets_of(sight.get(), 0).size, 3U);
    guards.forward = sl_vec2_one(0, 0);
    EXPECT_C_OK(perceive());

    guards.cone = unset.cone;
    expect_invalid(perceive(), "cone");
    guards.cone = sl_cone_one(sl_cone_default());
    EXPECT_C_OK(perceive());
    guards.forward = unset.forward;
    guards.cone = sl_cone_one(sl_cone_from_fov_degrees(360, 5));
    EXPECT_C_OK(perceive());
}

TEST_F(CFailures, AGateNeedsItsForward) {
    SlGate2 gate = defaults(sl_gate2_defaults);
    expect_invalid(sl_crossed_gate2(guards.eye, guards.eye, &gate, {&word, 3}), "gate.forward");
    gate.forward = sl_vec2_one(0, 0);
    EXPECT_C_OK(sl_crossed_gate2(guards.eye, guards.eye, &gate, {&word, 3}));
}

TEST_F(CFailures, AFilterByLayersNeedsTheTargetsLayers) {
    ASSERT_C_OK(perceive());
    SlPairFilter filter = defaults(sl_pair_filter_defaults);
    const auto count = [&] {
        return sl_count_targets2(sl_perception2_as_pair_view(sight.get()), guards.eye, &targets, {out, 3},
                                 &filter);
    };
    EXPECT_C_OK(count());
    filter.sees_layers = sl_uint32_one(2);
    expect_invalid(count(), "layers");
    targets.layers = sl_uint32_one(SL_ALL_LAYERS);
    EXPECT_C_OK(count());
}

TEST_F(CFailures, AnUnsetUpFollowsTheWallsAndAGivenOneMustAgree) {
    const auto mesh = CREATED(sl_mesh_occluder);
    const auto sight3 = CREATED(sl_perception3);
    const SlVec3View corners{x, x, y, 3};
    const std::uint32_t indices[] = {0, 1, 2};
    const std::uint16_t short_indices[] = {0, 1, 2};
    const SlOccluder3 walls = sl_mesh_occluder_as_occluder3(mesh.get());
    SlObservers3 observers = defaults(sl_observers3_defaults);
    SlTargets3 points = defaults(sl_targets3_defaults);
    observers.eye = points.position = sl_vec3_one(0, 0, 0);
    observers.cone = sl_cone_one(sl_cone_from_fov_degrees(360, 5));
    observers.occluders = {&walls, 1};
    const SlVec3In unset = observers.up;
    const auto update = [&](SlVec3In up) {
        observers.up = up;
        return sl_perception3_update(sight3.get(), &observers, &points, nullptr);
    };
    const auto expect_z_up = [&](SlStatus set) {
        EXPECT_C_OK(set);
        EXPECT_C_OK(update(unset));
        EXPECT_C_OK(update(sl_vec3_one(0, 0, 1)));
        EXPECT_REFUSED(update(sl_vec3_one(0, 1, 0)));
    };
    expect_z_up(sl_mesh_occluder_set_with_up(mesh.get(), corners, {indices, 3}, SL_UP_AXIS_Z));
    expect_z_up(sl_mesh_occluder_set_uint16(mesh.get(), corners, {short_indices, 3}, SL_UP_AXIS_Z));
    expect_z_up(sl_mesh_occluder_set_triangles(mesh.get(), corners, SL_UP_AXIS_Z));
    EXPECT_C_OK(sl_mesh_occluder_set(mesh.get(), corners, {indices, 3}));
    expect_invalid(update(sl_vec3_one(0, 0, 1)), "up");
}

} // namespace
