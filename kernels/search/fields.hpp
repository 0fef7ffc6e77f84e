// Moves a block's observers between its arrays and the lanes.
#pragma once

#include "kernels/formulas/view.hpp"
#include "kernels/search/search_table.hpp"

namespace sightlane::kernels {
namespace {

/// The vision test may err by 1e-6 in the cosine, which for a narrow cone is 1.5e-3 of the range sideways,
/// and a sine taken from a cosine by 7e-4. A bounding volume without this share to spare loses targets on the
/// edge.
constexpr float reach_slack = 0x1p-7F;

/// The observers from `i` on, one in each lane.
template <int D>
SIGHTLANE_INLINE Vec<D> load_observers(const ObserverBlock::Floats* field, std::size_t i) {
    return each<D>([&](int c) { return load(field[c] + i); });
}

template <int D>
SIGHTLANE_INLINE void store_observers(ObserverBlock::Floats* field, std::size_t i, Vec<D> v) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c)
        store(field[c] + i, v[c]);
}

/// One observer in every lane.
template <int D>
SIGHTLANE_INLINE Vec<D> broadcast_observer(const ObserverBlock::Floats* field, std::size_t observer) {
    return each<D>([&](int c) { return Float(field[c][observer]); });
}

static_assert(sizeof(View<3>) == view_floats * sizeof(Float));

/// Each overload calls `visit(member)` for each float, in a fixed order.
template <int D, class Visit>
SIGHTLANE_INLINE void visit_floats(Vec<D>& v, Visit visit) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c)
        visit(v.axes[c]);
}

template <int D, class Visit>
SIGHTLANE_INLINE void visit_floats(Sight<D>& sight, Visit visit) {
    visit_floats(sight.eye, visit);
    visit_floats(sight.forward, visit);
    visit(sight.edge);
    visit(sight.least_weight);
    visit(sight.range);
    visit(sight.near_radius);
}

template <int D, class Visit>
SIGHTLANE_INLINE void visit_floats(View<D>& view, Visit visit) {
    visit_floats(view.sight, visit);
    visit_floats(view.side, visit);
    visit(view.near_radius);
    visit_floats(view.band.up, visit);
    visit_floats(view.band.border, visit);
    visit(view.band.slack);
}

/// Both take a `Sight` or a `View`.
template <class Prepared>
SIGHTLANE_INLINE void store_view(ObserverBlock& block, std::size_t i, Prepared view) {
    ObserverBlock::Floats* field = block.view;
    visit_floats(view, [&](Float value) { store(*field++ + i, value); });
}

template <class Prepared>
SIGHTLANE_INLINE Prepared broadcast_view(const ObserverBlock& block, std::size_t observer) {
    Prepared view;
    const ObserverBlock::Floats* field = block.view;
    visit_floats(view, [&](Float& value) { value = (*field++)[observer]; });
    return view;
}

} // namespace
} // namespace sightlane::kernels
