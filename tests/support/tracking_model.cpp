#include "tracking_model.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace support {
namespace {

namespace sl = sightlane;

void insist(bool condition, const char* otherwise) {
    if (!condition)
        throw std::logic_error(otherwise);
}

void insist_ok(sl::Status status) { insist(status == sl::Status::ok, "a call of the model's own failed"); }

bool same_place(sl::Vec2 a, sl::Vec2 b) { return a.x == b.x && a.y == b.y; }
bool same_place(sl::Vec3 a, sl::Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
void move_by(sl::Vec2& v, sl::Vec2 by) { v = {v.x + by.x, v.y + by.y}; }
void move_by(sl::Vec3& v, sl::Vec3 by) { v = {v.x + by.x, v.y + by.y, v.z + by.z}; }

std::uint32_t first_index_of(const std::vector<std::uint64_t>& ids, std::uint64_t id) {
    const auto found = std::find(ids.begin(), ids.end(), id);
    return found != ids.end() ? static_cast<std::uint32_t>(found - ids.begin()) : sl::no_index;
}

std::size_t rank_among_equals(const std::vector<std::uint64_t>& ids, std::size_t index) {
    return static_cast<std::size_t>(std::count(ids.data(), ids.data() + index, ids[index]));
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
        known.if_lost = known.seen && !clear.contains(key) ? latest.at(key) : known.shown;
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
        std::conditional_t<D == 2, sl::ViewOptions2, sl::ViewOptions3> shape{targets.radius};
        if constexpr (D == 3)
            shape = {targets.radius, observers.vertical_fov_degrees[o], observers.up[o]};
        const sl::Vec<D> eye = observers.eye[o], forward = observers.forward[o];
        const sl::Cone cone = observers.cone[o], gain = frame.gain_cone ? (*frame.gain_cone)[o] : cone;
        insist_ok(sl::in_cone(eye, forward, cone, targets.position, keeps, shape));
        insist_ok(sl::in_cone(eye, forward, gain, targets.position, gains, shape));
        insist_ok(sl::line_of_sight(eye, targets.position, observers.occluders, open));
        insist_ok(sl::visibility(eye, forward, cone, targets.position, frame.visibility_factor, visibility,
                                 {options_.edge_visibility}));
        insist_ok(sl::distance(eye, targets.position, distance));
        const std::uint32_t self = observers.self.is_same_index() ? o : observers.self.indices()[o];
        for (const std::size_t t : keeps) {
            if (!open[t] || (self < n && target_ids_[self] == target_ids_[t]))
                continue;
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
                                          old.blocked};
            if (!options_.occlusion || view.distance == 0) {
                view.clear = true;
                view.blocked = false;
                view.last_clear = {seconds_, position_.at(target_ids_[t])};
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
        if (const View& view = it->second; view.clear && view.visibility >= options_.min_visibility) {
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
        if (ends || !(gained && options_.fill_on_gain))
            known.meter = std::max(0.0, known.meter - options_.drain_per_second * elapsed);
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
    known = {true,
             known.alert,
             static_cast<float>(known.meter),
             seconds_,
             sight.visibility,
             0,
             {seconds_, position_.at(key.second)}};
    if (kept || options_.fill_on_gain) {
        known.meter =
            std::min(1.0F, static_cast<float>(known.meter) +
                               sight.visibility * static_cast<float>(options_.fill_per_second * elapsed));
        if (known.meter >= options_.alert_threshold && !std::exchange(known.alert, true))
            alerted_.insert(key);
    }
}

template <int D>
void TrackingModel<D>::apply_stimuli() {
    for (const sl::Stimulus<D>& stimulus : std::exchange(stimuli_, {})) {
        if (first_index_of(observer_ids_, stimulus.observer) == sl::no_index)
            continue;
        const Key key{stimulus.observer, stimulus.target};
        Known& known = known_[key];
        count(known.seen ? "a stimulus from a seen target" : "a stimulus from an unseen target");
        known.meter = std::min(1.0F, static_cast<float>(known.meter) + stimulus.amount);
        known.seconds = seconds_;
        if (!known.seen) {
            known.shown = {seconds_, stimulus.position};
            known.recency = 2 * number_ + 1;
        }
        if (known.meter >= options_.alert_threshold && !std::exchange(known.alert, true))
            alerted_.insert(key);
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
        if (!options_.occlusion || options_.ray_budget == 0 || view.distance == 0)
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
    for (auto& [line, view] : in_view_)
        move_by(view.last_clear.position, offset);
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

template <int D>
void TrackingModel<D>::check_reasons(const sl::Observers<D>& observers, const sl::Targets<D>& targets,
                                     const sl::TrackingFrame& frame, const sl::Tracker<D>& tracker) {
    using Reason = sl::SightReason;
    for (std::size_t o = 0; o < std::min<std::size_t>(observer_ids_.size(), 12); ++o)
        for (std::size_t t = 0; t < std::min<std::size_t>(target_ids_.size(), 12); ++t) {
            sl::Explanation why;
            insist_ok(tracker.explain(observers, targets, frame, options_, o, t, why));
            const Key key{observer_ids_[o], target_ids_[t]};
            const bool seen = known_.contains(key) && known_[key].seen;
            const auto it = in_view_.find(
                {key, {rank_among_equals(target_ids_, t), rank_among_equals(observer_ids_, o)}});
            if (seen || it == in_view_.end()) {
                insist((why.reason == Reason::seen) == seen && why.reason <= Reason::blocked,
                       "explain disagrees about sight");
                continue;
            }
            const View& view = it->second;
            const Reason expected = !view.clear
                                        ? (view.blocked ? Reason::answered_blocked : Reason::waiting_for_ray)
                                    : !view.in_gain_cone                        ? Reason::outside_gain_cone
                                    : view.visibility < options_.min_visibility ? Reason::too_faint
                                    : options_.occlusion                        ? Reason::waiting_for_ray
                                                                                : Reason::just_forgotten;
            insist(why.reason == expected, "explain gives the wrong reason");
            count(sl::to_string(expected));
        }
}

template <int D>
void TrackingModel<D>::check_events(std::span<const sl::SightEvent> events, const std::set<Key>& keys) const {
    const auto same = [&](const sl::SightEvent& event, const Key& key) {
        return Key(event.observer, event.target) == key &&
               event.observer_index == first_index_of(observer_ids_, key.first) &&
               event.target_index == first_index_of(target_ids_, key.second);
    };
    insist(std::equal(events.begin(), events.end(), keys.begin(), keys.end(), same), "the events differ");
}

template <int D>
void TrackingModel<D>::check_contact(const sl::Contact<D>& contact, std::uint64_t target,
                                     const Known& known) {
    insist(contact.target == target && contact.seen == known.seen && contact.alert == known.alert,
           "a contact's target or flags differ");
    insist(contact.last_seen_seconds == known.shown.seconds &&
               same_place(contact.last_seen_position, known.shown.position),
           "a contact's time or place differs");
    insist(contact.visibility == known.visibility && std::abs(contact.awareness - known.meter) <= 1e-7,
           "a contact's visibility or meter differs");
}

template <int D>
void TrackingModel<D>::check_contacts(const sl::Tracker<D>& tracker, std::uint32_t index) const {
    const std::uint64_t observer = observer_ids_[index];
    std::vector<std::pair<Key, Known>> expected(known_.lower_bound({observer, 0}),
                                                known_.upper_bound({observer, ~std::uint64_t{0}}));
    std::stable_sort(expected.begin(), expected.end(), [](const auto& a, const auto& b) {
        return std::pair(a.second.seen, a.second.recency) > std::pair(b.second.seen, b.second.recency);
    });
    std::vector<sl::Contact<D>> contacts(expected.size() + 1);
    insist(tracker.contact_count(observer) == expected.size() &&
               tracker.contacts_of(observer, contacts).size() == expected.size(),
           "the count of contacts differs");
    std::vector<std::uint32_t> seen;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto& [key, known] = expected[i];
        check_contact(contacts[i], key.second, known);
        check_contact(tracker.contact(observer, key.second).value_or(sl::Contact<D>{~key.second}), key.second,
                      known);
        if (known.seen && index == first_index_of(observer_ids_, observer))
            seen.push_back(first_index_of(target_ids_, key.second));
    }
    insist(std::ranges::equal(tracker.targets_of(index), seen), "targets_of differs");
}

template <int D>
void TrackingModel<D>::check(const sl::Tracker<D>& tracker) const {
    insist(tracker.pair_count() == in_view_.size(), "the count of pairs differs");
    check_events(tracker.gained(), gained_);
    check_events(tracker.lost(), lost_);
    check_events(tracker.alerted(), alerted_);
    check_events(tracker.calmed(), calmed_);

    std::vector<sl::SightEvent> events;
    for (const sl::ForgottenEvent<D>& event : tracker.forgotten())
        events.push_back({event.observer, event.target, event.observer_index, event.target_index});
    std::set<Key> keys;
    for (const auto& [key, known] : forgotten_)
        keys.insert(key);
    check_events(events, keys);
    for (const sl::ForgottenEvent<D>& event : tracker.forgotten()) {
        const Key key{event.observer, event.target};
        check_contact(event.contact, event.target, forgotten_.at(key));
        insist(tracker.contact(event.observer, event.target).has_value() == known_.contains(key),
               "a forgotten contact lives on");
    }
    for (std::uint32_t index = 0; index < observer_ids_.size(); ++index)
        check_contacts(tracker, index);

    const sl::Rays<D> rays = tracker.rays();
    insist(rays.ticket == number_ && rays.size() == (number_ != 0 ? asked_.at(number_).size() : 0),
           "the ticket or the count of rays differs");
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Ray& ray = asked_.at(number_)[i];
        insist(Key(rays.observer[i], rays.target[i]) == ray.line.first &&
                   same_place(rays.from[i], ray.view.from) && same_place(rays.to[i], ray.view.to) &&
                   tracker.ray_indices().observer[i] == ray.view.observer &&
                   tracker.ray_indices().target[i] == ray.view.target,
               "a ray differs");
    }
}

template class TrackingModel<2>;
template class TrackingModel<3>;

} // namespace support
