#include "tracking_model.hpp"

#include "tracking_model_checks.hpp"
#include "tracking_model_helpers.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>

namespace support {
namespace {

void move_by(sl::Vec2& v, sl::Vec2 by) { v = {v.x + by.x, v.y + by.y}; }
void move_by(sl::Vec3& v, sl::Vec3 by) { v = {v.x + by.x, v.y + by.y, v.z + by.z}; }

/// Perception's tests hold `explain` to the rule for rims.
template <int D>
bool shows_its_rim(sl::Observers<D> observers, const sl::Targets<D>& targets, std::size_t o, std::size_t t) {
    if (targets.radius[t] == 0)
        return false;
    observers.self = {};
    sl::Explanation why;
    insist_ok(sl::explain(observers, targets, o, t, why));
    return why.reason == sl::SightReason::seen;
}

} // namespace

template <int D>
void TrackingModel<D>::note_last_clear_rays() {
    std::map<Key, Sighting> latest;
    std::set<Key> clear;
    for (const auto& [line, view] : in_view_) {
        if (view.last_clear.seconds > latest[line.first].seconds)
            latest[line.first] = view.last_clear;
        if (view.clear)
            clear.insert(line.first);
    }
    for (auto& [key, known] : known_)
        known.if_lost = known.seen && !clear.contains(key) && latest.at(key).seconds != Sighting{}.seconds
                            ? latest.at(key)
                            : known.shown;
}

/// Ends the views, and returns the contacts that are to end.
template <int D>
auto TrackingModel<D>::apply_forgets() -> std::set<Key> {
    const auto named = [&](Key key) {
        return forgets_.contains(key) || forgotten_targets_.contains(key.second);
    };
    std::erase_if(in_view_, [&](const auto& entry) { return named(entry.first.first); });
    std::set<Key> ending;
    for (const auto& [key, known] : known_)
        if (named(key)) {
            ending.insert(key);
            count(known.seen ? "a seen pair forgotten" : "a memory forgotten");
        }
    forgets_.clear();
    forgotten_targets_.clear();
    return ending;
}

template <int D>
void TrackingModel<D>::hold(std::uint32_t observer, std::map<Line, View>& in_view) {
    for (std::uint32_t t = 0; t < target_ids_.size(); ++t) {
        const Line line{{observer_ids_[observer], target_ids_[t]},
                        {rank_among_equals(target_ids_, t), rank_among_equals(observer_ids_, observer)}};
        if (!in_view_.contains(line))
            continue;
        View& view = in_view[line] = in_view_[line];
        view.held = true;
        view.observer = observer;
        view.target = t;
        if (!options_.occlusion) {
            view.clear = true;
            view.blocked = false;
            view.last_clear = view.last_look;
        }
    }
}

template <int D>
void TrackingModel<D>::look(const sl::Observers<D>& observers, const sl::Targets<D>& targets,
                            const sl::TrackingFrame& frame) {
    const std::size_t n = target_ids_.size();
    position_.clear();
    for (std::size_t t = 0; t < n; ++t)
        if (std::isfinite(targets.position[t].x))
            position_.emplace(target_ids_[t], targets.position[t]);
    sl::MaskBuffer keeps(n), gains(n), open(n);
    std::vector<float> visibility(n), distance(n);
    std::map<Line, View> in_view;
    for (std::uint32_t o = 0; o < observer_ids_.size(); ++o) {
        if (observers.where && !(*observers.where)[o])
            continue;
        if (frame.hold && (*frame.hold)[o]) {
            hold(o, in_view);
            continue;
        }
        std::conditional_t<D == 2, sl::ViewOptions2, sl::ViewOptions3> shape{targets.radius};
        if constexpr (D == 3)
            shape = {targets.radius, observers.vertical_fov_degrees[o], observers.up[o]};
        const sl::Vec<D> eye = observers.eye[o], forward = observers.forward[o];
        const sl::Cone cone = observers.cone[o];
        sl::Cone gain = frame.gain_cone ? (*frame.gain_cone)[o] : cone;
        if (gain.near_radius() == 0)
            gain = gain.with_near_radius(cone.near_radius());
        insist_ok(sl::in_cone(eye, forward, cone, targets.position, keeps, shape));
        insist_ok(sl::in_cone(eye, forward, gain, targets.position, gains, shape));
        insist_ok(sl::line_of_sight(eye, targets.position, observers.occluders, open));
        insist_ok(sl::visibility(eye, forward, cone, targets.position, frame.visibility_factor, visibility,
                                 {options_.edge_visibility, targets.radius}));
        insist_ok(sl::distance(eye, targets.position, distance));
        for (const std::size_t t : keeps) {
            if (is_itself(observers, frame, o, t) || !(open[t] || shows_its_rim(observers, targets, o, t)))
                continue;
            count("in view by its rim", !open[t]);
            const Line line{{observer_ids_[o], target_ids_[t]},
                            {rank_among_equals(target_ids_, t), rank_among_equals(observer_ids_, o)}};
            const View old = in_view_.contains(line) ? in_view_[line] : View{.since = number_};
            View& view = in_view[line] = {old.since,
                                          old.last_ray,
                                          old.clear,
                                          gains[t],
                                          visibility[t] * std::clamp(frame.cone_factor[o], 0.0F, 1.0F),
                                          distance[t],
                                          o,
                                          static_cast<std::uint32_t>(t),
                                          eye,
                                          targets.position[t],
                                          old.last_clear,
                                          old.blocked,
                                          {seconds_, position_.at(target_ids_[t])}};
            if (!options_.occlusion || view.distance == 0) {
                view.clear = true;
                view.blocked = false;
                view.last_clear = view.last_look;
            }
            if (options_.occlusion && view.distance == 0) {
                view.last_ray = number_;
                count("a target at the eye");
            }
        }
    }
    in_view_ = std::move(in_view);
}

template <int D>
auto TrackingModel<D>::sight_of(Key key) const -> Sight {
    Sight sight;
    std::vector<float> best(
        static_cast<std::size_t>(std::count(target_ids_.begin(), target_ids_.end(), key.second)));
    for (auto it = in_view_.lower_bound({key, {}}); it != in_view_.end() && it->first.first == key; ++it)
        if (const View& view = it->second; view.held) {
            sight.keeps = sight.held = true;
        } else if (view.clear && view.visibility >= options_.min_visibility) {
            sight.keeps = true;
            sight.gains = sight.gains || view.in_gain_cone;
            best[it->first.second.first] = std::max(best[it->first.second.first], view.visibility);
        }
    for (const float point : best)
        sight.visibility += point;
    sight.visibility /= static_cast<float>(std::max<std::size_t>(best.size(), 1));
    return sight;
}

template <int D>
void TrackingModel<D>::end(Key key) {
    if ((forgotten_[key] = known_.extract(key).mapped()).alert)
        calmed_.insert(key);
}

template <int D>
void TrackingModel<D>::step(Key key, bool forget, double elapsed) {
    const Sight sight = sight_of(key);
    const bool was_seen = known_.contains(key) && known_[key].seen;
    const bool kept = was_seen && sight.keeps && !forget;
    const bool gained = !was_seen && sight.gains;
    const double in_sight = kept ? elapsed : gained && options_.fill_on_gain ? std::min(elapsed, 0.25) : 0;
    if (known_.contains(key) && !kept) {
        Known& known = known_[key];
        if (was_seen) {
            lost_.insert(key);
            known.recency = 2 * number_;
        }
        count("backdated", known.if_lost.seconds < known.shown.seconds);
        known.seen = false;
        known.shown = known.if_lost;
        known.visibility = 0;
        const bool ends = forget || seconds_ - known.seconds > options_.memory_seconds ||
                          first_index_of(observer_ids_, key.first) == sl::no_index;
        known.meter =
            std::max(0.0, known.meter - options_.drain_per_second * (elapsed - (ends ? 0 : in_sight)));
        if (known.meter == 0 && std::exchange(known.alert, false))
            calmed_.insert(key);
        if (ends)
            end(key);
    }
    if (!kept && !gained)
        return;
    Known& known = known_[key];
    if (gained)
        gained_.insert(key);
    count("resumed", gained && known.meter > 0);
    count("held in sight", sight.held);
    known = {true,
             known.alert,
             static_cast<float>(known.meter),
             seconds_,
             sight.held ? known.visibility : sight.visibility,
             0,
             sight.held ? known.shown : Sighting{seconds_, position_.at(key.second)}};
    if (kept || options_.fill_on_gain) {
        count("gained in a late update", in_sight < elapsed);
        known.meter =
            std::min(1.0F, static_cast<float>(known.meter) +
                               known.visibility * static_cast<float>(options_.fill_per_second * in_sight));
        if (known.meter >= options_.alert_threshold && !std::exchange(known.alert, true))
            alerted_.insert(key);
    }
}

template <int D>
void TrackingModel<D>::apply_stimuli() {
    for (const sl::Stimulus<D>& stimulus : std::exchange(stimuli_, {})) {
        const double then = seconds_ - stimulus.age_seconds;
        count("news too old to remember", seconds_ - then > options_.memory_seconds);
        if (first_index_of(observer_ids_, stimulus.observer) == sl::no_index ||
            seconds_ - then > options_.memory_seconds)
            continue;
        const Key key{stimulus.observer, stimulus.target};
        Known& known = known_.try_emplace(key, Known{.seconds = then}).first->second;
        count(known.seen ? "a stimulus from a seen target" : "a stimulus from an unseen target");
        known.meter = std::min(1.0F, static_cast<float>(known.meter) + stimulus.amount);
        known.seconds = std::max(known.seconds, then);
        if (!known.seen) {
            count("news older than what is known", then < known.shown.seconds);
            if (then >= known.shown.seconds)
                known.shown = {then, stimulus.position};
            known.recency = 2 * number_ + 1;
        }
        if (known.meter >= options_.alert_threshold && !std::exchange(known.alert, true))
            alerted_.insert(key);
    }
}

template <int D>
void TrackingModel<D>::keep_losses_waiting() {
    for (const Key& key : std::exchange(lost_, {}))
        waiting_since_[key] = seconds_;
    for (const auto& [key, since] : std::exchange(waiting_since_, {})) {
        const bool ended =
            forgotten_.contains(key) || first_index_of(target_ids_, key.second) == sl::no_index;
        if (!ended && seconds_ - since <= options_.lose_after_seconds && gained_.erase(key) != 0) {
            count("seen again before it was lost");
        } else if (ended || seconds_ - since >= options_.lose_after_seconds) {
            lost_.insert(key);
            count(ended ? "a wait cut short" : "lost after a wait", since != seconds_);
        } else {
            waiting_since_[key] = since;
        }
    }
}

template <int D>
void TrackingModel<D>::check_update(const sl::Observers<D>& observers, const sl::Targets<D>& targets,
                                    const sl::TrackingFrame& frame, const sl::TrackingOptions& options,
                                    const sl::Tracker<D>& tracker) {
    note_last_clear_rays();
    if (options.occlusion && !options_.occlusion)
        for (auto& [line, view] : in_view_)
            view.clear = view.clear && known_.contains(line.first) && known_[line.first].seen;
    const double elapsed = ++number_ == 1 ? 0 : frame.seconds - seconds_;
    seconds_ = frame.seconds;
    options_ = options;
    last_open_ = options.occlusion ? last_open_ : number_;
    observer_ids_.assign(frame.observer_ids.begin(), frame.observer_ids.end());
    target_ids_.assign(frame.target_ids.begin(), frame.target_ids.end());
    gained_ = lost_ = alerted_ = calmed_ = {};
    forgotten_.clear();

    const std::set<Key> ending = apply_forgets();
    look(observers, targets, frame);
    std::set<Key> keys;
    for (const auto& [key, known] : known_)
        keys.insert(key);
    for (const auto& [line, view] : in_view_)
        count("several lines between two agents", !keys.insert(line.first).second && line.second.first != 0);
    for (const Key& key : keys)
        step(key, ending.contains(key), elapsed);
    apply_stimuli();
    keep_losses_waiting();
    follow_rays(tracker);
    check(tracker);
    check_reasons(observers, targets, frame, tracker);

    (*tally_)["gained"] += gained_.size();
    (*tally_)["alerted"] += alerted_.size();
    (*tally_)["calmed"] += calmed_.size();
    (*tally_)["forgotten"] += forgotten_.size();
    for (const sl::SightEvent& event : tracker.lost())
        count("lost by a despawn",
              event.observer_index == sl::no_index || event.target_index == sl::no_index);
}

/// The least goes first.
template <int D>
std::pair<int, double> TrackingModel<D>::urgency(const View& view) const {
    const std::size_t round = (in_view_.size() - 1) / options_.ray_budget + 1;
    const std::uint64_t waited = number_ - (view.last_ray != 0 ? view.last_ray : view.since - 1);
    if (waited >= 3 * round)
        return {0, 1 / static_cast<double>(waited)};
    if (view.last_ray == 0)
        return {1, view.distance};
    return {2, view.distance / static_cast<double>(waited)};
}

template <int D>
void TrackingModel<D>::follow_rays(const sl::Tracker<D>& tracker) {
    const sl::RayIndices indices = tracker.ray_indices();
    std::vector<Ray>& asked = asked_[number_];
    std::pair<int, double> last{0, 0}, first_passed{3, 0};
    std::size_t candidates = 0;
    for (auto& [line, view] : in_view_) {
        if (!options_.occlusion || options_.ray_budget == 0 || view.distance == 0 || view.held)
            continue;
        ++candidates;
        const std::size_t i = asked.size();
        if (i == indices.observer.size() || indices.observer[i] != view.observer ||
            indices.target[i] != view.target) {
            first_passed = std::min(first_passed, urgency(view));
            continue;
        }
        insist(urgency(view).first == 2 || first_passed != urgency(view), "a tie went to the higher id");
        last = std::max(last, urgency(view));
        view.last_ray = number_;
        asked.push_back({line, view, {seconds_, position_.at(line.first.second)}});
    }
    last.second *= 1 - 1e-6;
    insist(first_passed >= last, "a ray jumped the queue");
    insist(asked.size() == std::min<std::size_t>(options_.ray_budget, candidates),
           "the rays are too few, too many or out of order");
}

template <int D>
void TrackingModel<D>::answer(std::uint64_t ticket, sl::MaskView clear) {
    for (std::size_t i = 0; i < clear.size(); ++i) {
        const Ray& ray = asked_.at(ticket).at(i);
        const auto it = in_view_.find(ray.line);
        if (it == in_view_.end() || it->second.since > ticket) {
            count("a stale answer");
            continue;
        }
        it->second.clear = clear[i];
        it->second.blocked = !clear[i];
        if (clear[i] && ticket > last_open_ && ray.sighting.seconds >= it->second.last_clear.seconds)
            it->second.last_clear = ray.sighting;
    }
}

template <int D>
void TrackingModel<D>::shift_origin(sl::Vec<D> offset) {
    for (auto& [line, view] : in_view_) {
        move_by(view.last_clear.position, offset);
        move_by(view.last_look.position, offset);
    }
    for (auto* contacts : {&known_, &forgotten_})
        for (auto& [key, known] : *contacts)
            move_by(known.shown.position, offset);
    for (auto& [ticket, rays] : asked_)
        for (Ray& ray : rays)
            for (sl::Vec<D>* position : {&ray.view.from, &ray.view.to, &ray.sighting.position})
                move_by(*position, offset);
    for (sl::Stimulus<D>& stimulus : stimuli_)
        move_by(stimulus.position, offset);
}

template class TrackingModel<2>;
template class TrackingModel<3>;

} // namespace support
