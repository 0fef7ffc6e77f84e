// Compares all that a tracker shows with what the model holds. Only tracking_model.cpp includes it.
#pragma once

#include "tracking_model.hpp"
#include "tracking_model_helpers.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace support {

using namespace model;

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
            if (!seen && frame.hold && (*frame.hold)[o] && (!observers.where || (*observers.where)[o])) {
                insist(why.reason == Reason::held, "explain does not say that the observer is held");
                continue;
            }
            if (seen || it == in_view_.end()) {
                insist((why.reason == Reason::seen) == seen &&
                           (why.reason <= Reason::blocked || why.reason == Reason::no_forward),
                       "explain disagrees about sight");
                insist(why.reason < Reason::itself ||
                           (why.reason == Reason::itself) == is_itself(observers, frame, o, t),
                       "explain disagrees about who the observer is");
                continue;
            }
            const View& view = it->second;
            const Reason expected = !view.clear
                                        ? (view.blocked ? Reason::answered_blocked : Reason::waiting_for_ray)
                                    : !view.in_gain_cone                        ? Reason::outside_gain_cone
                                    : view.visibility < options_.min_visibility ? Reason::too_faint
                                    : options_.occlusion                        ? Reason::waiting_for_ray
                                                                                : Reason::just_forgotten;
            const bool may_blame_forward =
                expected == Reason::outside_gain_cone &&
                std::bit_cast<std::array<float, D>>(observers.forward[o]) == std::array<float, D>{};
            insist(why.reason == expected || (may_blame_forward && why.reason == Reason::no_forward),
                   "explain gives the wrong reason");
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

} // namespace support
