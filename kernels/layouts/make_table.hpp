// Fills the layouts part of the table.
#pragma once

#include "kernels/layouts/strided.hpp"
#include "kernels/tables/layouts.hpp"

namespace sightlane::kernels {
namespace {

constexpr LayoutKernels layout_kernels{
    .load = {load_strided<1>, load_strided<2>, load_strided<3>, load_strided<4>},
    .store = {store_strided<1>, store_strided<2>, store_strided<3>, store_strided<4>},
    .load_relative = {load_relative<2>, load_relative<3>},
};

} // namespace
} // namespace sightlane::kernels
