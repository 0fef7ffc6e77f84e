#include "kernels/perception/tree_table.hpp"

#include "kernels/perception/tree_split.hpp"
#include "kernels/perception/tree_walk.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TargetTreeKernels, target_tree_tables){.partition = partition,
                                                              .walk = {walk_tree<2>, walk_tree<3>}};

} // namespace sightlane::kernels
