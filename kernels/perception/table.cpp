#include "kernels/perception/table.hpp"

#include "kernels/perception/cells.hpp"
#include "kernels/perception/observers.hpp"
#include "kernels/perception/probes.hpp"
#include "kernels/perception/reorder.hpp"
#include "kernels/perception/shortlist.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr PerceptionKernels perception_entries{
    .bounds = finite_bounds,
    .cell_keys = cell_keys<D>,
    .interleave = interleave<D>,
    .gather_records = gather_records<D>,
    .prepare_cones = prepare_cones,
    .prepare = prepare_observers<D>,
    .find_boxes = find_boxes<D>,
    .queue_usual_boxes = queue_usual_boxes,
    .test = test_probes<D>,
    .collect = collect_probes<D>,
    .write_pairs = write_pairs,
    .keep_closest = keep_closest<D>,
    .unpack_distances = unpack_distances<D>,
    .gather_targets = gather_targets<D>,
    .choose_nearest = choose_nearest,
};

SIGHTLANE_DEFINE_TABLE(PerceptionTable, perception_tables){{perception_entries<2>, perception_entries<3>}};

} // namespace sightlane::kernels
