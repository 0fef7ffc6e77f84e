#include "src/tracking/quiet_update.hpp"

#include "src/core/backend.hpp"
#include "src/tracking/pair_inputs.hpp"

namespace sightlane::tracking {
namespace {

constexpr std::uint32_t most_quiet_pairs = 64; ///< More are seldom all as they were.

bool may_be_quiet(const State& state, const Draft& draft) {
    const Frame& former = draft.former;
    return former.pair_count() <= most_quiet_pairs && !draft.observers.changed() &&
           !draft.targets.changed() && !draft.has_groups() && !former.has_occlusion() &&
           !draft.next.has_occlusion() && !draft.given.hold && !draft.has_smoke &&
           former.last_looks.empty() && former.waiting.empty() && state.queue.size() == 0 &&
           !state.memories.has_any_due(draft.age(), draft.next.drained);
}

/// The observers and targets are those of the former frame.
bool has_the_same_pairs(const Frame& former, const scene::PairList& in_view) {
    if (!in_view.filled() || in_view.pair_count() != former.pair_count())
        return false;
    // With as many pairs in all, it is enough that each former one is found again.
    std::uint32_t found_again = 0;
    for (std::uint32_t pair = 0, row = 0; pair < former.pair_count(); ++pair) {
        while (former.row_start[row + 1] <= pair)
            ++row;
        for (const std::uint32_t target : in_view.targets_of(former.row_observer[row]))
            found_again += target == former.target[pair] ? 1U : 0U;
    }
    return found_again == former.pair_count();
}

} // namespace

bool QuietUpdate::plan(const State& state, const Draft& draft, const scene::PairList& in_view) noexcept {
    if (!may_be_quiet(state, draft) || !has_the_same_pairs(draft.former, in_view))
        return false;
    Frame& next = draft.next;
    const std::uint32_t count = draft.former.pair_count();
    return next.state.resize(count) && next.meter.resize(count) && next.visibility.resize(count) &&
           block_.grow(1) && (count == 0 || step_without_event(draft));
}

bool QuietUpdate::step_without_event(const Draft& draft) noexcept {
    const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
    const Frame& former = draft.former;
    Frame& next = draft.next;
    kernels::PairBlock& block = block_[0];
    block.count = former.pair_count();
    const void* const from[] = {former.target.data(), former.state.data(), former.meter.data()};
    void* const to[] = {block.target, block.state, block.meter};
    kernels::EditCursor no_edits{0, 0, &no_index, &no_index};
    tracking.carry[0](from, to, block.count, no_edits);
    std::fill_n(block.target + block.count, kernels::max_lanes, block.target[block.count - 1]);
    PairInputs(draft, former, block).fill(0);
    tracking.look[draft.scene.dimension - 2](block, &next.positions.data()->x, draft.options.edge_visibility,
                                             next.visibility.data(), {});

    std::uint64_t gained = 0, lost = 0, alerted = 0;
    std::uint32_t seen[most_quiet_pairs + kernels::max_lanes];
    clear_past_count(block);
    tracking.step[0]({0, draft.options.min_visibility, draft.fill, draft.options.alert_threshold}, block,
                     {block.count, next.visibility.data(), block.target, next.state.data(), next.meter.data(),
                      nullptr, &gained, &lost, &alerted, seen},
                     {});
    return (gained | lost | alerted) == 0;
}

void QuietUpdate::commit(State& state) noexcept {
    Frame& frame = state.frame();
    Frame& spare = state.spare_frame();
    static_cast<Clock&>(frame) = spare;
    frame.positions.swap(spare.positions);
    frame.state.swap(spare.state);
    frame.meter.swap(spare.meter);
    frame.visibility.swap(spare.visibility);
    frame.gained.set_size(0);
    frame.lost.set_size(0);
    frame.clear_memory_events();
    state.tickets.open(frame, {});
}

} // namespace sightlane::tracking
