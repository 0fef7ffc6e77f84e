#include "kernels/search/search_table.hpp"

#include "kernels/search/cells.hpp"
#include "kernels/search/observers.hpp"
#include "kernels/search/probes.hpp"
#include "kernels/search/reorder.hpp"
#include "kernels/search/shortlist.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr PerceptionKernels perception_entries{
    .bounds = finite_bounds,
    .cell_keys = cell_keys<D>,
    .pick_keys = pick_keys,
    .interleave = interleave<D>,
    .gather_records = gather_records<D>,
    .prepare_cones = prepare_cones,
    .prepare = prepare_observers<D>,
    .find_boxes = find_boxes<D>,
    .queue_usual_boxes = queue_usual_boxes,
    .test = test_probes<D>,
    .collect = collect_probes<D>,
    .unpack_slots = unpack_slots,
    .write_pairs = write_pairs,
    .unpack_distances = unpack_distances<D>,
    .gather_targets = gather_targets<D>,
    .keep_closest = keep_closest<D>,
    .choose_nearest = choose_nearest,
};

SIGHTLANE_DEFINE_TABLE(PerceptionTable, perception_tables){{perception_entries<2>, perception_entries<3>}};

} // namespace sightlane::kernels
