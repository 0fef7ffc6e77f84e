// One line a kernel: its loop, its formula, and the mixes of one and many that earn a loop of their own.
#pragma once

#include "kernels/formulas/prompts.hpp"
#include "kernels/formulas/triggers.hpp"
#include "kernels/formulas/view.hpp"
#include "kernels/layouts/make_table.hpp"
#include "kernels/make_fast_table.hpp"
#include "kernels/perception/make_table.hpp"
#include "kernels/selection/make_table.hpp"
#include "kernels/tracking/make_table.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
constexpr ArithmeticKernels arithmetic_kernels{
    .add = map<add<D>, all_many>,
    .subtract = map<subtract<D>, all_many>,
    .scale = map<scale<D>>,
    .add_scaled = steer<add_scaled<D>, single<2>>,
    .lerp = map<lerp<D>>,
};

template <int D>
constexpr VectorKernels vector_kernels{
    .dot = map<dot<D>, all_many>,
    .cross = map<cross<D>>,
    .length = map<length<D>>,
    .length_squared = map<length_squared<D>>,
    .distance = map<distance<D>>,
    .distance_squared = map<distance_squared<D>>,
    .normalize_or = map<normalize_or<D>>,
    .direction = steer<direction<D>>,
    .direction_and_distance = steer<direction_and_distance<D>>,
    .clamp_length = map<clamp_length<D>>,
    .project = map<project<D>>,
    .scalar_project = map<scalar_project<D>>,
    .reject = map<remove_part<D, 1>>,
    .reflect = map<remove_part<D, 2>>,
    .cos_between = map<cos_between<D>>,
    .velocity_towards = steer<velocity_towards<D>>,
    .rotate_towards = steer<rotate_towards<D>>,
    .turn_to_face = steer<turn_to_face<D>>,
    .in_range = test<in_range<D>, single<0, 2>, single<1, 2>>,
    .in_front = test<in_front<D>, single<0, 1>>,
    .in_cone = test<in_cone<D>, single<0, 1, 2>, single<2, 3>, single<2>>,
    .in_view = test<in_view<D>, single<0, 1, 2, 5, 6>, single<0, 1, 2, 4, 5, 6>>,
    .in_sphere_trigger = test<in_sphere_trigger<D>>,
    .in_box_trigger = test<in_box_trigger<D>, single<2, 3, 4, 5, 6, 7>>,
    .crossed_gate = test<crossed_gate<D>, single<2, 3, 4, 5, 6>>,
    .in_reach = test<in_reach<D>, single<0, 1, 2>>,
    .prompt_angle = map<prompt_cost<D, true>, single<0, 1, 2>>,
    .prompt_distance = map<prompt_cost<D, false>, single<0, 1, 2>>,
};

constexpr AngleKernels angle_kernels{
    .signed_angle = map<signed_angle>,
    .signed_angle_about = map<signed_angle_about>,
    .heading_radians = map<heading_radians>,
    .heading_degrees = map<heading_degrees>,
    .direction_from_degrees = map<direction_from_degrees>,
    .direction_from_radians = map<direction_from_radians>,
    .lengthdir = map<lengthdir>,
    .forward_from_quaternion = map<forward_from_quaternion>,
};

constexpr Table table{
    .arithmetic = {arithmetic_kernels<1>, arithmetic_kernels<2>, arithmetic_kernels<3>},
    .vectors = {vector_kernels<2>, vector_kernels<3>},
    .exact = fast_table,
    .angles = angle_kernels,
    .least_cost = least_cost,
    .selection = selection_kernels,
    .layouts = layout_kernels,
    .tracking = tracking_kernels,
    .perception = {perception_kernels<2>, perception_kernels<3>},
};

} // namespace
} // namespace sightlane::kernels
