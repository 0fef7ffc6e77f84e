#include "src/tracking/queue.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

template <class T>
bool assign_sorted(List<T>& list, const List<T>& from) {
    list.set_size(0);
    if (from.empty())
        return true;
    if (!list.assign(from.view()))
        return false;
    std::sort(list.begin(), list.end());
    list.set_size(static_cast<std::size_t>(std::unique(list.begin(), list.end()) - list.begin()));
    return true;
}

} // namespace

bool Queue::reserve_for(const Queue& other) noexcept {
    return stimuli.reserve(other.stimuli.size()) && forgets.reserve(other.forgets.size()) &&
           forgotten_targets.reserve(other.forgotten_targets.size());
}

void Queue::assign(const Queue& other) noexcept {
    stimuli.refill(other.stimuli.view());
    forgets.refill(other.forgets.view());
    forgotten_targets.refill(other.forgotten_targets.view());
}

void Queue::clear() noexcept {
    stimuli.set_size(0);
    forgets.set_size(0);
    forgotten_targets.set_size(0);
}

bool Forgets::prepare(const Queue& queue) noexcept {
    return assign_sorted(pairs_, queue.forgets) && assign_sorted(targets_, queue.forgotten_targets);
}

bool Forgets::has_target(std::uint64_t target) const noexcept {
    return std::binary_search(targets_.begin(), targets_.end(), target);
}

bool Forgets::covers(IdPair pair) const noexcept {
    return has_target(pair.target) || std::binary_search(pairs_.begin(), pairs_.end(), pair);
}

} // namespace sightlane::tracking
