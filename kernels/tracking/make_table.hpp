// Fills the tracking part of the table.
#pragma once

#include "kernels/driver.hpp"
#include "kernels/tracking/pairs.hpp"
#include "kernels/tracking/visibility.hpp"

namespace sightlane::kernels {
namespace {

/// A crowd mostly shares one cone, with or without a factor for each target.
template <int D>
constexpr Kernel visibility_kernel = map<visibility<D>, single<2>, single<2, 4>>;

constexpr TrackingKernels tracking_kernels{
    .visibility = {visibility_kernel<2>, visibility_kernel<3>},
    .step = step_pairs,
    .find_news = find_news,
    .find_lost = find_lost,
    .find_below = find_below,
};

} // namespace
} // namespace sightlane::kernels
