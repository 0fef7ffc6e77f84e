#include "kernels/occlusion/tree_table.hpp"

#include "kernels/occlusion/tree_sweep.hpp"
#include "kernels/occlusion/tree_walk.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(ByDimension<TreeKernels>, tree_tables){{trace<2>, sweep_cuts}, {trace<3>, sweep_cuts}};

} // namespace sightlane::kernels
