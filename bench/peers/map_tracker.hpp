// The tracker's logic as a game would write it, on std::unordered_map. It has the library's perception and
// kernels to work with, so the two differ only in their bookkeeping, and give the same events.
#pragma once

#include <sightlane/buffers.hpp>
#include <sightlane/tracking.hpp>

#include <deque>
#include <unordered_map>
#include <vector>

namespace bench {

/// Takes one cone for all, `fill_on_gain`, and answers that come before the next update.
class MapTracker {
public:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    struct Sighting {
        sightlane::Vec3 position;
        double seconds = 0;
    };

    struct Ray {
        Key key;
        sightlane::Vec3 from, to;
        double seconds;
        bool* clear;
        Sighting* last_clear;

        void answer(bool is_clear) const {
            *clear = is_clear;
            if (is_clear)
                *last_clear = {to, seconds};
        }
    };

    void update(const sightlane::Observers3& observers, const sightlane::Targets3& targets,
                const sightlane::TrackingFrame& frame, const sightlane::TrackingOptions& options);

    std::vector<Key> gained, lost, alerted;
    std::vector<Ray> rays;

private:
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            const std::uint64_t bits = (key.first * 0x9e3779b97f4a7c15U + key.second) * 0xd6e8feb86659fd93U;
            return bits ^ bits >> 32;
        }
    };

    struct Pair {
        sightlane::Vec3 position;
        Sighting last_clear;
        float meter = 0, visibility = 0;
        std::uint32_t updated = 0, age = 0;
        bool asked = false, clear = false, seen = false, alert = false;
    };

    struct Memory {
        Sighting last_seen;
        double seconds, empty_at;
        bool alert;
    };

    struct Waiting {
        std::uint32_t urgency, observer_index, target_index, order;
        Pair* pair;
    };

    void measure(const sightlane::Observers3& observers, const sightlane::Targets3& targets,
                 const sightlane::TrackingFrame& frame, const sightlane::TrackingOptions& options);
    void gain(const Key& key, Pair& pair);
    void lose(const Key& key, Pair& pair, bool occlusion);
    void forget(double max_age);

    sightlane::Perception3 perception_;
    sightlane::Vec3Buffer eye_, forward_, position_;
    sightlane::MaskBuffer in_gain_cone_;
    std::vector<float> visibility_, distance_squared_;

    std::unordered_map<Key, Pair, Hash> pairs_;
    std::unordered_map<Key, Memory, Hash> memories_;
    std::deque<std::pair<double, Key>> memories_by_age_;
    std::vector<Waiting> waiting_;
    std::uint32_t number_ = 0;
    double seconds_ = 0, former_seconds_ = 0, drained_ = 0, former_drained_ = 0;
};

} // namespace bench
