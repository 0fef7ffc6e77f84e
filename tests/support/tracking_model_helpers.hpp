// What the model's rules and its checks of a tracker share.
#pragma once

#include <sightlane/tracking.hpp>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace support::model {

namespace sl = sightlane;

inline void insist(bool condition, const char* otherwise) {
    if (!condition)
        throw std::logic_error(otherwise);
}

inline void insist_ok(sl::Status status) {
    insist(status == sl::Status::ok, "a call of the model's own failed");
}

inline bool same_place(sl::Vec2 a, sl::Vec2 b) { return a.x == b.x && a.y == b.y; }
inline bool same_place(sl::Vec3 a, sl::Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

inline std::uint32_t first_index_of(const std::vector<std::uint64_t>& ids, std::uint64_t id) {
    const auto found = std::find(ids.begin(), ids.end(), id);
    return found != ids.end() ? static_cast<std::uint32_t>(found - ids.begin()) : sl::no_index;
}

inline std::size_t rank_among_equals(const std::vector<std::uint64_t>& ids, std::size_t index) {
    return static_cast<std::size_t>(std::count(ids.data(), ids.data() + index, ids[index]));
}

template <int D>
bool is_itself(const sl::Observers<D>& observers, const sl::TrackingFrame& frame, std::size_t o,
               std::size_t t) {
    if (observers.self.is_same_index())
        return frame.grouped ? frame.observer_ids[o] == frame.target_ids[t] : o == t;
    const std::uint32_t self = observers.self.indices()[o];
    return self < frame.target_ids.size() && frame.target_ids[self] == frame.target_ids[t];
}

} // namespace support::model
