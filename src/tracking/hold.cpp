#include "src/tracking/hold.hpp"

#include "src/core/refuse.hpp"
#include "src/core/tasks.hpp"

namespace sightlane::tracking {
namespace {

/// The kernels call a target at the eye clear, which a held observer cannot know.
void restore_answer(const Draft& draft, std::uint32_t was, std::uint32_t pair) {
    using namespace pair_state;
    std::uint32_t answer = draft.former.state[was] & (clear | blocked);
    if (!draft.former.has_occlusion() && draft.seen_before(pair) == no_index)
        answer &= ~clear;
    draft.next.state[pair] = (draft.next.state[pair] & ~(clear | blocked)) | answer;
}

void hold_row(const Draft& draft, const Renaming& renaming, std::uint32_t row, PairRange former,
              Indices& urgency) {
    using namespace pair_state;
    Frame& next = draft.next;
    const bool all_stay = former.size() == next.pairs_in(row).size(), has_groups = draft.has_groups();
    std::uint32_t pair = next.row_start[row];
    for (std::uint32_t was = former.first; was < former.end; ++was) {
        if (!all_stay && !stays_held(draft, renaming, row, was))
            continue;
        next.last_looks[pair] = draft.former.last_look(was);
        next.state[pair] &= ~(may_keep | may_gain);
        if (next.has(pair, seen)) {
            next.state[pair] |= may_keep;
            next.visibility[pair] = draft.former.visibility[has_groups ? draft.seen_before(pair) : was];
        }
        if (next.has_occlusion() &&
            std::exchange(urgency[pair], kernels::casts_no_ray) == kernels::at_the_eye)
            restore_answer(draft, was, pair);
        ++pair;
    }
}

} // namespace

Status check_held_agents(const Roster& observers, MaskView hold) noexcept {
    for (std::uint32_t i = 0; observers.has_groups() && i < observers.size(); ++i)
        if (hold[i] != hold[observers.first_of_agent_at(i)])
            return refuse(Status::invalid_argument,
                          "hold differs between two cones of one agent; hold all of an agent's, or none", i);
    return Status::ok;
}

bool leave_out_the_held(MaskView hold, List<std::uint64_t>& words, scene::Scene& scene) noexcept {
    if (!words.resize(mask_words(hold.size())))
        return false;
    for (std::size_t i = 0; i < words.size(); ++i)
        words[i] = scene.where != nullptr ? scene.where[i] & ~hold.words()[i] : ~hold.words()[i];
    scene.where = words.data();
    return true;
}

std::uint32_t count_held_pairs(const Draft& draft, const Renaming& renaming, std::uint32_t row,
                               PairRange former) noexcept {
    if (!renaming.renamed && draft.scene.where == nullptr)
        return former.size();
    std::uint32_t count = 0;
    for (std::uint32_t pair = former.first; pair < former.end; ++pair)
        count += stays_held(draft, renaming, row, pair) ? 1U : 0U;
    return count;
}

void overrule_held_pairs(const Draft& draft, const Renaming& renaming, const Rows& rows,
                         Indices& urgency) noexcept {
    Frame& next = draft.next;
    run_over_range(draft.executor(), next.row_count(), 1024, [&](Range range) {
        for (auto row = static_cast<std::uint32_t>(range.first); row < range.first + range.count; ++row)
            if (draft.holds(row))
                hold_row(draft, renaming, row, rows.former_pairs(row), urgency);
            else
                for (std::uint32_t pair = next.row_start[row]; pair < next.row_start[row + 1]; ++pair)
                    next.last_looks[pair] = {next.seconds, next.positions[next.target[pair]]};
    });
}

} // namespace sightlane::tracking
