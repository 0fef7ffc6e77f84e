// What a tracker must do, written plainly on std::map. From the library it takes only the element-wise
// calls, and whether a hidden target shows its rim.
#pragma once

#include <sightlane/tracking.hpp>

#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace support {

/// How often a run has met each case, by name.
using Tally = std::map<std::string_view, std::size_t>;

/// Each `check` throws `std::logic_error` at the first difference, so that a fuzzer can use it too.
template <int D>
class TrackingModel {
public:
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    explicit TrackingModel(Tally& tally) : tally_(&tally) {}

    /// Follows an update that the tracker has just made, and checks it. Which rays to issue is taken from the
    /// tracker, once it is shown that none jumped the queue.
    void check_update(const sightlane::Observers<D>& observers, const sightlane::Targets<D>& targets,
                      const sightlane::TrackingFrame& frame, const sightlane::TrackingOptions& options,
                      const sightlane::Tracker<D>& tracker);
    void check(const sightlane::Tracker<D>& tracker) const;

    void answer(std::uint64_t ticket, sightlane::MaskView clear);
    void stimulate(const sightlane::Stimulus<D>& stimulus) { stimuli_.push_back(stimulus); }
    void forget(Key key) { forgets_.insert(key); }
    void forget_target(std::uint64_t target) { forgotten_targets_.insert(target); }
    void shift_origin(sightlane::Vec<D> offset);

private:
    /// The two agents, then the point's and the cone's ranks among equal ids.
    using Line = std::pair<Key, std::pair<std::size_t, std::size_t>>;

    struct Sighting {
        double seconds = -1e300;
        sightlane::Vec<D> position = {};
    };

    struct View {
        std::uint64_t since = 0, last_ray = 0;
        bool clear = false, in_gain_cone = false;
        float visibility = 0, distance = 0;
        std::uint32_t observer = 0, target = 0;
        sightlane::Vec<D> from = {}, to = {};
        Sighting last_clear = {};
        bool blocked = false;
        Sighting last_look = {};
        bool held = false;
    };

    /// What the lines between two agents come to.
    struct Sight {
        bool keeps = false, gains = false, held = false;
        float visibility = 0;
    };

    struct Known {
        bool seen = false, alert = false;
        double meter = 0, seconds = 0;
        float visibility = 0;
        std::uint64_t recency = 0; ///< 0 while seen. An update's stimuli come after its losses.
        Sighting shown = {}, if_lost = {};
    };

    struct Ray {
        Line line;
        View view;
        Sighting sighting;
    };

    void note_last_clear_rays();
    [[nodiscard]] std::set<Key> apply_forgets();
    void look(const sightlane::Observers<D>& observers, const sightlane::Targets<D>& targets,
              const sightlane::TrackingFrame& frame);
    void hold(std::uint32_t observer, std::map<Line, View>& in_view);
    [[nodiscard]] Sight sight_of(Key key) const;
    void step(Key key, bool forget, double elapsed);
    void end(Key key);
    void apply_stimuli();
    void keep_losses_waiting();
    void follow_rays(const sightlane::Tracker<D>& tracker);
    [[nodiscard]] std::pair<int, double> urgency(const View& view) const;
    void count(const char* what, bool happened = true) { (*tally_)[what] += happened; }

    void check_reasons(const sightlane::Observers<D>& observers, const sightlane::Targets<D>& targets,
                       const sightlane::TrackingFrame& frame, const sightlane::Tracker<D>& tracker);
    void check_events(std::span<const sightlane::SightEvent> events, const std::set<Key>& keys) const;
    void check_contacts(const sightlane::Tracker<D>& tracker, std::uint32_t index) const;
    static void check_contact(const sightlane::Contact<D>& contact, std::uint64_t target, const Known& known);

    Tally* tally_;
    std::vector<std::uint64_t> observer_ids_, target_ids_;
    std::map<std::uint64_t, sightlane::Vec<D>> position_;
    sightlane::TrackingOptions options_;
    std::uint64_t number_ = 0, last_open_ = 0;
    double seconds_ = 0;
    std::map<Line, View> in_view_;
    std::map<Key, Known> known_, forgotten_;
    std::map<Key, double> waiting_since_;
    std::map<std::uint64_t, std::vector<Ray>> asked_;
    std::set<Key> gained_, lost_, alerted_, calmed_, forgets_;
    std::set<std::uint64_t> forgotten_targets_;
    std::vector<sightlane::Stimulus<D>> stimuli_;
};

extern template class TrackingModel<2>;
extern template class TrackingModel<3>;

} // namespace support
