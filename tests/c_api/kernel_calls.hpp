// Calls each row of kernels.inc, in C or in C++. csharp/KernelSweep.cs makes the same arguments in C#.
#pragma once

#include "support/random.hpp"

#include <sightlane/sightlane.h>
#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <memory>

namespace kernel_calls {

namespace sl = sightlane;

struct Row {
    const char* c;
    const char* cpp;
    const char* arguments;
};

inline constexpr Row rows[] = {
#define KERNEL(c, cpp, ...) {#c, #cpp, #__VA_ARGS__},
#include "kernels.inc"
#undef KERNEL
};

enum class Fault { none, short_output, null_output, overlap };

struct Scene {
    const char* name;
    std::size_t count;
    unsigned singles; ///< Bit k: input k of each type is one value.
    bool options;
    Fault fault = Fault::none;
};

inline constexpr std::size_t most = 131;
inline constexpr std::size_t stride_bytes = 24;

inline constexpr Scene scenes[] = {
    {"arrays", most, 0x00, false},
    {"arrays and options", most, 0x00, true},
    {"single values", most, 0xff, true},
    {"even inputs single", most, 0x55, true},
    {"odd inputs single", most, 0xaa, false},
    {"empty", 0, 0x00, true},
    {"short output", most, 0x00, true, Fault::short_output},
    {"null output", most, 0x00, false, Fault::null_output},
    {"overlap", most, 0x00, false, Fault::overlap},
};

/// Without padding, so that two can be compared as bytes.
struct Memory {
    double structs[most * 3];
    std::uint64_t masks[3][3];
    std::size_t found;
    float inputs[8][4][most + 1];
    float outputs[4][most + 1];
    float cones[3][most + 1];
    sl::Cone whole_cones[most + 1];
    std::uint32_t indices[most];
    std::uint32_t some_indices[most + 1]; ///< Every third is `no_index`.
    std::uint32_t chosen[most + 1];
    std::uint32_t choice;
};

inline Memory make_memory() {
    Memory m{};
    support::Random random(7);
    for (double& value : m.structs)
        value = random.symmetric(1);
    for (auto& mask : m.masks)
        for (std::uint64_t& word : mask)
            word = random.next();
    // The fourth array of each input is positive, to serve as a size.
    for (auto& input : m.inputs)
        for (int axis = 0; axis < 4; ++axis)
            for (float& value : input[axis])
                value = axis < 3 ? random.symmetric(1) : 1.0F + random.positive(1);
    for (auto& output : m.outputs)
        std::fill_n(output, most, 99.0F);
    for (std::size_t i = 0; i < most; ++i) {
        m.whole_cones[i] = sl::Cone::from_fov_degrees(random.positive(8), 3.0F);
        const SlVec3 packed = std::bit_cast<SlVec3>(m.whole_cones[i]);
        m.cones[0][i] = packed.x;
        m.cones[1][i] = packed.y;
        m.cones[2][i] = packed.z;
        m.indices[i] = random.below(most);
        m.some_indices[i] = i % 3 == 0 ? sl::no_index : m.indices[i];
    }
    m.choice = 999;
    return m;
}

template <class C>
C filled(SlStatus (*defaults)(C*, std::size_t)) {
    C c{};
    defaults(&c, sizeof c);
    return c;
}

/// An engine's physics. It reads every part of a ray, so that parts which changed places would show.
inline bool is_blocked(float from_x, float to_y, std::uint32_t observer, std::uint32_t target,
                       std::uint32_t period) {
    return (from_x < 0 && to_y > 0) || (observer + 2 * target) % period == 0;
}

template <class CRayBlock>
void physics_in_c(void* period, const CRayBlock* rays, SlMaskSpan clear) {
    for (std::size_t i = 0; i < rays->from.size; ++i)
        if (is_blocked(rays->from.x[i], rays->to.y[i], rays->observer.data[i], rays->target.data[i],
                       *static_cast<std::uint32_t*>(period)))
            sl_mask_span_set(clear, i, false);
}

template <int D>
void physics(void* period, const sl::RayBlock<D>& rays, sl::MaskSpan clear) {
    for (std::size_t i = 0; i < rays.size(); ++i)
        if (is_blocked(rays.from[i].x, rays.to[i].y, rays.observer[i], rays.target[i],
                       *static_cast<std::uint32_t*>(period)))
            clear.set(i, false);
}

inline std::uint32_t periods[] = {5, 7};
inline const SlOccluder2 c_physics2[] = {{physics_in_c, periods}, {physics_in_c, periods + 1}};
inline const SlOccluder3 c_physics3[] = {{physics_in_c, periods}, {physics_in_c, periods + 1}};

template <int D>
sl::Occluders<D> cpp_physics() {
    return {sl::Occluder<D>{physics<D>, periods}, sl::Occluder<D>{physics<D>, periods + 1}};
}

/// The pairs for the sums, found in one language: `n` agents look all round at `n` others.
struct Sight {
    sl::Perception2 cpp;
    std::unique_ptr<SlPerception2, void (*)(SlPerception2*)> c{nullptr, sl_perception2_destroy};

    sl::PairView in_cpp(const Memory& m, std::size_t n) {
        const sl::Vec2View eye(m.inputs[0][0], m.inputs[0][1], n);
        const sl::Vec2View position(m.inputs[1][0], m.inputs[1][1], n);
        const sl::Status status = cpp.update({.eye = eye, .cone = sl::Cone::from_cosine(-1, 2)}, {position});
        return status == sl::Status::ok ? cpp : sl::PairView();
    }

    SlPairView in_c(const Memory& m, std::size_t n) {
        SlObservers2 observers = filled(sl_observers2_defaults);
        SlTargets2 targets = filled(sl_targets2_defaults);
        observers.eye = sl_vec2_many(m.inputs[0][0], m.inputs[0][1], n);
        observers.cone = sl_cone_one(sl_cone_from_cosine(-1, 2));
        targets.position = sl_vec2_many(m.inputs[1][0], m.inputs[1][1], n);
        SlPerception2* made = nullptr;
        sl_perception2_create(nullptr, &made);
        c.reset(made);
        sl_perception2_update(made, &observers, &targets, nullptr);
        return sl_perception2_as_pair_view(made);
    }
};

/// Three solid capsules, and smoke that holds every ray, set in one language.
struct Shapes {
    sl::ShapeOccluder2 cpp2;
    sl::ShapeOccluder3 cpp3;
    std::unique_ptr<SlShapeOccluder2, void (*)(SlShapeOccluder2*)> c2{nullptr, sl_shape_occluder2_destroy};
    std::unique_ptr<SlShapeOccluder3, void (*)(SlShapeOccluder3*)> c3{nullptr, sl_shape_occluder3_destroy};
    SlOccluder2 entry2{};
    SlOccluder3 entry3{};
    static constexpr std::uint32_t kind[] = {0, 0, 1, 0};

    template <int D>
    static sl::Occluders<D> in_cpp(sl::ShapeOccluder<D>& shapes, const Memory& m) {
        const sl::Shape<D> kinds[] = {sl::Shape<D>::capsule(0.5F, 2),
                                      sl::Shape<D>::capsule(9, 20).with_sight_depth(6)};
        const float* const at[] = {m.inputs[4][0], m.inputs[4][1], m.inputs[4][2]};
        const sl::Status status = shapes.set(kinds, {.kind = kind, .position = sl::VecView<D>(at, 4)});
        return status == sl::Status::ok ? sl::Occluders<D>(shapes) : sl::Occluders<D>();
    }

    SlOccluders2 in_c2(const Memory& m) {
        const SlShape2 kinds[] = {sl_shape2_capsule(0.5F, 2),
                                  sl_shape2_with_sight_depth(sl_shape2_capsule(9, 20), 6)};
        SlPlacements2 placements = filled(sl_placements2_defaults);
        placements.kind = sl_uint32_many(kind, 4);
        placements.position = sl_vec2_many(m.inputs[4][0], m.inputs[4][1], 4);
        SlShapeOccluder2* made = nullptr;
        sl_shape_occluder2_create(nullptr, &made);
        c2.reset(made);
        sl_shape_occluder2_set(made, {kinds, 2}, &placements);
        entry2 = sl_shape_occluder2_as_occluder2(made);
        return {&entry2, 1};
    }

    SlOccluders3 in_c3(const Memory& m) {
        const SlShape3 kinds[] = {sl_shape3_capsule(0.5F, 2),
                                  sl_shape3_with_sight_depth(sl_shape3_capsule(9, 20), 6)};
        SlPlacements3 placements = filled(sl_placements3_defaults);
        placements.kind = sl_uint32_many(kind, 4);
        placements.position = sl_vec3_many(m.inputs[4][0], m.inputs[4][1], m.inputs[4][2], 4);
        SlShapeOccluder3* made = nullptr;
        sl_shape_occluder3_create(nullptr, &made);
        c3.reset(made);
        sl_shape_occluder3_set(made, {kinds, 2}, &placements);
        entry3 = sl_shape_occluder3_as_occluder3(made);
        return {&entry3, 1};
    }
};

/// Makes the arguments in one language, by the means its users have, and calls one row of the table.
template <bool in_c>
int call(int row, const Scene& scene, Memory& m) {
    const auto pick = [](auto c, auto cpp) {
        if constexpr (in_c)
            return c;
        else
            return cpp;
    };
    const std::size_t n = scene.count;
    const auto one = [&](int k) { return (scene.singles >> k & 1) != 0; };
    const auto make_real = [&](int k) {
        const float* v = m.inputs[k][3];
        return one(k) ? pick(sl_float_one(*v), sl::FloatIn(*v))
                      : pick(sl_float_many(v, n), sl::FloatIn(std::span(v, n)));
    };
    const auto make_vec2 = [&](int k) {
        const auto& v = m.inputs[k];
        return one(k) ? pick(sl_vec2_one(*v[0], *v[1]), sl::Vec2In(*v[0], *v[1]))
                      : pick(sl_vec2_many(v[0], v[1], n), sl::Vec2In(sl::Vec2View(v[0], v[1], n)));
    };
    const auto make_vec3 = [&](int k) {
        const auto& v = m.inputs[k];
        return one(k)
                   ? pick(sl_vec3_one(*v[0], *v[1], *v[2]), sl::Vec3In(*v[0], *v[1], *v[2]))
                   : pick(sl_vec3_many(v[0], v[1], v[2], n), sl::Vec3In(sl::Vec3View(v[0], v[1], v[2], n)));
    };
    const auto make_mask = [&](int k) {
        return pick(SlMaskView{m.masks[k], n}, sl::MaskView(m.masks[k], n));
    };
    const std::array real{make_real(0), make_real(1), make_real(2)};
    const std::array vec2{make_vec2(0), make_vec2(1), make_vec2(2)};
    const std::array vec3{make_vec3(0), make_vec3(1), make_vec3(2)};
    const std::array mask{make_mask(0), make_mask(1)};
    auto& q = m.inputs[3];
    const auto quat =
        one(0) ? pick(sl_quat_one(*q[0], *q[1], *q[2], *q[3]), sl::QuatIn(*q[0], *q[1], *q[2], *q[3]))
               : pick(sl_quat_in({q[0], q[1], q[2], q[3], n}),
                      sl::QuatIn(sl::QuatView(q[0], q[1], q[2], q[3], n)));
    const auto cone =
        one(0) ? pick(sl_cone_one(sl_cone_from_cosine(0.2F, 3.0F)),
                      sl::ConeIn(sl::Cone::from_cosine(0.2F, 3.0F)))
               : pick(sl_cone_in({{m.cones[0], m.cones[1], m.cones[2], n}}),
                      sl::ConeIn(sl::ConeView(sl::Vec3View(m.cones[0], m.cones[1], m.cones[2], n))));
    const auto indices = pick(SlUint32View{m.indices, n}, std::span<const std::uint32_t>(m.indices, n));
    const auto some_indices =
        pick(SlUint32View{m.some_indices, n}, std::span<const std::uint32_t>(m.some_indices, n));
    Sight sight;
    const auto pairs = [&] {
        if constexpr (in_c)
            return sight.in_c(m, n);
        else
            return sight.in_cpp(m, n);
    };
    Shapes shapes;
    const auto shapes2 = [&] {
        if constexpr (in_c)
            return shapes.in_c2(m);
        else
            return Shapes::in_cpp(shapes.cpp2, m);
    };
    const auto shapes3 = [&] {
        if constexpr (in_c)
            return shapes.in_c3(m);
        else
            return Shapes::in_cpp(shapes.cpp3, m);
    };
    const auto comparison = pick(SL_COMPARISON_GREATER, sl::Comparison::greater);
    const auto strided_view =
        pick(SlStridedView{m.structs, stride_bytes, n}, sl::StridedView{m.structs, stride_bytes, n});
    const auto strided_cones =
        pick(SlStridedView{m.whole_cones, sizeof(SlCone), n}, sl::strided(std::span(m.whole_cones, n)));
    const auto integers = one(0) ? pick(sl_uint32_one(7), sl::Uint32In(7))
                                 : pick(sl_uint32_many(m.indices, n), sl::Uint32In(std::span(m.indices, n)));
    const auto nine = pick(sl_uint32_one(9), sl::Uint32In(9));
    const auto occluders2 = pick(SlOccluders2{c_physics2, 2}, cpp_physics<2>());
    const auto occluders3 = pick(SlOccluders3{c_physics3, 2}, cpp_physics<3>());
    const auto executor = pick(SlExecutor{}, sl::Executor{});
    const auto origin2 = pick(SlOrigin2{1, 2}, sl::Origin2{1, 2});
    const auto origin3 = pick(SlOrigin3{1, 2, 3}, sl::Origin3{1, 2, 3});

    const std::size_t size = scene.fault == Fault::short_output ? n - 1 : n;
    const bool null = scene.fault == Fault::null_output;
    float* const x = null ? nullptr : scene.fault == Fault::overlap ? m.inputs[0][0] + 1 : m.outputs[0];
    float* const y = m.outputs[1];
    float* const z = m.outputs[2];
    float* const w = null ? nullptr : m.outputs[3];
    std::uint64_t* const words = null ? nullptr : m.masks[2];
    void* const structs = null ? nullptr : m.structs;
    const auto real_out = pick(SlFloatSpan{w, size}, std::span(w, size));
    const auto vec2_out = pick(SlVec2Span{x, y, size}, sl::Vec2Span(x, y, size));
    const auto vec3_out = pick(SlVec3Span{x, y, z, size}, sl::Vec3Span(x, y, z, size));
    const auto quat_out = pick(SlQuatSpan{x, y, z, w, size}, sl::QuatSpan(x, y, z, w, size));
    const auto mask_out = pick(SlMaskSpan{words, size}, sl::MaskSpan(words, size));
    const auto uint32_out = pick(SlUint32Span{m.chosen, size}, std::span(m.chosen, size));
    const auto cones_out = pick(SlConeSpan{{x, y, z, size}}, sl::ConeSpan(sl::Vec3Span(x, y, z, size)));
    const auto strided_out =
        pick(SlStridedSpan{structs, stride_bytes, size}, sl::StridedSpan{structs, stride_bytes, size});
    const auto choice = pick(&m.choice, std::ref(m.choice));
    const auto found = pick(&m.found, std::ref(m.found));

    auto steer = pick(filled(sl_steer_options_defaults), sl::SteerOptions{});
    auto move = pick(filled(sl_move_options_defaults), sl::MoveOptions{});
    auto rotate = pick(filled(sl_rotate_options_defaults), sl::RotateOptions{});
    auto view2 = pick(filled(sl_view_options2_defaults), sl::ViewOptions2{});
    auto view3 = pick(filled(sl_view_options3_defaults), sl::ViewOptions3{});
    auto prompt = pick(filled(sl_prompt_options_defaults), sl::PromptOptions{});
    auto sphere2 = pick(filled(sl_sphere_trigger2_defaults), sl::SphereTrigger2{});
    auto sphere3 = pick(filled(sl_sphere_trigger3_defaults), sl::SphereTrigger3{});
    auto box2 = pick(filled(sl_box_trigger2_defaults), sl::BoxTrigger2{});
    auto box3 = pick(filled(sl_box_trigger3_defaults), sl::BoxTrigger3{});
    auto door2 = pick(filled(sl_gate2_defaults), sl::Gate2{});
    auto door3 = pick(filled(sl_gate3_defaults), sl::Gate3{});
    auto edge = pick(filled(sl_visibility_options_defaults), sl::VisibilityOptions{});
    auto filter = pick(filled(sl_pair_filter_defaults), sl::PairFilter{});
    auto cast2 = pick(filled(sl_cast_options2_defaults), sl::CastOptions2{});
    auto cast3 = pick(filled(sl_cast_options3_defaults), sl::CastOptions3{});
    auto seen2 = pick(filled(sl_targets2_defaults), sl::Targets2{});
    auto seen3 = pick(filled(sl_targets3_defaults), sl::Targets3{});
    seen2.position = vec2[1];
    seen3.position = vec3[1];
    sphere2.forward = box2.forward = door2.forward = make_vec2(4);
    sphere3.forward = box3.forward = door3.forward = make_vec3(4);
    sphere2.radius = sphere3.radius = box2.half_depth = box3.half_depth = make_real(4);
    box2.half_width = box3.half_width = make_real(5);
    box3.half_height = make_real(6);
    if (scene.options) {
        steer.where = move.where = rotate.where = mask[1];
        move.arrived = mask_out;
        rotate.up = view3.up = box3.up = door3.up = make_vec3(5);
        view2.target_radius = view3.target_radius = door2.half_width = door3.half_width = make_real(5);
        view3.vertical_fov_degrees = door3.half_height = make_real(6);
        sphere2.center = box2.center = door2.center = make_vec2(7);
        sphere3.center = box3.center = door3.center = make_vec3(7);
        prompt.prefer = pick(SL_PREFER_NEAREST, sl::Prefer::nearest);
        seen2.layers = seen3.layers = integers;
        filter.sees_layers = pick(sl_uint32_one(6), sl::Uint32In(6));
        edge.edge_visibility = pick(sl_float_one(0.5F), sl::FloatIn(0.5F));
        edge.target_radius = make_real(5);
        filter.range = make_real(3);
        filter.where = mask[1];
        cast2.normal = vec2_out;
        cast3.normal = vec3_out;
        cast2.occluder = cast3.occluder = uint32_out;
        cast2.element = cast3.element = pick(SlUint32Span{m.some_indices, n}, std::span(m.some_indices, n));
        prompt.current = 5;
        prompt.margin = 0.5F;
    }
    const auto optional = [&](const auto& options) {
        return pick(scene.options ? &options : nullptr, options);
    };
    const auto steer_options = optional(steer);
    const auto move_options = optional(move);
    const auto rotate_options = optional(rotate);
    const auto view_options2 = optional(view2);
    const auto view_options3 = optional(view3);
    const auto prompt_options = optional(prompt);
    const auto cast_options2 = optional(cast2);
    const auto cast_options3 = optional(cast3);
    const auto pair_filter = optional(filter);
    const auto visibility_options = pick(&edge, edge);
    const auto targets2 = pick(&seen2, seen2);
    const auto targets3 = pick(&seen3, seen3);
    const auto sphere_trigger2 = pick(&sphere2, sphere2);
    const auto sphere_trigger3 = pick(&sphere3, sphere3);
    const auto box_trigger2 = pick(&box2, box2);
    const auto box_trigger3 = pick(&box3, box3);
    const auto gate2 = pick(&door2, door2);
    const auto gate3 = pick(&door3, door3);

#define KERNEL(c, cpp, ...)                                                                                  \
    if (row-- == 0) {                                                                                        \
        if constexpr (in_c)                                                                                  \
            return c(__VA_ARGS__);                                                                           \
        else                                                                                                 \
            return static_cast<int>(sl::cpp(__VA_ARGS__));                                                   \
    }
#include "kernels.inc"
#undef KERNEL
    return -1;
}

} // namespace kernel_calls
