#include "src/tracking/history.hpp"

#include <algorithm>
#include <cfloat>

namespace sightlane::tracking {
namespace {

namespace pair_state = kernels::pair_state;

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

/// Leaves the slots past the last pair free for blanks and `no_index`.
constexpr std::size_t most_pairs = 0x7fffffffU;

Status check_ids(std::size_t count, std::span<const std::uint64_t> ids) {
    if (ids.size() != count)
        return Status::size_mismatch;
    return count != 0 && ids.data() == nullptr ? Status::invalid_argument : Status::ok;
}

Status check_sizes(std::size_t observers, std::size_t targets, const TrackingFrame& frame) {
    for (const Status status :
         {check_ids(observers, frame.observer_ids), check_ids(targets, frame.target_ids),
          frame.gain_cone ? check_inputs(observers, *frame.gain_cone) : Status::ok,
          check_inputs(targets, frame.visibility_factor)})
        if (status != Status::ok)
            return status;
    return Status::ok;
}

} // namespace

Status History::check(const pairs::Scene& scene, const TrackingFrame& given,
                      const TrackingOptions& options) const noexcept {
    const double earliest = frame().number != 0 ? frame().seconds : -DBL_MAX;
    const bool valid = given.seconds >= earliest && given.seconds <= DBL_MAX &&
                       options.memory_seconds >= 0.0F && options.fill_per_second >= 0.0F &&
                       options.drain_per_second >= 0.0F && options.alert_threshold > 0.0F &&
                       options.alert_threshold <= 1.0F;
    return valid ? check_sizes(scene.observer_count, scene.target_count, given) : Status::invalid_argument;
}

Status History::update(const pairs::Scene& scene, const TrackingFrame& given,
                       const TrackingOptions& options) noexcept {
    if (const Status status = check(scene, given, options); status != Status::ok)
        return status;
    Query query = options.query;
    query.max_pairs = std::min(query.max_pairs, most_pairs);
    query.sorted = false;
    Frame& former = frames_[current_];
    Frame& next = frames_[1 - current_];
    const double elapsed = former.number != 0 ? given.seconds - former.seconds : 0.0;
    next.number = former.number + 1;
    next.last_open = options.occlusion ? former.last_open : next.number;
    next.seconds = given.seconds;
    // Two empties any meter, and keeps the clock small enough for a double to tell meters apart.
    next.drained = former.drained + progress(options.drain_per_second, elapsed, 2.0);

    Status status = observer_change_.follow(former.observers, given.observer_ids, next.observers);
    if (status == Status::ok)
        status = target_change_.follow(former.targets, given.target_ids, next.targets);
    if (status == Status::ok)
        status = engine_.update(scene, query);
    if (status != Status::ok)
        return status;

    const kernels::PairRules rules{
        .forced = options.occlusion ? 0 : pair_state::clear,
        .overdue_age = overdue_age(engine_.pairs().pair_count(), options.ray_budget),
        .fill = static_cast<float>(progress(options.fill_per_second, elapsed, double{FLT_MAX})),
        .alert_threshold = options.alert_threshold};
    const bool rationed =
        options.occlusion && options.ray_budget != 0 && options.ray_budget < engine_.pairs().pair_count();
    const Update update{scene,          given, options, engine_.pairs(), former, next, observer_change_,
                        target_change_, rules, rationed};
    if (!(pairs_.run(update) && changes_.find(update, pairs_.moved_to, memories_) &&
          rays_.issue(update, pairs_.urgency)))
        return Status::out_of_memory;

    changes_.commit(update, memories_);
    rays_.commit(update, pairs_.moved_to);
    current_ = 1 - current_;
    return Status::ok;
}

Status History::assign(const History& other) noexcept {
    if (!(frames_[1 - current_].assign(other.frame()) && rays_.reserve_for(other.rays_) &&
          memories_.assign(other.memories_)))
        return Status::out_of_memory;
    rays_.assign(other.rays_);
    current_ = 1 - current_;
    return Status::ok;
}

Contact3 History::seen_contact(std::uint32_t slot) const noexcept {
    const Frame& now = frame();
    return {.target = now.targets.ids[now.target[slot]],
            .last_seen_seconds = now.seconds,
            .last_seen_position = now.positions[now.target[slot]],
            .visibility = now.visibility[slot],
            .awareness = now.meter[slot],
            .seen = true,
            .alert = (now.state[slot] & pair_state::alert) != 0};
}

Contact3 History::remembered_contact(const Memory& memory) const noexcept {
    const float awareness = awareness_of(memory, frame().drained);
    return {.target = memory.target,
            .last_seen_seconds = memories_.sighted_seconds(memory),
            .last_seen_position = memory.position,
            .awareness = awareness,
            .alert = memory.alert && awareness > 0.0F};
}

bool History::find_contact(std::uint64_t observer, std::uint64_t target, Contact3& contact) const noexcept {
    const Frame& now = frame();
    const std::uint32_t rank = now.observers.rank_of(observer);
    if (rank == no_index)
        return false;
    for (std::uint32_t i = now.row_start[rank]; i < now.row_start[rank + 1]; ++i)
        if (now.targets.ids[now.target[i]] == target && is_seen(i)) {
            contact = seen_contact(i);
            return true;
        }
    const Memory* memory = memories_.find(observer, target);
    if (memory != nullptr)
        contact = remembered_contact(*memory);
    return memory != nullptr;
}

} // namespace sightlane::tracking
