// After the search an update has three parts, so that one that fails changes nothing:
//
//   plan        builds the next frame. It is given a `Draft`, through which the state cannot be written.
//   make room   grows the memories and tickets, which changes nothing that a user can observe.
//   commit      cannot fail. It changes the memories and tickets, and goes over to the next frame.
#include "src/tracking/update.hpp"

#include "src/core/refuse.hpp"
#include "src/core/tasks.hpp"
#include "src/search/refusals.hpp"
#include "src/tracking/groups.hpp"
#include "src/tracking/hold.hpp"
#include "src/tracking/waiting.hpp"

namespace sightlane::tracking {
namespace {

/// The longest that a target is taken to have been in sight before the update that gains it.
constexpr double most_seconds_on_gain = 0.25;

/// `rate * seconds`, at most `limit`. Either may be infinite.
double progress(float rate, double seconds, double limit) {
    const double amount = rate > 0.0F && seconds > 0.0 ? double{rate} * seconds : 0.0;
    return amount < limit ? amount : limit;
}

/// Sets the spare frame's clock, and works out how far the meters move.
Draft start_draft(State& state, const scene::Scene& scene, const TrackingFrame& given,
                  const TrackingOptions& options, const Forgets& forgets) {
    const Frame& former = state.frame();
    const auto fill_in = [&](double seconds) {
        return static_cast<float>(progress(options.fill_per_second, seconds, double{FLT_MAX}));
    };
    const auto drained_after = [&](double seconds) {
        // Two empties any meter, and keeps the clock small enough for a double to tell meters apart.
        return former.drained + progress(options.drain_per_second, seconds, 2.0);
    };
    const double elapsed = former.number != 0 ? given.seconds - former.seconds : 0.0;
    const double in_sight_on_gain = options.fill_on_gain ? std::min(elapsed, most_seconds_on_gain) : 0.0;

    Frame& next = state.spare_frame();
    next.number = former.number + 1;
    next.last_open = options.occlusion ? former.last_open : next.number;
    next.seconds = given.seconds;
    next.drained = drained_after(elapsed);
    return {.scene = scene,
            .given = given,
            .options = options,
            .observers = state.observers,
            .targets = state.targets,
            .forgets = forgets,
            .former = former,
            .next = next,
            .fill = fill_in(elapsed),
            .gain_fill = fill_in(in_sight_on_gain),
            .drained_on_gain = drained_after(elapsed - in_sight_on_gain),
            .has_smoke = scene.occluders.has_smoke()};
}

Status rank_ids(Rosters& observers, Rosters& targets, const TrackingFrame& given) {
    if (!observers.prepare(given.observer_ids) || !targets.prepare(given.target_ids))
        return refuse(Status::out_of_memory,
                      "the tracker's allocator has no room for observer_ids and target_ids; give it more");
    if (!given.grouped && observers.next().has_groups())
        return refuse(Status::invalid_argument,
                      "observer_ids holds an id twice; set grouped if that is meant",
                      observers.next().first_repeat());
    if (!given.grouped && targets.next().has_groups())
        return refuse(Status::invalid_argument, "target_ids holds an id twice; set grouped if that is meant",
                      targets.next().first_repeat());
    return given.hold ? check_held_agents(observers.next(), *given.hold) : Status::ok;
}

bool copy_positions(const Draft& draft) {
    if (!draft.next.positions.resize(draft.scene.target_count))
        return false;
    run_over_range(draft.executor(), draft.scene.target_count, 4096, [&](Range range) {
        const Input<float> from = draft.scene.position;
        Vec3* const to = draft.next.positions.data();
        static constexpr float zero = 0.0F;
        const float* const z = from.width == 3 ? from.arrays[2] : &zero;
        const std::size_t step = from.single ? 0 : 1, z_step = from.width == 3 ? step : 0;
        for (std::size_t i = range.first; i < range.first + range.count; ++i)
            to[i] = {from.arrays[0][i * step], from.arrays[1][i * step], z[i * z_step]};
    });
    return true;
}

bool has_own_limit(const Query& query) { return query.max_pairs != Query{}.max_pairs; }

/// Pairs are compared as signed integers, so there are never 2^31.
std::size_t most_pairs(const Draft& draft) {
    const std::uint64_t agents = std::uint64_t{draft.scene.observer_count} + draft.scene.target_count;
    const Query& query = draft.options.query;
    return static_cast<std::size_t>(std::min<std::uint64_t>(
        has_own_limit(query) ? query.max_pairs : (std::uint64_t{1} << 23) + 16 * agents, 0x7fffffffU));
}

Status refuse_crowd(const Draft& draft) {
    if (has_own_limit(draft.options.query))
        return search::refuse_pairs();
    return refuse(Status::too_many_pairs,
                  "more pairs are in view than a tracker takes by default, as when a crowd shares a spawn "
                  "point; spread it out, leave it out with where, or set query.max_pairs");
}

Status refuse_memory_for_pairs() {
    return refuse(
        Status::out_of_memory,
        "the tracker's allocator has no room for the pairs in view; give it more, or shorten the cones");
}

Status refuse_memory_for_rays() {
    return refuse(Status::out_of_memory,
                  "the tracker's allocator has no room for the rays; give it more, or lower ray_budget");
}

} // namespace

Status Updater::update(State& state, scene::Scene& scene, const TrackingFrame& given,
                       const TrackingOptions& options) noexcept {
    if (state.frame().number != 0 && given.seconds < state.frame().seconds)
        return refuse(Status::invalid_argument,
                      "seconds is less than in the last update; start a new tracker when the clock is reset");
    if (const Status status = rank_ids(state.observers, state.targets, given); status != Status::ok)
        return status;
    if (!forgets_.prepare(state.queue))
        return refuse(Status::out_of_memory,
                      "the tracker's allocator has no room to sort the forgets; give it more");
    if (given.grouped && scene.same_index &&
        !name_selves_by_id(state.observers.next(), state.targets.next(), selves_, scene))
        return refuse(Status::out_of_memory,
                      "the tracker's allocator has no room to match same_index by id; give it more");

    const Draft draft = start_draft(state, scene, given, options, forgets_);
    const scene::PairList* in_view = nullptr;
    Status status = search(draft, in_view);
    if (status != Status::ok)
        return status;
    if (!copy_positions(draft))
        return refuse_memory_for_pairs();
    // The first two are never quiet, so that both frames have their room.
    if (updates_ == 2 && quiet_.plan(state, draft, *in_view)) {
        QuietUpdate::commit(state);
        return Status::ok;
    }
    status = plan(draft, *in_view);
    if (status == Status::ok)
        status = make_room(state, draft);
    if (status == Status::ok)
        commit(state, draft);
    return status;
}

Status Updater::plan(const Draft& draft, const scene::PairList& in_view) noexcept {
    if (!renaming_.prepare(draft) || !rows_.list(draft, in_view, renaming_))
        return refuse_memory_for_pairs();
    // The search has not counted the held pairs.
    if (rows_.pair_count() > most_pairs(draft))
        return refuse_crowd(draft);
    if (!draft.next.resize_pairs(draft.observers.next(), draft.targets.next(),
                                 static_cast<std::size_t>(rows_.pair_count())))
        return refuse_memory_for_pairs();
    draft.next.index_rows();
    if (!(matcher_.match(draft, in_view, renaming_, rows_) &&
          step_pairs(draft, renaming_, rows_, matcher_.edits(), outcome_) && changes_.list(draft, outcome_)))
        return refuse_memory_for_pairs();
    return rays_.choose(draft, outcome_.urgency) ? Status::ok : refuse_memory_for_rays();
}

Status Updater::make_room(State& state, const Draft& draft) noexcept {
    if (!state.tickets.reserve(draft.next))
        return refuse_memory_for_rays();
    if (!remembering_.make_room(draft, changes_, state) || !make_room_for_waiting(draft))
        return refuse(
            Status::out_of_memory,
            "the tracker's allocator has no room for memories; give it more, or lower memory_seconds");
    return Status::ok;
}

void Updater::commit(State& state, const Draft& draft) noexcept {
    remembering_.commit(draft, changes_, state);
    keep_losses_waiting(draft);
    state.tickets.commit(draft.former, draft.next, matcher_.edits(), rays_.chosen(), rays_.at_the_eye());
    state.queue.clear();
    state.turn_over();
    if (updates_ < 2 && ++updates_ == 2)
        release_first_gains(state);
}

/// Finds the pairs in view of the observers that are not held.
Status Updater::search(const Draft& draft, const scene::PairList*& in_view) noexcept {
    Query query = draft.options.query;
    query.max_pairs = most_pairs(draft);
    query.sorted = false;
    Status status = Status::ok;
    if (draft.given.hold) {
        scene::Scene looking = draft.scene;
        if (!leave_out_the_held(*draft.given.hold, searched_, looking))
            return refuse_memory_for_pairs();
        status = engine_.update(looking, query);
    } else {
        status = engine_.update(draft.scene, query);
    }
    if (status != Status::ok)
        return last_failure().cause == search::too_many_pairs ? refuse_crowd(draft) : status;

    in_view = &engine_.pairs();
    if (!may_see_own_points(draft))
        return Status::ok;
    in_view = &without_selves_;
    return copy_without_own_points(draft, engine_.pairs(), without_selves_) ? Status::ok
                                                                            : refuse_memory_for_pairs();
}

/// The first update gains every pair at once, which says nothing of those to come.
void Updater::release_first_gains(State& state) noexcept {
    state.spare_frame().gained.release();
    changes_.release_gains();
    remembering_.release_gains();
}

} // namespace sightlane::tracking
