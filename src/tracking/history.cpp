#include "src/tracking/history.hpp"

#include "src/core/backend.hpp"
#include "src/tracking/groups.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// Slots are compared as signed integers.
constexpr std::size_t most_pairs = 0x7fffffffU;

/// `rate * seconds`, at most `limit`. Either may be infinite.
double progress(float rate, double seconds, double limit) {
    const double amount = rate > 0.0F && seconds > 0.0 ? double{rate} * seconds : 0.0;
    return amount < limit ? amount : limit;
}

/// Three rounds of the whole queue. An overdue pair waits at most one more: only pairs that have waited as
/// long go before it, each once.
std::uint32_t overdue_age(std::uint64_t pairs, std::uint64_t budget) {
    const std::uint64_t round = budget != 0 ? (pairs + budget - 1) / budget : 0;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(3 * round, pair_state::age));
}

Status check_ids(std::size_t count, std::span<const std::uint64_t> ids) {
    if (ids.size() != count)
        return Status::size_mismatch;
    return count != 0 && ids.data() == nullptr ? Status::invalid_argument : Status::ok;
}

void copy_positions(const Input<float> input, const List<Vec3>& list) {
    const std::span<Vec3> positions(list.data(), list.size());
    if (input.single)
        return std::fill(positions.begin(), positions.end(),
                         Vec3{input.at(0, 0), input.at(1, 0), input.width == 3 ? input.at(2, 0) : 0.0F});
    if (input.width == 2)
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] = {input.arrays[0][i], input.arrays[1][i], 0.0F};
    else if (!positions.empty())
        active(kernels::perception_tables)
            .by_dimension[1]
            .interleave(input.arrays, 0, positions.size(), &positions[0].x);
}

bool is_fraction(float value) { return value >= 0.0F && value <= 1.0F; }

} // namespace

Status check_frame(const pairs::Scene& scene, const TrackingFrame& frame,
                   const TrackingOptions& options) noexcept {
    if (!(options.memory_seconds >= 0.0F && options.fill_per_second >= 0.0F &&
          options.drain_per_second >= 0.0F && options.alert_threshold > 0.0F &&
          options.alert_threshold <= 1.0F && is_fraction(options.min_visibility) &&
          is_fraction(options.edge_visibility)) ||
        (frame.grouped && options.query.nearest != 0))
        return Status::invalid_argument;
    for (const Status status :
         {check_ids(scene.observer_count, frame.observer_ids),
          check_ids(scene.target_count, frame.target_ids),
          frame.gain_cone ? check_inputs(scene.observer_count, *frame.gain_cone) : Status::ok,
          check_inputs(scene.target_count, frame.visibility_factor),
          check_inputs(scene.observer_count, frame.cone_factor)})
        if (status != Status::ok)
            return status;
    return Status::ok;
}

Status History::prepare_rosters(const TrackingFrame& given) noexcept {
    if (!observers.prepare(given.observer_ids) || !targets.prepare(given.target_ids))
        return Status::out_of_memory;
    return given.grouped || !(observers.next().has_groups() || targets.next().has_groups())
               ? Status::ok
               : Status::invalid_argument;
}

Status History::update(const pairs::Scene& scene, const TrackingFrame& given,
                       const TrackingOptions& options) noexcept {
    const Frame& former = frames[current];
    Frame& next = frames[1 - current];
    if (!(given.seconds >= (former.number != 0 ? former.seconds : -DBL_MAX) && given.seconds <= DBL_MAX))
        return Status::invalid_argument;
    Query query = options.query;
    query.max_pairs = std::min(query.max_pairs, most_pairs);
    query.sorted = false;
    Status status = check_frame(scene, given, options);
    if (status == Status::ok)
        status = prepare_rosters(given);
    if (status == Status::ok)
        status = engine_.update(scene, query);
    if (status != Status::ok)
        return status;
    pairs::PairList& in_view = engine_.pairs();
    const std::size_t pair_count =
        targets.next().has_groups() ? skip_own_points(scene, targets.next(), in_view) : in_view.pair_count();

    const double elapsed = former.number != 0 ? given.seconds - former.seconds : 0.0;
    next.number = former.number + 1;
    next.last_open = options.occlusion ? former.last_open : next.number;
    next.seconds = given.seconds;
    // Two empties any meter, and keeps the clock small enough for a double to tell meters apart.
    next.drained = former.drained + progress(options.drain_per_second, elapsed, 2.0);
    if (!next.positions.resize(scene.target_count) || !forgets_.prepare(queue))
        return Status::out_of_memory;
    copy_positions(scene.position, next.positions);

    const kernels::PairRules rules{
        .overdue_age = overdue_age(pair_count, options.ray_budget),
        .min_visibility = options.min_visibility,
        .fill = static_cast<float>(progress(options.fill_per_second, elapsed, double{FLT_MAX})),
        .alert_threshold = options.alert_threshold};
    ObserverRecords records{};
    if (pair_count != 0)
        records = {engine_.eyes_were_targets() ? &next.positions.data()->x : nullptr,
                   engine_.forward_records()};
    const Update update{scene, given, options, former, next, observers, targets, forgets_, rules, records};
    Changes changes(update, queue, rays.sightings(), changes_, memories);
    if (!(rows_.run(update, in_view, pair_count) && step_pairs(update, rows_.edits(), step_)))
        return Status::out_of_memory;
    if (targets.next().has_groups())
        share_positions(targets.next(), next.positions);
    if (!(rays.issue(update, step_.urgency) && changes.prepare(step_)))
        return Status::out_of_memory;

    changes.commit();
    rays.commit(update, rows_.edits());
    observers.commit();
    targets.commit();
    queue.clear();
    current = 1 - current;
    if (updates_ < 2 && ++updates_ == 2)
        release_first_burst();
    return Status::ok;
}

/// The first update gains every pair at once, which says nothing of those to come.
void History::release_first_burst() noexcept {
    frames[1 - current].gained.release();
    rows_.release_arrivals();
    changes_.slots.release();
    changes_.gains.release();
}

Status State::assign(const State& other) noexcept {
    if (!(observers.prepare_copy(other.observers.current()) &&
          targets.prepare_copy(other.targets.current()) &&
          frames[1 - current].assign(other.frame(), observers.next(), targets.next()) &&
          rays.reserve_for(other.rays, other.frame()) && queue.reserve_for(other.queue) &&
          memories.assign(other.memories)))
        return Status::out_of_memory;
    rays.assign(other.rays);
    queue.assign(other.queue);
    observers.commit();
    targets.commit();
    current = 1 - current;
    return Status::ok;
}

void State::shift_origin(Vec3 offset) noexcept {
    frame().shift_origin(offset);
    rays.shift_origin(frame(), offset);
    memories.shift_origin(offset);
    for (Stimulus3& stimulus : queue.stimuli)
        shift(stimulus.position, offset);
}

Contact3 State::seen_contact(std::uint32_t slot) const noexcept {
    const Frame& now = frame();
    return {.target = targets.current().ids[now.target[slot]],
            .last_seen_seconds = now.seconds,
            .last_seen_position = now.positions[now.target[slot]],
            .visibility = now.visibility[slot],
            .awareness = now.meter[slot],
            .seen = true,
            .alert = now.has(slot, pair_state::alert)};
}

std::optional<Contact3> State::contact(IdPair ids) const noexcept {
    const std::uint32_t agent = observers.current().find_agent(ids.observer);
    if (agent == no_index)
        return std::nullopt;
    if (const std::optional<Memory> memory = memories.find(agent, ids.target))
        return memory->contact(frame().drained);
    const std::uint32_t slot = frame().find_seen(agent, targets.current(), ids.target);
    return slot != no_index ? std::optional(seen_contact(slot)) : std::nullopt;
}

std::size_t State::contact_count(std::uint64_t observer) const noexcept {
    const std::uint32_t agent = observers.current().find_agent(observer);
    return agent != no_index ? std::size_t{frame().seen_count[agent]} + memories.count(agent) : 0;
}

} // namespace sightlane::tracking
