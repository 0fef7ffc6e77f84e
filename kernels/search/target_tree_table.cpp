#include "kernels/search/target_tree_table.hpp"

#include "kernels/search/target_tree_split.hpp"
#include "kernels/search/target_tree_walk.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TargetTreeKernels, target_tree_tables){
    .partition = {partition<3>, partition<4>, partition<5>, partition<6>},
    .walk = {walk_tree<2>, walk_tree<3>}};

} // namespace sightlane::kernels
