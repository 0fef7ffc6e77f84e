#include "kernels/perception/table.hpp"

#include "kernels/perception/observers.hpp"
#include "kernels/perception/probes.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr PerceptionKernels entries{
    .cell_keys = cell_keys<D>,
    .prepare_observers = prepare_observers<D>,
    .test = test_probes<D>,
    .collect = collect_probes<D>,
    .write_pairs = write_pairs,
};

SIGHTLANE_DEFINE_TABLE(PerceptionTable, perception_tables){{entries<2>, entries<3>}};

} // namespace sightlane::kernels
