#include "kernels/queries/sum_table.hpp"

#include "kernels/queries/by_observer.hpp"
#include "kernels/queries/by_target.hpp"
#include "kernels/queries/folds.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
constexpr PairKernels pair_kernels{
    .count = count_rows<D>,
    .nearest = fold_rows<D, NearestFold<D>>,
    .sum_floats = fold_rows<D, SumFold<D, 1>>,
    .sum_vectors = fold_rows<D, SumFold<D, D>>,
    .separation = fold_rows<D, SeparationFold<D>>,
    .seen_by_any = scatter_rows<D, MarkTargets>,
    .sum_over_observers = scatter_rows<D, AddToTargets>,
};

} // namespace

SIGHTLANE_DEFINE_TABLE(PairTable, pair_tables){tests_of, {pair_kernels<2>, pair_kernels<3>}};

} // namespace sightlane::kernels
