// The kernels that are built twice: with exact lanes, and with SIGHTLANE_FAST.
#pragma once

#include "kernels/driver.hpp"
#include "kernels/formulas/steering.hpp"
#include "kernels/perception/probes.hpp"
#include "kernels/screened.hpp"
#include "kernels/table.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
constexpr FastKernels fast_kernels{
    .normalize = map<normalize<D>, all_many>,
    .angle_between = map<angle_between<D>, all_many>,
    .move_towards = steer<move_towards<D>, single<2>, single<1, 2>>,
    .screen_cone = screen_cone<D>,
    .screen_probes = screen_probes<D>,
};

constexpr FastTable fast_table{{fast_kernels<2>, fast_kernels<3>}};

} // namespace
} // namespace sightlane::kernels
