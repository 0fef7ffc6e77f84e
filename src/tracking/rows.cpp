#include "src/tracking/rows.hpp"

#include "src/tracking/hold.hpp"

#include <bit>

namespace sightlane::tracking {

bool Rows::list(const Draft& draft, const scene::PairList& in_view, const Renaming& renaming) noexcept {
    return choose(draft, in_view) && line_up_with_former(draft) && measure(draft, in_view, renaming);
}

bool Rows::choose(const Draft& draft, const scene::PairList& in_view) noexcept {
    const Frame& former = draft.former;
    Frame& next = draft.next;
    const Roster& observers = draft.observers.next();
    const std::size_t most_rows = in_view.pair_count() + former.pair_count();
    if (!in_view.filled() || most_rows >= observers.agent_count()) {
        if (!next.resize_rows(observers.agent_count()))
            return false;
        next.give_each_a_row(observers);
        return true;
    }

    // Marking them in a mask puts them in order.
    if (!chosen_.resize(mask_words(observers.agent_count())) || !next.resize_rows(most_rows))
        return false;
    std::fill(chosen_.begin(), chosen_.end(), 0U);
    const auto mark = [&](std::uint32_t agent, bool wanted) {
        chosen_[agent / 64] |= std::uint64_t{wanted} << agent % 64;
    };
    for (std::uint32_t row = 0; row < former.row_count(); ++row)
        if (const std::uint32_t agent = draft.observers.next_agent(former.row_agent[row]); agent != no_index)
            mark(agent, former.pairs_in(row).size() != 0);
    const std::span<const std::uint32_t> seers = *in_view.filled();
    for (const std::uint32_t observer : seers)
        mark(observers.agent_of[observer], in_view.rows()[observer].count != 0);

    std::uint32_t count = 0;
    for (std::uint32_t word = 0; word < chosen_.size(); ++word)
        for (std::uint64_t bits = chosen_[word]; bits != 0; bits &= bits - 1) {
            const std::uint32_t agent = 64 * word + static_cast<std::uint32_t>(std::countr_zero(bits));
            next.row_agent[count] = agent;
            next.row_observer[count++] = observers.first_index(agent);
        }
    return next.resize_rows(count);
}

bool Rows::line_up_with_former(const Draft& draft) noexcept {
    const Frame& former = draft.former;
    Frame& next = draft.next;
    if (!draft.observers.changed() && former.row_count() == next.row_count() && next.row_count() != 0 &&
        former.rows_are_agents() && next.rows_are_agents()) {
        former_first = former.row_start.data();
        former_end = former.row_start.data() + 1;
        next.seen_count.refill(former.seen_count.view());
        return true;
    }
    if (!former_first_.resize(next.row_count()) || !former_end_.resize(next.row_count()))
        return false;
    for (std::uint32_t row = 0, was = 0, passed = 0; row < next.row_count(); ++row) {
        const std::uint32_t agent = draft.observers.former_agent(next.row_agent[row]);
        while (agent != no_index && was < former.row_count() && former.row_agent[was] < agent)
            ++was;
        const bool had_a_row = was < former.row_count() && former.row_agent[was] == agent;
        former_first_[row] = had_a_row ? former.row_start[was] : passed;
        former_end_[row] = passed = had_a_row ? former.row_start[was + 1] : passed;
        next.seen_count[row] = had_a_row ? former.seen_count[was] : 0;
    }
    std::fill_n(former_first_.end(), kernels::max_lanes, 0U);
    std::fill_n(former_end_.end(), kernels::max_lanes, 0U);
    former_first = former_first_.data();
    former_end = former_end_.data();
    return true;
}

bool Rows::measure(const Draft& draft, const scene::PairList& in_view, const Renaming& renaming) noexcept {
    Frame& next = draft.next;
    const Roster& observers = draft.observers.next();
    const std::uint32_t rows = next.row_count();
    if (!found_first_.resize(rows + kernels::rows_read_ahead))
        return false;
    std::uint32_t* const first_found = found_first_.data();
    std::uint32_t* const row_start = next.row_start.data();
    const scene::Row* const found = in_view.rows();
    std::uint64_t total = 0;
    std::uint32_t most = 0;
    const auto lay_out = [&](auto count_of) {
        const std::uint32_t* const observer = next.row_observer.data();
        for (std::uint32_t row = 0; row < rows; ++row) {
            const scene::Row first_cone = found[observer[row]];
            const std::uint32_t count = count_of(row, first_cone.count);
            first_found[row] = first_cone.first;
            row_start[row] = static_cast<std::uint32_t>(total);
            total += count;
            most = std::max(most, count);
        }
    };
    if (!observers.has_groups() && !draft.given.hold)
        lay_out([](std::uint32_t /*row*/, std::uint32_t count) { return count; });
    else
        lay_out([&](std::uint32_t row, std::uint32_t count) {
            if (draft.holds(row))
                return count_held_pairs(draft, renaming, row, former_pairs(row));
            for (const std::uint32_t cone : observers.indices_of(next.row_agent[row]).subspan(1))
                count += found[cone].count;
            return count;
        });
    row_start[rows] = static_cast<std::uint32_t>(total);
    std::fill_n(first_found + rows, kernels::rows_read_ahead, 0U);
    found_first = first_found;
    pair_count_ = total;
    longest_ = most;
    return true;
}

} // namespace sightlane::tracking
