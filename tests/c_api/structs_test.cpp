// Structs that start with their size: their defaults, and what is refused.
#include "twins.hpp"

namespace {

struct Sized {
    const char* name;
    std::size_t size;
    SlStatus (*fill)(void*, std::size_t);
};

template <class C, SlStatus (*fill)(C*, std::size_t)>
SlStatus fill_untyped(void* c, std::size_t size) {
    return fill(static_cast<C*>(c), size);
}

#define SIZED(type, function)                                                                                \
    { #type, sizeof(type), fill_untyped < type, function> }

const Sized sized_structs[] = {
    SIZED(SlSteerOptions, sl_steer_options_defaults),
    SIZED(SlMoveOptions, sl_move_options_defaults),
    SIZED(SlRotateOptions, sl_rotate_options_defaults),
    SIZED(SlViewOptions2, sl_view_options2_defaults),
    SIZED(SlViewOptions3, sl_view_options3_defaults),
    SIZED(SlPromptOptions, sl_prompt_options_defaults),
    SIZED(SlSphereTrigger2, sl_sphere_trigger2_defaults),
    SIZED(SlSphereTrigger3, sl_sphere_trigger3_defaults),
    SIZED(SlBoxTrigger2, sl_box_trigger2_defaults),
    SIZED(SlBoxTrigger3, sl_box_trigger3_defaults),
    SIZED(SlGate2, sl_gate2_defaults),
    SIZED(SlGate3, sl_gate3_defaults),
    SIZED(SlObservers2, sl_observers2_defaults),
    SIZED(SlObservers3, sl_observers3_defaults),
    SIZED(SlTargets2, sl_targets2_defaults),
    SIZED(SlTargets3, sl_targets3_defaults),
    SIZED(SlPlacements2, sl_placements2_defaults),
    SIZED(SlPlacements3, sl_placements3_defaults),
    SIZED(SlCastOptions2, sl_cast_options2_defaults),
    SIZED(SlCastOptions3, sl_cast_options3_defaults),
    SIZED(SlOutlineOptions2, sl_outline_options2_defaults),
    SIZED(SlOutlineOptions3, sl_outline_options3_defaults),
    SIZED(SlFogOptions, sl_fog_options_defaults),
    SIZED(SlPairFilter, sl_pair_filter_defaults),
    SIZED(SlVisibilityOptions, sl_visibility_options_defaults),
    SIZED(SlQuery, sl_query_defaults),
    SIZED(SlTrackingFrame, sl_tracking_frame_defaults),
    SIZED(SlTrackingOptions, sl_tracking_options_defaults),
};

TEST(CStructs, DefaultsFillTheStructAndRefuseAnyOtherSize) {
    constexpr std::size_t word = sizeof(std::size_t);
    constexpr std::size_t junk = 0x55;
    for (const Sized& type : sized_structs) {
        SCOPED_TRACE(type.name);
        std::vector<std::size_t> words(128, junk);
        for (const std::size_t size : {std::size_t{0}, word, type.size - word, type.size + word})
            EXPECT_REFUSED(type.fill(words.data(), size));
        EXPECT_EQ(words, std::vector<std::size_t>(128, junk));
        EXPECT_REFUSED(type.fill(nullptr, type.size));
        EXPECT_C_OK(type.fill(words.data(), type.size));
        EXPECT_EQ(words[0], type.size);
        EXPECT_EQ(words[type.size / word], junk);
    }
}

TEST(CStructs, DefaultsAreThoseThatTheHeadersState) {
    EXPECT_EQ(defaults(sl_move_options_defaults).where.size, SL_ABSENT);
    EXPECT_EQ(defaults(sl_move_options_defaults).arrived.size, SL_ABSENT);
    EXPECT_EQ(defaults(sl_rotate_options_defaults).up.value.y, 1.0F);
    EXPECT_EQ(defaults(sl_view_options3_defaults).vertical_fov_degrees.value, 180.0F);
    EXPECT_EQ(defaults(sl_prompt_options_defaults).current, SL_NO_INDEX);
    EXPECT_EQ(defaults(sl_gate3_defaults).half_height.value, SL_UNLIMITED);
    EXPECT_EQ(defaults(sl_targets2_defaults).layers.value, SL_ALL_LAYERS);
    EXPECT_EQ(defaults(sl_query_defaults).max_pairs, std::size_t{1} << 28);
    EXPECT_EQ(defaults(sl_query_defaults).max_rays, std::size_t{1} << 28);
    EXPECT_EQ(defaults(sl_observers3_defaults).where.size, SL_ABSENT);
    EXPECT_EQ(defaults(sl_tracking_frame_defaults).gain_cone.view.size, SL_ABSENT);
    const SlTrackingOptions tracking = defaults(sl_tracking_options_defaults);
    EXPECT_EQ(tracking.ray_budget, UINT32_MAX);
    EXPECT_EQ(tracking.memory_seconds, 10.0F);
    EXPECT_EQ(tracking.fill_per_second, 1.0F);
    EXPECT_EQ(tracking.drain_per_second, 0.5F);
    EXPECT_EQ(tracking.alert_threshold, 1.0F);
    EXPECT_EQ(tracking.query, nullptr);
    EXPECT_TRUE(tracking.fill_on_gain);
    EXPECT_EQ(tracking.edge_visibility, 0.25F);
}

/// One guard who sees one player, for the members that an initialiser list leaves zero.
struct Zeroed : testing::Test {
    SlObservers2 guard = defaults(sl_observers2_defaults);
    SlTargets2 player = defaults(sl_targets2_defaults);
    SlQuery query = defaults(sl_query_defaults);
    SlTrackingFrame frame = defaults(sl_tracking_frame_defaults);
    SlTrackingOptions options = defaults(sl_tracking_options_defaults);
    std::uint64_t id = 1;

    Zeroed() {
        guard.eye = sl_vec2_one(0, 0);
        guard.cone = sl_cone_one(sl_cone_from_fov_degrees(360, 5));
        player.position = sl_vec2_one(1, 0);
        frame.observer_ids = frame.target_ids = {&id, 1};
        options.query = &query;
    }

    SlStatus perceive() const {
        return sl_perception2_update(CREATED(sl_perception2).get(), &guard, &player, &query);
    }

    SlStatus track() const {
        return sl_tracker2_update(CREATED(sl_tracker2).get(), &guard, &player, &frame, &options);
    }
};

TEST_F(Zeroed, MaxRaysIsRefusedEvenWithNoWalls) {
    query.max_rays = 1;
    EXPECT_C_OK(perceive());
    EXPECT_C_OK(track());
    query.max_rays = 0;
    EXPECT_REFUSED(perceive());
    EXPECT_REFUSED(track());
}

TEST_F(Zeroed, WhereIsRefusedUnlessThereAreNoObservers) {
    EXPECT_C_OK(perceive());
    guard.where = {};
    EXPECT_REFUSED(perceive());
    const float zero = 0;
    guard.eye = sl_vec2_many(&zero, &zero, 1);
    EXPECT_EQ(perceive(), SL_STATUS_SIZE_MISMATCH);
    guard.eye = sl_vec2_many(nullptr, nullptr, 0);
    EXPECT_C_OK(perceive());
}

TEST_F(Zeroed, ConeFactorIsAnArrayOfTheWrongLength) {
    EXPECT_C_OK(track());
    frame.cone_factor = {};
    EXPECT_EQ(track(), SL_STATUS_SIZE_MISMATCH);
}

/// Two agents, of which `where` lets the second move to its goal.
struct Move : testing::Test {
    float x[2] = {0, 0};
    float y[2] = {0, 0};
    std::uint64_t where = 2;
    std::uint64_t arrived = 0;
    SlMoveOptions options = defaults(sl_move_options_defaults);

    Move() {
        options.where = {&where, 2};
        options.arrived = {&arrived, 2};
    }

    SlStatus move() {
        const SlVec2Span position{x, y, 2};
        return sl_move_towards2(sl_vec2_in(position), sl_vec2_one(3, 0), sl_float_one(5), position, &options);
    }
};

TEST_F(Move, AWrongSizeIsRefused) {
    for (const std::size_t size : {std::size_t{0}, offsetof(SlMoveOptions, arrived), sizeof options + 8}) {
        options.struct_size = size;
        EXPECT_REFUSED(move()) << size;
    }
    EXPECT_EQ(x[1], 0.0F);
}

TEST_F(Move, AnEmptyOrNullMaskIsNotAnAbsentOne) {
    options.where = {nullptr, 0};
    EXPECT_EQ(move(), SL_STATUS_SIZE_MISMATCH);
    options.where = {nullptr, 2};
    EXPECT_REFUSED(move());
    options.where = {nullptr, SL_ABSENT};
    EXPECT_C_OK(move());
    EXPECT_EQ(arrived, 3U);
}

} // namespace
