#include "kernels/layouts/layout_table.hpp"

#include "kernels/layouts/strided.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(LayoutKernels, layout_tables){
    .load = {load_strided<1>, load_strided<2>, load_strided<3>, load_strided<4>},
    .store = {store_strided<1>, store_strided<2>, store_strided<3>, store_strided<4>},
    .load_relative = {load_relative<2>, load_relative<3>},
};

} // namespace sightlane::kernels
