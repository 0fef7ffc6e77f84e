// Puts a list of events in the order of their ids.
#pragma once

#include "src/tracking/queue.hpp"

#include <algorithm>

namespace sightlane::tracking {

/// A list is a few runs that are each in order, so they are merged. That overwrites `spare`'s room. If it has
/// too little, the list is sorted in place.
template <class Event>
void sort_events(List<Event>& events, List<Event>& spare) noexcept {
    const auto before = [](const Event& a, const Event& b) {
        return SIGHTLANE_RARELY(a.observer == b.observer) ? a.target < b.target : a.observer < b.observer;
    };
    const std::size_t count = events.size();
    if (std::is_sorted(events.begin(), events.end(), before))
        return;
    if (!spare.has_room_for(count))
        return std::sort(events.begin(), events.end(), before);
    Event* from = events.data();
    Event* to = spare.data();
    for (std::size_t runs = 0; runs != 1; std::swap(from, to)) {
        runs = 0;
        Event* out = to;
        for (Event* first = from; first != from + count; ++runs) {
            Event* const middle = std::is_sorted_until(first, from + count, before);
            Event* const end = std::is_sorted_until(middle, from + count, before);
            Event* second = middle;
            while (first != middle && second != end) {
                // A branch on which comes first would be mispredicted half the time.
                const Event* const heads[] = {first, second};
                const std::size_t takes_second = before(*second, *first) ? 1 : 0;
                *out++ = *heads[takes_second];
                first += 1 - takes_second;
                second += takes_second;
            }
            out = std::copy(second, end, std::copy(first, middle, out));
            first = end;
        }
    }
    if (from != events.data())
        std::copy_n(from, count, events.data());
}

} // namespace sightlane::tracking
