#include "kernels/walls/shapes/shape_table.hpp"

#include "kernels/walls/shapes/place_shapes.hpp"
#include "kernels/walls/shapes/shape_queries.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(ByDimension<ShapeKernels>, shape_tables){
    {place_shapes<2>, block_by_shapes<2>, fade_by_shapes<2>, cast_at_shapes<2>},
    {place_shapes<3>, block_by_shapes<3>, fade_by_shapes<3>, cast_at_shapes<3>}};

} // namespace sightlane::kernels
