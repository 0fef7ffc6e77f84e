// Structs that start with their size: from an older header, from a newer one, and from none.
#include "twins.hpp"

#include "src/c_api/sized.hpp"

#include <cstring>

/// A struct that has gained a member whose default is not zero.
struct SlGrown {
    std::size_t struct_size, original, appended;
};

template <>
struct sightlane::c_api::Twin<SlGrown> {
    struct Type {
        std::size_t original = 1, appended = 2;
    };
    static constexpr std::size_t first_size = offsetof(SlGrown, appended);
    static void pair(SlGrown& c, Type& cpp, auto&& visit) {
        visit(c.original, cpp.original);
        visit(c.appended, cpp.appended);
    }
};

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
    SIZED(SlFogOptions, sl_fog_options_defaults),
    SIZED(SlPairFilter, sl_pair_filter_defaults),
    SIZED(SlVisibilityOptions, sl_visibility_options_defaults),
    SIZED(SlQuery, sl_query_defaults),
    SIZED(SlTrackingFrame, sl_tracking_frame_defaults),
    SIZED(SlTrackingOptions, sl_tracking_options_defaults),
};

TEST(CStructs, DefaultsWriteExactlyTheSizeGiven) {
    constexpr std::size_t word = sizeof(std::size_t);
    constexpr std::size_t junk = 0x55;
    for (const Sized& type : sized_structs) {
        SCOPED_TRACE(type.name);
        for (const std::size_t size : {type.size, type.size + 2 * word}) {
            std::vector<std::size_t> words(128, junk);
            EXPECT_C_OK(type.fill(words.data(), size));
            EXPECT_EQ(words[0], size);
            for (std::size_t i = type.size / word; i < size / word; ++i)
                EXPECT_EQ(words[i], 0U);
            EXPECT_EQ(words[size / word], junk);
        }
        for (const std::size_t size :
             {std::size_t{0}, word - 1, word, type.size - 1, type.size + 1, std::size_t{1} << 20}) {
            std::vector<std::size_t> words(128, junk);
            EXPECT_REFUSED(type.fill(words.data(), size));
            EXPECT_EQ(words, std::vector<std::size_t>(128, junk));
        }
        EXPECT_REFUSED(type.fill(nullptr, type.size));
    }
}

TEST(CStructs, TheSizeOfAPointerIsRefused) {
    SlObservers2 observers = defaults(sl_observers2_defaults);
    SlObservers2* const p = &observers;
    EXPECT_REFUSED(sl_observers2_defaults(p, sizeof p)); // NOLINT(bugprone-sizeof-expression): the mistake
    EXPECT_REFUSED(sl_observers2_defaults(p, offsetof(SlObservers2, sees_layers)));
    EXPECT_EQ(observers.struct_size, sizeof observers);
    EXPECT_C_OK(sl_observers2_defaults(p, offsetof(SlObservers2, occluders)));
}

TEST(CStructs, AnOlderOneGetsTheDefaultsOfTheMembersItLacks) {
    // A block of just that size, so that the sanitiser sees a read past it.
    const std::vector<std::size_t> older{offsetof(SlGrown, appended), 5};
    const auto grown = sl::c_api::read(reinterpret_cast<const SlGrown*>(older.data()));
    EXPECT_TRUE(grown && grown->original == 5 && grown->appended == 2);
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
}

TEST(CStructs, OnlyAnAppendedMemberTakesItsDefaultWhenZero) {
    using Grown = sl::c_api::Twin<SlGrown>::Type;
    const auto read = [](SlGrown c) { return sl::c_api::read(&c).value_or(Grown{9, 9}); };
    EXPECT_EQ(read({sizeof(SlGrown), 0, 0}).original, 0U);
    EXPECT_EQ(read({sizeof(SlGrown), 0, 0}).appended, 2U);
    EXPECT_EQ(read({sizeof(SlGrown), 0, 7}).appended, 7U);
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

    SlStatus move(const void* given) {
        const SlVec2Span position{x, y, 2};
        return sl_move_towards2(sl_vec2_in(position), sl_vec2_one(3, 0), sl_float_one(5), position,
                                static_cast<const SlMoveOptions*>(given));
    }
};

TEST_F(Move, ANewerStructWorksUntilItSetsAnUnknownMember) {
    struct {
        SlMoveOptions known;
        std::size_t unknown; // A wider type would follow unset padding on a 32-bit CPU.
    } newer{options, ~(SIZE_MAX >> 1)};
    newer.known.struct_size = sizeof newer;
    EXPECT_REFUSED(move(&newer));
    EXPECT_EQ(x[1], 0.0F);
    newer.unknown = 0;
    EXPECT_C_OK(move(&newer));
    EXPECT_EQ(x[1], 3.0F);
    EXPECT_EQ(arrived, 2U);
}

TEST_F(Move, AWrongSizeIsRefused) {
    for (const std::size_t size : {std::size_t{0}, sizeof options - 1, sizeof options - sizeof(std::size_t),
                                   offsetof(SlMoveOptions, arrived), SIZE_MAX}) {
        options.struct_size = size;
        EXPECT_REFUSED(move(&options)) << size;
    }
    EXPECT_EQ(x[1], 0.0F);
}

TEST_F(Move, AnEmptyOrNullMaskIsNotAnAbsentOne) {
    options.where = {nullptr, 0};
    EXPECT_EQ(move(&options), SL_STATUS_SIZE_MISMATCH);
    options.where = {nullptr, 2};
    EXPECT_REFUSED(move(&options));
    options.where = {nullptr, SL_ABSENT};
    EXPECT_C_OK(move(&options));
    EXPECT_EQ(arrived, 3U);
}

} // namespace
