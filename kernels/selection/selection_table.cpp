#include "kernels/selection/selection_table.hpp"

#include "kernels/loops/driver.hpp"
#include "kernels/selection/elements.hpp"
#include "kernels/selection/masks.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(SelectionKernels, selection_tables){
    .less = test<compare_less>,
    .less_equal = test<compare_less_equal>,
    .equal = test<compare_equal>,
    .not_equal = test<compare_not_equal>,
    .select1 = {select_by_mask<1>},
    .select2 = {select_by_mask<2>},
    .select3 = {select_by_mask<3>},
    .gather = {gather_by_index<1>, gather_by_index<2>, gather_by_index<3>},
    .scatter = {scatter_by_index<1>, scatter_by_index<2>, scatter_by_index<3>},
    .scatter_add = {add_by_index<1>, add_by_index<2>, add_by_index<3>},
    .gather_or = {gather_or_fall_back<1>, gather_or_fall_back<2>, gather_or_fall_back<3>},
    .any_index_above = any_index_above,
    .combine = combine_masks,
    .count = count_mask,
    .holds = mask_holds,
    .list = list_mask,
};

} // namespace sightlane::kernels
