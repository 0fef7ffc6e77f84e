#include "kernels/occlusion/tree_table.hpp"

#include "kernels/occlusion/tree_walk.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(ByDimension<TreeKernels>, tree_tables){{trace<2>}, {trace<3>}};

} // namespace sightlane::kernels
