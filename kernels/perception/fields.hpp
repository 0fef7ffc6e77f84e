// Where each float of a prepared observer lives in `ObserverBlock::fields`.
#pragma once

#include "kernels/formulas/screen.hpp"
#include "kernels/formulas/view.hpp"
#include "kernels/perception/table.hpp"

namespace sightlane::kernels {
namespace {

/// Each overload calls `visit(member, field)` for each float.
template <int D, class Visit>
SIGHTLANE_INLINE void visit_fields(Vec<D>& v, int first, Visit visit) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c)
        visit(v.axes[c], first + c);
}

template <int D, class Visit>
SIGHTLANE_INLINE void visit_fields(Sight<D>& sight, Visit visit) {
    visit_fields(sight.eye, 0, visit);
    visit(sight.range, 3);
    visit(sight.near_radius, 4);
    visit_fields(sight.forward, 5, visit);
    visit(sight.edge, 8);
    visit(sight.least_weight, 9);
}

/// A block has a screen or a view, never both.
template <int D, class Visit>
SIGHTLANE_INLINE void visit_fields(Screen<D>& screen, Visit visit) {
    visit_fields(screen.eye, 0, visit);
    visit(screen.range, 10);
    visit(screen.near_radius, 11);
    visit_fields(screen.forward, 12, visit);
    visit(screen.error_bound, 15);
    visit(screen.minus_error_bound, 16);
}

template <int D, class Visit>
SIGHTLANE_INLINE void visit_fields(View<D>& view, Visit visit) {
    visit_fields(view.sight, visit);
    visit_fields(view.side, 10, visit);
    visit(view.near_radius, 12);
    visit_fields(view.band.up, 13, visit);
    visit_fields(view.band.border, 16, visit);
    visit(view.band.slack, 18);
}

/// One observer in every lane.
template <class Prepared>
SIGHTLANE_INLINE Prepared broadcast_observer(const ObserverBlock& block, std::size_t observer) {
    Prepared prepared;
    visit_fields(prepared, [&](Float& value, int field) { value = block.fields[field][observer]; });
    return prepared;
}

} // namespace
} // namespace sightlane::kernels
