#include "src/c_api/perception.hpp"

struct SlTracker2 : sightlane::c_api::Handle<sightlane::Tracker2> {};
struct SlTracker3 : sightlane::c_api::Handle<sightlane::Tracker3> {};

namespace sightlane::c_api {

template <>
struct Twin<SlTrackingFrame> {
    using Type = TrackingFrame;
    static void pair(SlTrackingFrame& c, Type& cpp, auto&& visit) {
        visit(c.seconds, cpp.seconds);
        visit(c.observer_ids, cpp.observer_ids);
        visit(c.target_ids, cpp.target_ids);
        visit(c.gain_cone, cpp.gain_cone);
        visit(c.visibility_factor, cpp.visibility_factor);
    }
};

template <>
struct Twin<SlTrackingOptions> {
    using Type = TrackingOptions;
    static void pair(SlTrackingOptions& c, Type& cpp, auto&& visit) {
        visit(c.occlusion, cpp.occlusion);
        visit(c.ray_budget, cpp.ray_budget);
        visit(c.memory_seconds, cpp.memory_seconds);
        visit(c.fill_per_second, cpp.fill_per_second);
        visit(c.drain_per_second, cpp.drain_per_second);
        visit(c.alert_threshold, cpp.alert_threshold);
        visit(c.query, cpp.query);
    }
};

} // namespace sightlane::c_api

using namespace sightlane;
using namespace sightlane::c_api;

namespace {

static_assert(SL_MAX_ANSWER_DELAY == max_answer_delay);

// Arrays of events and contacts cross without a copy.
static_assert(sizeof(SlSightEvent) == sizeof(SightEvent) &&
              offsetof(SlSightEvent, target_index) == offsetof(SightEvent, target_index));
static_assert(sizeof(SlContact2) == sizeof(Contact2) &&
              offsetof(SlContact2, alert) == offsetof(Contact2, alert));
static_assert(sizeof(SlContact3) == sizeof(Contact3) &&
              offsetof(SlContact3, alert) == offsetof(Contact3, alert));

template <class C, class CObservers, class CTargets>
SlStatus update(C* tracker, const CObservers* c_observers, const CTargets* c_targets,
                const SlTrackingFrame* c_frame, const SlTrackingOptions* c_options) noexcept {
    const auto observers = read(c_observers);
    const auto targets = read(c_targets);
    const auto frame = read(c_frame);
    const auto options = read_or_default(c_options);
    if (tracker == nullptr || !observers || !targets || !frame || !options)
        return refused;
    return to_c(tracker->object.update(*observers, *targets, *frame, *options));
}

SlSightEventView events(std::span<const SightEvent> list) noexcept {
    return {reinterpret_cast<const SlSightEvent*>(list.data()), list.size()};
}

template <class CRays, int D>
CRays rays(const Rays<D>& all) noexcept {
    return {all.ticket, to_c(all.from), to_c(all.to), to_c(all.observer), to_c(all.target)};
}

template <class C, class CContact>
bool contact(const C* tracker, std::uint64_t observer, std::uint64_t target, CContact* out) noexcept {
    if (tracker == nullptr)
        return false;
    const auto found = tracker->object.contact(observer, target);
    if (found && out != nullptr)
        *out = std::bit_cast<CContact>(*found);
    return found.has_value();
}

template <int D, class C, class CContact>
std::size_t contacts_of(const C* tracker, std::uint64_t observer, CContact* out,
                        std::size_t capacity) noexcept {
    if (tracker == nullptr || out == nullptr)
        return 0;
    return tracker->object.contacts_of(observer, {reinterpret_cast<Contact<D>*>(out), capacity}).size();
}

} // namespace

SlStatus sl_tracking_frame_defaults(SlTrackingFrame* frame, size_t struct_size) noexcept {
    return write_defaults(frame, struct_size);
}

SlStatus sl_tracking_options_defaults(SlTrackingOptions* options, size_t struct_size) noexcept {
    return write_defaults(options, struct_size);
}

SlStatus sl_tracker2_create(const SlAllocator* allocator, SlTracker2** tracker) noexcept {
    return create(allocator, tracker);
}

void sl_tracker2_destroy(SlTracker2* tracker) noexcept { destroy(tracker); }

SlStatus sl_tracker2_update(SlTracker2* tracker, const SlObservers2* observers, const SlTargets2* targets,
                            const SlTrackingFrame* frame, const SlTrackingOptions* options) noexcept {
    return update(tracker, observers, targets, frame, options);
}

SlSightEventView sl_tracker2_gained(const SlTracker2* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.gained()) : SlSightEventView{};
}

SlSightEventView sl_tracker2_lost(const SlTracker2* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.lost()) : SlSightEventView{};
}

SlSightEventView sl_tracker2_alerted(const SlTracker2* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.alerted()) : SlSightEventView{};
}

SlRays2 sl_tracker2_rays(const SlTracker2* tracker) noexcept {
    return tracker != nullptr ? rays<SlRays2>(tracker->object.rays()) : SlRays2{};
}

SlStatus sl_tracker2_answer(SlTracker2* tracker, uint64_t ticket, SlMaskView clear) noexcept {
    return tracker != nullptr ? to_c(tracker->object.answer(ticket, to_cpp(clear))) : refused;
}

bool sl_tracker2_contact(const SlTracker2* tracker, uint64_t observer, uint64_t target,
                         SlContact2* out) noexcept {
    return contact(tracker, observer, target, out);
}

size_t sl_tracker2_contacts_of(const SlTracker2* tracker, uint64_t observer, SlContact2* out,
                               size_t capacity) noexcept {
    return contacts_of<2>(tracker, observer, out, capacity);
}

size_t sl_tracker2_contact_count(const SlTracker2* tracker, uint64_t observer) noexcept {
    return tracker != nullptr ? tracker->object.contact_count(observer) : 0;
}

size_t sl_tracker2_pair_count(const SlTracker2* tracker) noexcept {
    return tracker != nullptr ? tracker->object.pair_count() : 0;
}

SlStatus sl_tracker2_copy_from(SlTracker2* tracker, const SlTracker2* other) noexcept {
    return tracker != nullptr && other != nullptr ? to_c(tracker->object.copy_from(other->object)) : refused;
}

SlStatus sl_tracker3_create(const SlAllocator* allocator, SlTracker3** tracker) noexcept {
    return create(allocator, tracker);
}

void sl_tracker3_destroy(SlTracker3* tracker) noexcept { destroy(tracker); }

SlStatus sl_tracker3_update(SlTracker3* tracker, const SlObservers3* observers, const SlTargets3* targets,
                            const SlTrackingFrame* frame, const SlTrackingOptions* options) noexcept {
    return update(tracker, observers, targets, frame, options);
}

SlSightEventView sl_tracker3_gained(const SlTracker3* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.gained()) : SlSightEventView{};
}

SlSightEventView sl_tracker3_lost(const SlTracker3* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.lost()) : SlSightEventView{};
}

SlSightEventView sl_tracker3_alerted(const SlTracker3* tracker) noexcept {
    return tracker != nullptr ? events(tracker->object.alerted()) : SlSightEventView{};
}

SlRays3 sl_tracker3_rays(const SlTracker3* tracker) noexcept {
    return tracker != nullptr ? rays<SlRays3>(tracker->object.rays()) : SlRays3{};
}

SlStatus sl_tracker3_answer(SlTracker3* tracker, uint64_t ticket, SlMaskView clear) noexcept {
    return tracker != nullptr ? to_c(tracker->object.answer(ticket, to_cpp(clear))) : refused;
}

bool sl_tracker3_contact(const SlTracker3* tracker, uint64_t observer, uint64_t target,
                         SlContact3* out) noexcept {
    return contact(tracker, observer, target, out);
}

size_t sl_tracker3_contacts_of(const SlTracker3* tracker, uint64_t observer, SlContact3* out,
                               size_t capacity) noexcept {
    return contacts_of<3>(tracker, observer, out, capacity);
}

size_t sl_tracker3_contact_count(const SlTracker3* tracker, uint64_t observer) noexcept {
    return tracker != nullptr ? tracker->object.contact_count(observer) : 0;
}

size_t sl_tracker3_pair_count(const SlTracker3* tracker) noexcept {
    return tracker != nullptr ? tracker->object.pair_count() : 0;
}

SlStatus sl_tracker3_copy_from(SlTracker3* tracker, const SlTracker3* other) noexcept {
    return tracker != nullptr && other != nullptr ? to_c(tracker->object.copy_from(other->object)) : refused;
}
