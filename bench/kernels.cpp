// One line for each kernel: its name, what it reads and writes, and the call.
#include "kernel_trials.hpp"

namespace bench {
namespace {

using namespace sightlane;

Status load_then_in_cone(KernelData<3>& d) {
    must(load_strided(strided(d.packed), d.out));
    return in_cone(d.point, d.facing, d.cone, d.out, d.mask);
}

BoxTrigger2 box(Vec2 center, Vec2 forward) { return {center, forward, 50, 50}; }
BoxTrigger3 box(Vec3 center, Vec3 forward) { return {center, forward, 50, 50, 50}; }

Status count_bits(const MaskBuffer& mask, std::size_t& count) {
    count = mask.count();
    return Status::ok;
}

// clang-format off
Table headline_table() {
    const Kernel<3> units{"normalize", to_vec3(3), CALL(normalize(d.a, d.out))};
    const Kernel<3> one_eye{"in_cone:one_eye", to_mask(3), CALL(in_cone(d.point, d.facing, d.cone, d.a, d.mask))};
    const Kernel<3> many_eyes{"in_cone:many_eyes", to_mask(6), CALL(in_cone(d.a, d.forward, d.cone, d.point, d.mask))};
    const Kernel<3> angles{"angle_between", to_floats(6), CALL(angle_between(d.a, d.b, d.floats))};
    const Kernel<3> moves{"move_towards", to_vec3(6), CALL(move_towards(d.a, d.b, d.step, d.out))};

    const Headline headlines[] = {
        {{"dot", to_floats(6), CALL(dot(d.a, d.b, d.floats))}},
        {units},
        {one_eye},
        {many_eyes},
        {angles},
        {moves},
        {{"fast::normalize", to_vec3(3), CALL(fast::normalize(d.a, d.out))}, units},
        {{"fast::angle_between", to_floats(6), CALL(fast::angle_between(d.a, d.b, d.floats))}, angles},
        {{"fast::move_towards", to_vec3(6), CALL(fast::move_towards(d.a, d.b, d.step, d.out))}, moves},
#ifndef SIGHTLANE_BENCH_BASELINE
        {{"fast::in_cone:one_eye", to_mask(3), CALL(fast::in_cone(d.point, d.facing, d.cone, d.a, d.mask))}, one_eye},
        {{"fast::in_cone:many_eyes", to_mask(6), CALL(fast::in_cone(d.a, d.forward, d.cone, d.point, d.mask))}, many_eyes},
#endif
        {{"normalize:half_zero", to_vec3(3), CALL(normalize(d.half_zero, d.out))}, units},
        {{"load_strided+in_cone", {3, 3, Output::mask}, load_then_in_cone}, one_eye},
    };
    Table table{"peers", "Kernels beside their peers", "ns per element", 1, 61, 0.12};
    for (const Headline& headline : headlines)
        add_rows(table, headline);
    return table;
}

template <int D>
std::vector<Kernel<D>> in_both_dimensions() {
    constexpr std::size_t v = D;
    constexpr auto to_vecs = D == 2 ? to_vec2 : to_vec3;
    using Gate = std::conditional_t<D == 2, Gate2, Gate3>;
    using Origin = std::conditional_t<D == 2, Origin2, Origin3>;
    using View = std::conditional_t<D == 2, ViewOptions2, ViewOptions3>;
    return {
        {"add", to_vecs(2 * v), CALL(add(d.a, d.b, d.out))},
        {"subtract", to_vecs(2 * v), CALL(subtract(d.a, d.b, d.out))},
        {"scale", to_vecs(v + 1), CALL(scale(d.a, d.fraction, d.out))},
        {"add_scaled", to_vecs(2 * v), CALL(add_scaled(d.a, d.b, d.step, d.out))},
        {"lerp", to_vecs(2 * v + 1), CALL(lerp(d.a, d.b, d.fraction, d.out))},
        {"length", to_floats(v), CALL(length(d.a, d.floats))},
        {"length:half_zero", to_floats(v), CALL(length(d.half_zero, d.floats))},
        {"length_squared", to_floats(v), CALL(length_squared(d.a, d.floats))},
        {"distance", to_floats(2 * v), CALL(distance(d.a, d.b, d.floats))},
        {"distance_squared", to_floats(2 * v), CALL(distance_squared(d.a, d.b, d.floats))},
        {"normalize_or", to_vecs(v), CALL(normalize_or(d.half_zero, d.facing, d.out))},
        {"direction", to_vecs(2 * v), CALL(direction(d.a, d.b, d.out))},
        {"direction_and_distance", {2 * v, v + 1}, CALL(direction_and_distance(d.a, d.b, d.out, d.floats))},
        {"project", to_vecs(2 * v), CALL(project(d.a, d.b, d.out))},
        {"scalar_project", to_floats(2 * v), CALL(scalar_project(d.a, d.b, d.floats))},
        {"reject", to_vecs(2 * v), CALL(reject(d.a, d.b, d.out))},
        {"visibility", to_floats(v + 1), CALL(visibility(d.point, d.facing, d.cone, d.a, d.fraction, d.floats))},
        {"reflect", to_vecs(2 * v), CALL(reflect(d.a, d.forward, d.out))},
        {"clamp_length", to_vecs(v), CALL(clamp_length(d.a, d.range, d.out))},
        {"cos_between", to_floats(2 * v), CALL(cos_between(d.a, d.b, d.floats))},
        {"velocity_towards", to_vecs(2 * v), CALL(velocity_towards(d.a, d.b, d.step, d.out))},
        {"move_towards:where", to_vecs(2 * v), CALL(move_towards(d.a, d.b, d.step, d.out, {d.half, d.mask}))},
        {"move_towards:half_there", to_vecs(v), CALL(move_towards(d.half_zero, Vec<D>{}, d.step, d.out))},
        {"fast::move_towards:half_there", to_vecs(v), CALL(fast::move_towards(d.half_zero, Vec<D>{}, d.step, d.out))},
        {"rotate_towards", to_vecs(2 * v), CALL(rotate_towards(d.forward, d.a, 0.1F, d.out))},
        {"turn_to_face", to_vecs(2 * v), CALL(turn_to_face(d.forward, d.a, d.point, 0.1F, d.out))},
        {"in_range", to_mask(v), CALL(in_range(d.point, d.a, d.range, d.mask))},
        {"in_front", to_mask(v), CALL(in_front(d.point, d.facing, d.a, d.mask))},
        {"in_cone:pairs", to_mask(3 * v + 3), CALL(in_cone(d.a, d.forward, d.cones, d.b, d.mask))},
        {"in_cone:few_in_range", to_mask(v), CALL(in_cone(d.a, d.forward, d.short_cone, d.point, d.mask))},
        {"in_cone:long_forwards", to_mask(2 * v), CALL(in_cone(d.a, d.b, d.cone, d.point, d.mask))},
        {"in_cone:half_blind", to_mask(2 * v), CALL(in_cone(d.b, d.half_zero, d.cone, d.point, d.mask))},
        {"in_cone:radius", to_mask(v + 1), CALL(in_cone(d.point, d.facing, d.cone, d.a, d.mask, View{d.fraction}))},
        {"in_sphere_trigger", to_mask(2 * v), CALL(in_sphere_trigger(d.a, d.forward, {d.point, d.facing, 50}, d.mask))},
        {"in_box_trigger", to_mask(2 * v), CALL(in_box_trigger(d.a, d.forward, box(d.point, d.facing), d.mask))},
        {"crossed_gate", to_mask(2 * v), CALL(crossed_gate(d.a, d.b, Gate{d.point, d.facing, 50}, d.mask))},
        {"in_reach", to_mask(v), CALL(in_reach(d.point, d.facing, d.range, d.a, d.mask))},
        {"pick_prompt", {v, 0}, CALL(pick_prompt(d.point, d.facing, d.range, d.a, d.choice))},
        {"select", to_vecs(2 * v), CALL(select(d.half, d.a, d.b, d.out))},
        {"gather", to_vecs(v + 1), CALL(gather(d.a, d.indices, d.out))},
        {"scatter", to_vecs(v + 1), CALL(scatter(d.a, d.indices, d.out))},
        {"load_strided:packed", to_vecs(v), CALL(load_strided(strided(d.packed), d.out))},
        {"load_strided:padded", to_vecs(4), CALL(load_strided(strided(d.padded), d.out))},
        {"load_strided:member", to_vecs(16), CALL(load_strided(strided(d.transforms, &Transform::position), d.out))},
        {"store_strided:packed", to_vecs(v), CALL(store_strided(d.a, strided(d.out_packed)))},
        {"store_strided:padded", {v, 4}, CALL(store_strided(d.a, strided(d.padded)))},
        {"load_relative", to_vecs(2 * v), CALL(load_relative(strided(d.doubles), Origin{1e7, 1e7}, d.out))},
    };
}

const Kernel<3> only_3d[] = {
    {"cross", to_vec3(6), CALL(cross(d.a, d.b, d.out))},
    {"angle_between:half_zero", to_floats(6), CALL(angle_between(d.half_zero, d.b, d.floats))},
    {"signed_angle", to_floats(6), CALL(signed_angle(d.a, d.b, d.facing, d.floats))},
    {"forward_from_quaternion", to_vec3(4), CALL(forward_from_quaternion(d.rotation, {0, 0, 1}, d.out))},
    {"in_cone:vertical", to_mask(3), CALL(in_cone(d.point, d.facing, d.cone, d.a, d.mask, {0.0F, 60.0F}))},
    {"load_strided:quat", {4, 4}, CALL(load_strided(strided(d.padded), d.out_rotation))},
    {"add:float", to_floats(2), CALL(add(d.a.x(), d.b.x(), d.floats))},
    {"subtract:float", to_floats(2), CALL(subtract(d.a.x(), d.b.x(), d.floats))},
    {"scale:float", to_floats(2), CALL(scale(d.a.x(), d.fraction, d.floats))},
    {"add_scaled:float", to_floats(2), CALL(add_scaled(d.a.x(), d.b.x(), d.step, d.floats))},
    {"lerp:float", to_floats(3), CALL(lerp(d.a.x(), d.b.x(), d.fraction, d.floats))},
    {"select:float", to_floats(2), CALL(select(d.half, d.a.x(), d.b.x(), d.floats))},
    {"gather:float", to_floats(2), CALL(gather(d.a.x(), d.indices, d.floats))},
    {"scatter:float", to_floats(2), CALL(scatter(d.a.x(), d.indices, d.floats))},
    {"compare", to_mask(2), CALL(compare(d.a.x(), Comparison::less, d.b.x(), d.mask))},
    {"mask_and", on_masks(2, 1), CALL(mask_and(d.half, d.other_half, d.mask))},
    {"mask_or", on_masks(2, 1), CALL(mask_or(d.half, d.other_half, d.mask))},
    {"mask_and_not", on_masks(2, 1), CALL(mask_and_not(d.half, d.other_half, d.mask))},
    {"mask_not", on_masks(1, 1), CALL(mask_not(d.half, d.mask))},
    {"count", on_masks(1, 0), CALL(count_bits(d.half, d.count))},
    {"to_indices", {0, 1, Output::other, 2}, CALL(to_indices(d.half, d.out_indices, d.count))},
};

const Kernel<2> only_2d[] = {
    {"dot", to_floats(4), CALL(dot(d.a, d.b, d.floats))},
    {"normalize", to_vec2(2), CALL(normalize(d.a, d.out))},
    {"in_cone:one_eye", to_mask(2), CALL(in_cone(d.point, d.facing, d.cone, d.a, d.mask))},
    {"in_cone:many_eyes", to_mask(4), CALL(in_cone(d.a, d.forward, d.cone, d.point, d.mask))},
    {"angle_between", to_floats(4), CALL(angle_between(d.a, d.b, d.floats))},
    {"move_towards", to_vec2(4), CALL(move_towards(d.a, d.b, d.step, d.out))},
    {"fast::normalize", to_vec2(2), CALL(fast::normalize(d.a, d.out))},
    {"fast::angle_between", to_floats(4), CALL(fast::angle_between(d.a, d.b, d.floats))},
    {"fast::move_towards", to_vec2(4), CALL(fast::move_towards(d.a, d.b, d.step, d.out))},
    {"cross", to_floats(4), CALL(cross(d.a, d.b, d.floats))},
    {"signed_angle", to_floats(4), CALL(signed_angle(d.a, d.b, d.floats))},
    {"heading_radians", to_floats(2), CALL(heading_radians(d.a, d.floats))},
    {"heading_degrees", to_floats(2), CALL(heading_degrees(d.a, d.floats))},
    {"direction_from_degrees", to_vec2(1), CALL(direction_from_degrees(d.a.x(), d.out))},
    {"direction_from_radians", to_vec2(1), CALL(direction_from_radians(d.a.x(), d.out))},
    {"lengthdir", to_vec2(2), CALL(lengthdir(d.fraction, d.a.x(), d.out))},
};
// clang-format on

Table kernel_table() {
    Table table{"kernels", "The other kernels", "ns per element", 1, 15, 0.04};
    const auto add_all = [&](const auto& kernels) {
        for (const auto& kernel : kernels)
            add_rows(table, kernel);
    };
    add_all(in_both_dimensions<3>());
    add_all(only_3d);
    add_all(only_2d);
    add_all(in_both_dimensions<2>());
    return table;
}

const Registration headlines(headline_table);
const Registration others(kernel_table);

} // namespace
} // namespace bench
