// Shapes, casts at instances, outlines and `sees_through` through the C API, beside their C++ twins.
#include "world.hpp"

#include <string>

namespace {

using namespace c_world;

#define SHAPE(member) BY_DIMENSION(sl_shape, _##member)
#define SHAPES(member) BY_DIMENSION(sl_shape_occluder, _##member)
#define OUTLINE(member) BY_DIMENSION(sl_view_outline, _##member)

void expect_refusal(SlStatus status, const char* telling, std::size_t index = SL_NO_INDEX,
                    SlStatus expected = SL_STATUS_INVALID_ARGUMENT) {
    const SlFailure failure = sl_last_failure();
    EXPECT_EQ(status, expected) << telling;
    EXPECT_NE(std::string(failure.cause).find(telling), std::string::npos) << failure.cause;
    EXPECT_EQ(failure.index, index) << telling;
}

/// A kind of each form and one of smoke, in both languages, among rays within [-2, 2].
/// It is kept on the heap, since instances take most of WebAssembly's stack.
template <int D>
struct Things {
    static constexpr std::size_t n = kernel_calls::most;
    static constexpr std::size_t kind_count = 5;
    using CShape = std::conditional_t<D == 2, SlShape2, SlShape3>;
    using CWalls = std::conditional_t<D == 2, SlSegmentOccluder, SlMeshOccluder>;
    using CShapes = std::conditional_t<D == 2, SlShapeOccluder2, SlShapeOccluder3>;

    const kernel_calls::Memory m = kernel_calls::make_memory();
    const std::unique_ptr<CWalls, void (*)(CWalls*)> c_walls =
        by_dimension<D>(CREATED(sl_segment_occluder), CREATED(sl_mesh_occluder));
    const std::unique_ptr<CShapes, void (*)(CShapes*)> c = created(SHAPES(create), SHAPES(destroy));
    const std::conditional_t<D == 2, SlOccluder2, SlOccluder3> c_occluder =
        by_dimension<D>(sl_shape_occluder2_as_occluder2, sl_shape_occluder3_as_occluder3)(c.get());
    std::conditional_t<D == 2, SlPlacements2, SlPlacements3> c_placed =
        defaults(BY_DIMENSION(sl_placements, _defaults));
    CShape c_kinds[kind_count] = {};
    typename sl::Shape<D>::Walls walls;
    sl::ShapeOccluder<D> cpp;
    sl::Placements<D> placed;
    sl::Shape<D> kinds[kind_count];

    Things() {
        if constexpr (D == 2) {
            EXPECT_C_OK(sl_segment_occluder_set(c_walls.get(), c_many(2, 2).view, c_many(3, 2).view));
            EXPECT_OK(walls.set(many(2, 2), many(3, 2)));
            c_kinds[0] = sl_shape2_segments(c_walls.get());
            c_kinds[1] = sl_shape2_circle(0.3F);
            c_kinds[2] = sl_shape2_box({0.25F, 0.5F});
            kinds[0] = sl::Shape2::segments(walls);
            kinds[1] = sl::Shape2::circle(0.3F);
            kinds[2] = sl::Shape2::box({0.25F, 0.5F});
        } else {
            EXPECT_C_OK(sl_mesh_occluder_set_triangles(c_walls.get(), c_many(2, 12).view, SL_UP_AXIS_Y));
            EXPECT_OK(walls.set_triangles(many(2, 12)));
            c_kinds[0] = sl_shape3_mesh(c_walls.get());
            c_kinds[1] = sl_shape3_sphere(0.3F);
            c_kinds[2] = sl_shape3_box({0.25F, 0.5F, 0.75F});
            kinds[0] = sl::Shape3::mesh(walls);
            kinds[1] = sl::Shape3::sphere(0.3F);
            kinds[2] = sl::Shape3::box({0.25F, 0.5F, 0.75F});
        }
        c_kinds[3] = SHAPE(capsule)(0.2F, 0.9F);
        c_kinds[4] = SHAPE(with_sight_depth)(SHAPE(capsule)(1, 3), 4);
        kinds[3] = sl::Shape<D>::capsule(0.2F, 0.9F);
        kinds[4] = sl::Shape<D>::capsule(1, 3).with_sight_depth(4);
        c_placed.position = c_many(4, kind_count);
        placed.position = many(4, kind_count);
    }

    [[nodiscard]] auto c_many(int k, std::size_t size) const {
        const auto& v = m.inputs[k];
        return by_dimension<D>(sl_vec2_many(v[0], v[1], size), sl_vec3_many(v[0], v[1], v[2], size));
    }

    [[nodiscard]] sl::VecView<D> many(int k, std::size_t size) const {
        const float* const arrays[] = {m.inputs[k][0], m.inputs[k][1], m.inputs[k][2]};
        return sl::VecView<D>(arrays, size);
    }

    SlStatus set_in_c() const { return SHAPES(set)(c.get(), {c_kinds, kind_count}, &c_placed); }

    void expect_same_answers() const {
        float fractions[2][n] = {}, clarities[2][n] = {};
        std::uint32_t elements[2][n] = {};
        auto options = defaults(BY_DIMENSION(sl_cast_options, _defaults));
        options.element = {elements[0], n};
        EXPECT_C_OK(BY_DIMENSION(sl_cast_rays, )(c_many(0, n), c_many(1, n), {&c_occluder, 1},
                                                 {fractions[0], n}, &options));
        EXPECT_OK(sl::cast_rays(many(0, n), many(1, n), cpp, fractions[1], {.element = elements[1]}));
        EXPECT_C_OK(
            BY_DIMENSION(sl_clarity, )(c_many(0, n), c_many(1, n), {&c_occluder, 1}, {clarities[0], n}));
        EXPECT_OK(sl::clarity(many(0, n), many(1, n), cpp, clarities[1]));
        EXPECT_TRUE(std::ranges::equal(fractions[0], fractions[1]));
        EXPECT_TRUE(std::ranges::equal(elements[0], elements[1]));
        EXPECT_TRUE(std::ranges::equal(clarities[0], clarities[1]));
        EXPECT_LT(std::ranges::min(fractions[0]), 1.0F) << "nothing is hit";
        EXPECT_EQ(SHAPES(size)(c.get()), cpp.size());
    }

    void expect_same_after_set() {
        EXPECT_C_OK(set_in_c());
        EXPECT_OK(cpp.set(kinds, placed));
        expect_same_answers();
    }
};

template <int D>
void expect_shapes_to_match() {
    const auto things = std::make_unique<Things<D>>();
    Things<D>& t = *things;
    t.expect_same_after_set();
    t.c_placed.kind = sl_uint32_one(0);
    t.placed.kind = 0U;
    t.expect_same_after_set();

    const std::uint32_t kind[] = {4, 0, 3, 3, 2};
    const auto& turn = t.m.inputs[5];
    t.c_placed.kind = sl_uint32_many(kind, 5);
    t.placed.kind = kind;
    if constexpr (D == 2) {
        t.c_placed.forward = t.c_many(5, 5);
        t.placed.forward = t.many(5, 5);
    } else {
        t.c_placed.rotation = sl_quat_many(turn[0], turn[1], turn[2], turn[3], 5);
        t.placed.rotation = sl::QuatView(turn[0], turn[1], turn[2], turn[3], 5);
    }
    t.c_placed.scale = BY_DIMENSION(sl_vec, _uniform)(sl_float_many(turn[3], 5));
    t.placed.scale = std::span(turn[3], 5);
    t.expect_same_after_set();
    t.c_placed.scale = BY_DIMENSION(sl_vec, _uniform)(sl_float_one(1.5F));
    t.placed.scale = 1.5F;
    t.expect_same_after_set();

    t.c_placed.kind = defaults(BY_DIMENSION(sl_placements, _defaults)).kind;
    t.c_placed.scale = t.c_many(6, 5);
    t.placed.kind = sl::Uint32In::unset();
    t.placed.scale = t.many(6, 5);
    EXPECT_C_OK(SHAPES(set_one_kind)(t.c.get(), t.c_kinds[0], &t.c_placed));
    EXPECT_OK(t.cpp.set(t.kinds[0], t.placed));
    t.expect_same_answers();
}

TEST(CShapes, MatchTheirTwins) {
    expect_shapes_to_match<2>();
    expect_shapes_to_match<3>();
}

TEST(CShapes, EachRefusalHasItsCauseAndTheOldShapesStay) {
    const auto things = std::make_unique<Things<3>>();
    Things<3>& t = *things;
    t.expect_same_after_set();
    SlShapeOccluder3* const shapes = t.c.get();
    const auto set = [&](SlShape3 kind) {
        return sl_shape_occluder3_set_one_kind(shapes, kind, &t.c_placed);
    };
    expect_refusal(set(sl_shape3_mesh(nullptr)), "instance with no walls", 0);
    expect_refusal(set(sl_shape3_with_sight_depth(t.c_kinds[0], 1)), "no inside", 0);
    expect_refusal(set(sl_shape3_sphere(SL_MIN_SHAPE_SIZE / 2)), "radius", 0);
    expect_refusal(set(sl_shape3_box({1, 2 * SL_MAX_SHAPE_SIZE, 1})), "box", 0);
    t.c_kinds[3].form = SL_SHAPE_FORM_INSTANCE + 1;
    expect_refusal(t.set_in_c(), "not a ShapeForm", 3);
    expect_refusal(sl_shape_occluder3_set(shapes, {t.c_kinds, 2}, &t.c_placed), "kind was never set",
                   SL_NO_INDEX, SL_STATUS_SIZE_MISMATCH);
    expect_refusal(sl_shape_occluder3_set(shapes, {t.c_kinds, SL_MAX_SHAPES + 1}, &t.c_placed), "max_size");
    expect_refusal(sl_shape_occluder3_set(shapes, {nullptr, 1}, &t.c_placed), "kinds is null");
    expect_refusal(sl_shape_occluder3_set(shapes, {t.c_kinds, 1}, nullptr), "sl_placements3_defaults");
    t.c_placed.scale = sl_vec3_uniform(sl_float_one(2 * SL_MAX_SHAPE_SCALE));
    expect_refusal(set(t.c_kinds[1]), "placements.scale", 0);
    t.expect_same_answers();
}

TEST(CCasts, RefuseACallbackAndAnOutputThatIsNotAbsent) {
    const SlVec2In end = sl_vec2_one(1, 0);
    float fraction = 7;
    expect_refusal(sl_cast_rays2(end, end, {kernel_calls::c_physics2, 1}, {&fraction, 1}, nullptr),
                   "callback", 0);
    SlCastOptions2 options = defaults(sl_cast_options2_defaults);
    options.normal = {};
    expect_refusal(sl_cast_rays2(end, end, {}, {&fraction, 1}, &options), "normal", SL_NO_INDEX,
                   SL_STATUS_SIZE_MISMATCH);
    options.normal.size = SL_ABSENT;
    options.element = {nullptr, 1};
    expect_refusal(sl_cast_rays2(end, end, {}, {&fraction, 1}, &options), "element");
    EXPECT_EQ(fraction, 7.0F);
}

template <int D>
void expect_outlines_to_match() {
    constexpr std::size_t count = 4;
    const auto things = std::make_unique<Things<D>>();
    Things<D>& t = *things;
    t.expect_same_after_set();
    const auto c = created(OUTLINE(create), OUTLINE(destroy));
    sl::ViewOutline<D> cpp;
    auto c_options = defaults(BY_DIMENSION(sl_outline_options, _defaults));
    sl::OutlineOptions<D> options;
    const auto update = [&](float range, const auto* given) {
        return OUTLINE(update)(c.get(), t.c_many(0, count), t.c_many(1, count),
                               sl_cone_one(sl_cone_from_fov_degrees(200, range)), {&t.c_occluder, 1}, given);
    };
    const auto expect_same = [&] {
        EXPECT_OK(cpp.update(t.many(0, count), t.many(1, count), sl::Cone::from_fov_degrees(200, 3), t.cpp,
                             options));
        EXPECT_EQ(OUTLINE(observer_count)(c.get()), count);
        EXPECT_GT(OUTLINE(points_of)(c.get(), 0).size, 2U);
        for (std::size_t i = 0; i <= count; ++i)
            EXPECT_TRUE(same_bytes(OUTLINE(points_of)(c.get(), i), cpp.points_of(i))) << i;
    };
    EXPECT_C_OK(update(3, decltype(&c_options){}));
    expect_same();

    const std::uint32_t sees_through[count] = {1, 0, 1, 0};
    c_options.tolerance = options.tolerance = 0.125F;
    c_options.sees_through = sl_uint32_many(sees_through, count);
    options.sees_through = sees_through;
    if constexpr (D == 3) {
        c_options.up = sl_vec3_one(0, 0, 1);
        options.up = {0, 0, 1};
    }
    EXPECT_C_OK(update(3, &c_options));
    expect_refusal(update(SL_UNLIMITED, &c_options), "range");
    c_options.tolerance = -1;
    expect_refusal(update(3, &c_options), "tolerance");
    expect_same();
}

TEST(COutlines, MatchTheirTwins) {
    expect_outlines_to_match<2>();
    expect_outlines_to_match<3>();
}

/// A guard, a player, and thick smoke between them.
struct CSmoke : testing::Test {
    const std::unique_ptr<SlShapeOccluder2, void (*)(SlShapeOccluder2*)> smoke = CREATED(sl_shape_occluder2);
    const SlOccluder2 occluder = sl_shape_occluder2_as_occluder2(smoke.get());
    SlTargets2 player = defaults(sl_targets2_defaults);

    CSmoke() {
        const SlPlacements2 at_origin = defaults(sl_placements2_defaults);
        EXPECT_C_OK(sl_shape_occluder2_set_one_kind(
            smoke.get(), sl_shape2_with_sight_depth(sl_shape2_circle(1), 1), &at_origin));
        player.position = sl_vec2_one(2, 0);
    }

    SlSightReason reason_of(SlObservers2* guard) const {
        guard->eye = sl_vec2_one(-2, 0);
        guard->cone = sl_cone_one(sl_cone_from_fov_degrees(360, 5));
        guard->occluders = {&occluder, 1};
        SlExplanation why{-1, 0};
        EXPECT_C_OK(sl_explain2(guard, &player, 0, 0, &why, nullptr));
        return why.reason;
    }
};

TEST_F(CSmoke, HidesUnlessTheObserverSeesThroughIt) {
    SlObservers2 guard = defaults(sl_observers2_defaults);
    EXPECT_EQ(reason_of(&guard), SL_SIGHT_REASON_SMOKE);
    guard.sees_through = sl_uint32_one(1);
    EXPECT_EQ(reason_of(&guard), SL_SIGHT_REASON_SEEN);
}

TEST_F(CSmoke, ObserversMayEndBeforeSeesThrough) {
    SlObservers2 guard = defaults(sl_observers2_defaults);
    guard.sees_through = sl_uint32_one(1);
    EXPECT_C_OK(sl_observers2_defaults(&guard, offsetof(SlObservers2, sees_through)));
    EXPECT_EQ(guard.struct_size, offsetof(SlObservers2, sees_through));
    EXPECT_EQ(guard.sees_through.value, 1U) << "written past the older end";
    EXPECT_EQ(reason_of(&guard), SL_SIGHT_REASON_SMOKE) << "read past the older end";

    SlObservers3 other = {};
    EXPECT_C_OK(sl_observers3_defaults(&other, offsetof(SlObservers3, sees_through)));
    expect_refusal(sl_observers3_defaults(&other, offsetof(SlObservers3, where)), "struct_size");
}

} // namespace
