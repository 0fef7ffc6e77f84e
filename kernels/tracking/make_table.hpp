// Fills the tracking part of the table.
#pragma once

#include "kernels/driver.hpp"
#include "kernels/tracking/pairs.hpp"
#include "kernels/tracking/visibility.hpp"

namespace sightlane::kernels {
namespace {

constexpr TrackingKernels tracking_kernels{
    .visibility = {map<visibility<2>>, map<visibility<3>>},
    .step = step_pairs,
    .find_news = find_news,
    .find_lost = find_lost,
    .find_below = find_below,
};

} // namespace
} // namespace sightlane::kernels
