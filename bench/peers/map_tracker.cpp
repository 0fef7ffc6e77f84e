#include "peers/map_tracker.hpp"

#include "harness/rows.hpp"

#include <sightlane/geometry.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <bit>

namespace bench {
namespace {

std::uint32_t urgency(std::uint32_t age, bool asked, float distance_squared, std::size_t overdue_age) {
    if (age >= overdue_age)
        return (1U << 29) - age;
    const auto waited = static_cast<float>(age);
    const float nearness = asked ? distance_squared / (waited * waited) : distance_squared;
    return (asked ? 2U << 29 : 1U << 29) + (std::bit_cast<std::uint32_t>(nearness) >> 2);
}

} // namespace

void MapTracker::measure(const sl::Observers3& observers, const sl::Targets3& targets,
                         const sl::TrackingFrame& frame, const sl::TrackingOptions& options) {
    must(perception_.update(observers, targets));
    const std::size_t count = perception_.pair_count();
    for (sl::Vec3Buffer* buffer : {&eye_, &forward_, &position_})
        buffer->resize(count);
    in_gain_cone_.resize(count);
    visibility_.resize(count);
    distance_squared_.resize(count);
    const sl::Vec3Span eyes = eye_, forwards = forward_, positions = position_;
    const sl::Vec3View all = targets.position.view();
    for (std::size_t o = 0, i = 0; o < perception_.observer_count(); ++o) {
        const sl::Vec3 eye = observers.eye[o], forward = observers.forward[o];
        for (const std::uint32_t t : perception_.targets_of(o)) {
            eyes.set(i, eye);
            forwards.set(i, forward);
            positions.set(i++, all[t]);
        }
    }
    sl::Cone gain_cone = frame.gain_cone->value();
    if (gain_cone.near_radius() == 0)
        gain_cone = gain_cone.with_near_radius(observers.cone.value().near_radius());
    must(sl::in_cone(eye_, forward_, gain_cone, position_, in_gain_cone_));
    must(sl::visibility(eye_, forward_, observers.cone, position_, frame.visibility_factor, visibility_,
                        {options.edge_visibility}));
    if (options.occlusion)
        must(sl::distance_squared(eye_, position_, distance_squared_));
}

void MapTracker::gain(const Key& key, Pair& pair) {
    gained.push_back(key);
    pair.seen = true;
    if (const auto memory = memories_.find(key); memory != memories_.end()) {
        pair.meter = static_cast<float>(std::clamp(memory->second.empty_at - former_drained_, 0.0, 1.0));
        pair.alert = memory->second.alert && pair.meter > 0;
        memories_.erase(memory);
    }
}

void MapTracker::lose(const Key& key, Pair& pair, bool occlusion) {
    lost.push_back(key);
    const Sighting last =
        occlusion && !pair.clear ? pair.last_clear : Sighting{pair.position, former_seconds_};
    memories_[key] = {last, former_seconds_, former_drained_ + pair.meter, pair.alert};
    memories_by_age_.emplace_back(former_seconds_, key);
    pair.seen = pair.alert = false;
    pair.meter = 0;
}

void MapTracker::forget(double max_age) {
    for (; !memories_by_age_.empty() && seconds_ - memories_by_age_.front().first > max_age;
         memories_by_age_.pop_front()) {
        const auto memory = memories_.find(memories_by_age_.front().second);
        if (memory != memories_.end() && memory->second.seconds == memories_by_age_.front().first)
            memories_.erase(memory);
    }
}

void MapTracker::update(const sl::Observers3& observers, const sl::Targets3& targets,
                        const sl::TrackingFrame& frame, const sl::TrackingOptions& options) {
    measure(observers, targets, frame, options);
    const double elapsed = number_++ == 0 ? 0 : frame.seconds - seconds_;
    former_seconds_ = std::exchange(seconds_, frame.seconds);
    former_drained_ = std::exchange(drained_, drained_ + options.drain_per_second * elapsed);
    const auto fill = static_cast<float>(options.fill_per_second * elapsed);
    const auto gain_fill = static_cast<float>(options.fill_per_second * std::min(elapsed, 0.25));
    const std::size_t overdue_age =
        3 * ((perception_.pair_count() + options.ray_budget - 1) / options.ray_budget);
    for (std::vector<Key>* events : {&gained, &lost, &alerted})
        events->clear();
    waiting_.clear();
    forget(options.memory_seconds);

    const sl::MaskView in_gain_cone = in_gain_cone_;
    for (std::uint32_t o = 0, i = 0; o < perception_.observer_count(); ++o)
        for (const std::uint32_t t : perception_.targets_of(o)) {
            const Key key{frame.observer_ids[o], frame.target_ids[t]};
            Pair& pair = pairs_[key];
            const bool clear = pair.clear || !options.occlusion;
            const bool gains = !pair.seen && clear && in_gain_cone[i];
            if (gains)
                gain(key, pair);
            if (pair.seen && clear) {
                pair.meter = std::min(pair.meter + visibility_[i] * (gains ? gain_fill : fill), 1.0F);
                if (pair.meter >= options.alert_threshold && !std::exchange(pair.alert, true))
                    alerted.push_back(key);
            } else if (pair.seen) {
                lose(key, pair, options.occlusion);
            }
            pair.position = position_[i];
            pair.visibility = visibility_[i];
            pair.updated = number_;
            if (options.occlusion)
                waiting_.push_back(
                    {urgency(++pair.age, pair.asked, distance_squared_[i], overdue_age), o, t, i, &pair});
            ++i;
        }
    for (auto it = pairs_.begin(); it != pairs_.end();) {
        const bool in_view = it->second.updated == number_;
        if (!in_view && it->second.seen)
            lose(it->first, it->second, options.occlusion);
        it = in_view ? std::next(it) : pairs_.erase(it);
    }
    for (std::vector<Key>* events : {&gained, &lost, &alerted})
        std::sort(events->begin(), events->end());

    const auto chosen =
        static_cast<std::ptrdiff_t>(std::min<std::size_t>(options.ray_budget, waiting_.size()));
    std::nth_element(waiting_.begin(), waiting_.begin() + chosen, waiting_.end(),
                     [&](const Waiting& a, const Waiting& b) {
                         if (a.urgency != b.urgency)
                             return a.urgency < b.urgency;
                         return Key(frame.observer_ids[a.observer_index], a.order) <
                                Key(frame.observer_ids[b.observer_index], b.order);
                     });
    rays.clear();
    for (const Waiting& next : std::span(waiting_.begin(), waiting_.begin() + chosen)) {
        next.pair->age = 0;
        next.pair->asked = true;
        rays.push_back({{frame.observer_ids[next.observer_index], frame.target_ids[next.target_index]},
                        eye_[next.order],
                        next.pair->position,
                        seconds_,
                        &next.pair->clear,
                        &next.pair->last_clear});
    }
}

} // namespace bench
