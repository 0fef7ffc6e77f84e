#include "src/tracking/rows.hpp"

#include "src/core/backend.hpp"

#include <numeric>

namespace sightlane::tracking {
namespace {

bool keeps_cones(const Update& update) { return update.observers.next().has_groups(); }

std::uint64_t key_of(const Roster& targets, std::uint32_t cone, std::uint32_t target) {
    return std::uint64_t{targets.rank_of[target]} << 32 | cone;
}

} // namespace

bool RowMatcher::rename(const Update& update) noexcept {
    const Frame& former = update.former;
    const Roster& observers = update.observers.current();
    const Roster& targets = update.targets.current();
    const std::uint32_t gone = update.targets.next().size();
    edits_.former_targets = former.target.data();
    edits_.former_cones = former.cone.data();
    const bool has_cones = keeps_cones(update) || observers.has_groups();
    if (!(has_cones && update.observers.changed()) && !update.targets.changed() && update.forgets.empty())
        return true;
    if (!renamed_cones_.resize(has_cones ? former.pair_count() : 0) ||
        !renamed_targets_.resize(former.pair_count()) || !marks_.resize(targets.size()))
        return false;
    const Indices& next_target = marks_;
    for (std::uint32_t i = 0; i < targets.size(); ++i)
        next_target[i] = std::min(update.targets.next_index(i), gone);
    for (const std::uint64_t id : update.forgets.targets())
        if (const std::uint32_t agent = targets.find_agent(id); agent != no_index)
            for (const std::uint32_t i : targets.indices_of(agent))
                next_target[i] = gone;
    std::transform(former.target.begin(), former.target.end(), renamed_targets_.begin(),
                   [&](std::uint32_t target) { return next_target[target]; });
    for (std::uint32_t agent = 0; has_cones && agent < observers.agent_count(); ++agent)
        for (std::uint32_t slot = former.row(agent).first; slot < former.row(agent).end; ++slot) {
            renamed_cones_[slot] = update.observers.next_index(former.observer_at(observers, agent, slot));
            if (renamed_cones_[slot] == no_index)
                renamed_targets_[slot] = gone;
        }
    for (const IdPair pair : update.forgets.pairs()) {
        const Slots slots =
            former.find(observers.find_agent(pair.observer), targets, targets.find_agent(pair.target));
        std::fill(renamed_targets_.begin() + slots.first, renamed_targets_.begin() + slots.end, gone);
    }
    edits_.former_targets = renamed_targets_.data();
    edits_.former_cones = renamed_cones_.data();
    return true;
}

bool RowMatcher::make_room(std::size_t departures, std::size_t arrivals) noexcept {
    return edits_.departures.reserve_more(departures) && edits_.arrivals.reserve_more(arrivals);
}

bool RowMatcher::depart(Slots slots) noexcept {
    Indices& departures = edits_.departures;
    if (!make_room(slots.end - slots.first, 0))
        return false;
    std::iota(departures.end(), departures.end() + (slots.end - slots.first), slots.first);
    departures.set_size(departures.size() + (slots.end - slots.first));
    return true;
}

/// Also fills in the next frame's rows.
bool RowMatcher::find_rows(const Update& update, const pairs::PairList& in_view,
                           kernels::RowSources& rows) noexcept {
    const Frame& former = update.former;
    const Roster& observers = update.observers.next();
    const std::uint32_t agents = observers.agent_count();
    const bool renumbered = update.observers.changed();
    if (!found_first_.resize(agents + kernels::most_matched_pairs / kernels::short_row) ||
        (renumbered && !(former_first_.resize(agents) && former_end_.resize(agents))))
        return false;
    for (std::uint32_t agent = 0, passed = 0; renumbered && agent < agents; ++agent) {
        const std::uint32_t was = update.observers.former_agent(agent);
        former_first_[agent] = was != no_index ? former.row(was).first : passed;
        former_end_[agent] = passed = was != no_index ? former.row(was).end : passed;
    }

    const pairs::Row* const found = in_view.rows();
    const std::uint32_t* const by_rank = observers.by_rank.data();
    std::uint32_t* const found_first = found_first_.data();
    std::uint32_t* const next_first = update.next.row_start.data();
    std::uint32_t filled = 0;
    if (keeps_cones(update))
        for (std::uint32_t agent = 0; agent < agents; ++agent) {
            next_first[agent] = filled;
            for (const std::uint32_t cone : observers.indices_of(agent))
                filled += found[cone].count;
        }
    else
        for (std::size_t agent = 0; agent < agents; ++agent) {
            const pairs::Row row = found[by_rank[agent]];
            found_first[agent] = row.first;
            next_first[agent] = std::exchange(filled, filled + row.count);
        }
    next_first[agents] = filled;
    std::fill(found_first + agents, found_first_.end(), 0U);
    update.next.set_milestones();

    const bool lines_up = !renumbered && agents != 0;
    rows = {.former_first = lines_up ? &former.row_start[0] : former_first_.data(),
            .former_end = lines_up ? &former.row_start[1] : former_end_.data(),
            .former_targets = former.pair_count() != 0 ? edits_.former_targets : no_pairs,
            .found_first = found_first,
            .found_targets = in_view.pair_count() != 0 ? in_view.targets() : no_pairs,
            .next_first = next_first,
            .next_targets = update.next.target.data(),
            .rank_of = update.targets.next().rank_of.data()};
    // The kernels read the padding too.
    for (const Indices* list : std::initializer_list<const Indices*>{
             &former.row_start, &update.next.row_start, &former_first_, &former_end_})
        if (list->size() != 0)
            std::fill_n(list->end(), kernels::max_lanes, 0U);
    return true;
}

/// Moves `agent` past those that it has matched. Its own row has no more than `length` pairs in either frame.
bool RowMatcher::match_plain_rows(const kernels::RowSources& rows, std::uint32_t length, std::uint32_t& agent,
                                  std::uint32_t end) noexcept {
    if (!make_room(kernels::most_matched_pairs, kernels::most_matched_pairs))
        return false;
    kernels::RowEdits ends{edits_.departures.end(), edits_.arrivals.end()};
    agent = active(kernels::tracking_tables)
                .match_rows[length > kernels::short_row ? 1 : 0](rows, agent, end, ends);
    edits_.departures.set_size(static_cast<std::size_t>(ends.departures - edits_.departures.begin()));
    edits_.arrivals.set_size(static_cast<std::size_t>(ends.arrivals - edits_.arrivals.begin()));
    return true;
}

/// Merges the keys with the pairs that stay. `departure` is the row's first, and `slot` its first next one.
void RowMatcher::place_arrivals(const Update& update, Slots former, const std::uint32_t* departure,
                                std::uint32_t slot) noexcept {
    const Roster& targets = update.targets.next();
    std::sort(keys_.begin(), keys_.end());
    *edits_.departures.end() = no_index;
    std::uint32_t was = former.first;
    for (const std::uint64_t key : keys_) {
        for (; was < former.end; ++was)
            if (*departure == was)
                ++departure;
            else if (key_of(targets, keeps_cones(update) ? edits_.former_cones[was] : 0,
                            edits_.former_targets[was]) < key)
                ++slot;
            else
                break;
        update.next.target[slot] = targets.by_rank[static_cast<std::uint32_t>(key >> 32)];
        if (keeps_cones(update))
            update.next.cone[slot] = static_cast<std::uint32_t>(key);
        edits_.arrivals.push_back(slot++);
    }
}

/// The targets in view are marked, and each former pair takes its mark away. The marks that are left are new.
bool RowMatcher::match_any_row(const Update& update, const pairs::PairList& in_view, std::uint32_t agent,
                               Slots former, Slots next) noexcept {
    const Roster& observers = update.observers.next();
    const std::span<const std::uint32_t> cones = observers.indices_of(agent);
    const std::uint32_t former_count = former.end - former.first, count = next.end - next.first;
    if (!make_room(former_count, count) || !keys_.make_room(count))
        return false;
    std::uint32_t* const marks = marks_.data();
    const std::uint32_t* const former_targets = edits_.former_targets;
    std::uint32_t* const departures = edits_.departures.end();
    std::size_t departed = 0, arrived = 0;
    constexpr std::size_t bits = 32;
    for (std::size_t first = 0; first < cones.size(); first += bits) {
        const std::span<const std::uint32_t> some =
            cones.subspan(first, std::min(bits, cones.size() - first));
        std::size_t marked = 0;
        for (std::size_t i = 0; i < some.size(); ++i) {
            marked += in_view.targets_of(some[i]).size();
            for (const std::uint32_t target : in_view.targets_of(some[i]))
                marks[target] |= 1U << i;
        }
        const auto unmark = [&](std::uint32_t slot, std::size_t i) {
            const std::uint32_t stays = marks[former_targets[slot]] >> i & 1;
            marks[former_targets[slot]] ^= stays << i;
            marked -= stays;
            departures[departed] = slot;
            departed += 1 - stays;
        };
        for (std::uint32_t slot = former.first; slot < former.end; ++slot) {
            const std::uint32_t cone = cones.size() != 1 ? edits_.former_cones[slot] : no_index;
            const std::size_t i =
                cone != no_index ? observers.rank_of[cone] - observers.first_rank[agent] : 0;
            if (i - first < bits)
                unmark(slot, i - first);
        }
        for (std::size_t i = 0; i < some.size() && marked != 0; ++i)
            for (const std::uint32_t target : in_view.targets_of(some[i])) {
                keys_[arrived] = key_of(update.targets.next(), keeps_cones(update) ? some[i] : 0, target);
                arrived += marks[target] >> i & 1;
                marks[target] &= ~(1U << i);
            }
    }
    if (cones.size() > bits)
        std::sort(departures, departures + departed);
    edits_.departures.set_size(edits_.departures.size() + departed);
    keys_.set_size(arrived);
    if (arrived != 0)
        place_arrivals(update, former, departures, next.first);
    return true;
}

bool RowMatcher::run(const Update& update, const pairs::PairList& in_view, std::size_t pair_count) noexcept {
    const Frame& former = update.former;
    Frame& next = update.next;
    const Roster& observers = update.observers.next();
    edits_.departures.set_size(0);
    edits_.arrivals.set_size(0);
    // A burst of either kind gets its room at once.
    const std::size_t fewer = std::min<std::size_t>(pair_count, former.pair_count());
    kernels::RowSources rows{};
    if (!(next.resize_pairs(observers, update.targets.next(), pair_count) && rename(update) &&
          marks_.resize(update.targets.next().size() + 1) &&
          make_room(former.pair_count() - fewer, pair_count - fewer) && find_rows(update, in_view, rows)))
        return false;
    std::fill(marks_.begin(), marks_.end(), 0U);

    std::uint32_t passed = 0;
    for (std::uint32_t agent = 0; agent < observers.agent_count(); passed = rows.former_end[agent - 1]) {
        const Slots was{rows.former_first[agent], rows.former_end[agent]}, now = next.row(agent);
        if (was.first != passed && !depart({passed, was.first}))
            return false;
        const std::uint32_t length = std::max(was.end - was.first, now.end - now.first);
        const bool is_plain = !keeps_cones(update) && length <= 2 * kernels::short_row;
        if (!(is_plain ? match_plain_rows(rows, length, agent, observers.agent_count())
                       : match_any_row(update, in_view, agent++, was, now)))
            return false;
    }
    if (!depart({passed, former.pair_count()}))
        return false;
    assert(former.pair_count() - edits_.departures.size() + edits_.arrivals.size() == pair_count);
    *edits_.departures.end() = *edits_.arrivals.end() = no_index;
    return true;
}

} // namespace sightlane::tracking
