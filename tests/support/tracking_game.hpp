// A seeded game for a tracker to follow: agents move, spawn, despawn and change places, and rays are answered
// late or never. It is built from integers, so it is the same under any compiler flags.
#pragma once

#include "random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tracking.hpp>

#include <deque>
#include <vector>

namespace support {

struct Script {
    std::uint64_t seed = 1;
    std::size_t agents = 40;
    int half_width = 16;     ///< Of the world. Cones reach from 8 to 14.
    std::size_t players = 0; ///< If not 0, only the first so many agents are targets.
    bool turnover = true;
    bool gain_cone = true;
    bool varied = false;      ///< A cone for each observer and a factor for each target.
    bool shaped = false;      ///< Targets have radii, and eyes a vertical limit.
    bool restless = false;    ///< The options change as it runs.
    bool two_rosters = false; ///< Some agents only observe and some are only targets, and the orders differ.
    bool shuffled = false;    ///< The same game, with both arrays in a new order every frame.
    bool grouped = false;     ///< Agents have up to three cones and points.
    bool eventful = false;    ///< `play` also stimulates, forgets and shifts the origin.
    bool sliced = false;      ///< Two observers in three are held, and stimuli are old news.
    /// Varied gain cones have a near radius too small to hold anyone, and so do not take the observer's.
    bool gains_only_ahead = false;
    std::uint32_t most_delay = 0;
    sightlane::TrackingOptions options = {};
};

/// The games that the files in tests/tracking/saved/ were saved from, after this many frames. Their course
/// must never change.
inline constexpr int frames_before_saving = 30;
inline constexpr Script saved_game{.agents = 12,
                                   .half_width = 8,
                                   .varied = true,
                                   .two_rosters = true,
                                   .grouped = true,
                                   .eventful = true,
                                   .gains_only_ahead = true,
                                   .most_delay = 3,
                                   .options = {.occlusion = true,
                                               .ray_budget = 30,
                                               .memory_seconds = 1,
                                               .fill_per_second = 8,
                                               .drain_per_second = 2,
                                               .fill_on_gain = true,
                                               .min_visibility = 0.03125F,
                                               .edge_visibility = 0.25F}};

inline constexpr Script saved_game_of_version_2 = [] {
    Script script = saved_game;
    script.sliced = true;
    script.options.lose_after_seconds = 0.25F;
    return script;
}();

struct Answer {
    std::uint64_t ticket;
    std::uint64_t due;
    sightlane::MaskBuffer clear;
};

/// May be copied, for rollback.
template <int D>
class TrackingGame {
public:
    explicit TrackingGame(const Script& script);

    void advance();

    [[nodiscard]] sightlane::Observers<D> observers() const;
    [[nodiscard]] sightlane::Targets<D> targets() const;
    [[nodiscard]] sightlane::TrackingFrame frame() const;
    sightlane::Status update(sightlane::Tracker<D>& tracker) const;

    /// Starts on these rays, and returns the answers that are now ready.
    std::vector<Answer> cast(const sightlane::Rays<D>& rays);

    /// `advance`, `update` and the answers; then `fingerprint`.
    std::uint64_t play(sightlane::Tracker<D>& tracker);

    /// A hash of all that the tracker shows. With two rosters it takes the id at each index, not the index.
    [[nodiscard]] std::uint64_t fingerprint(const sightlane::Tracker<D>& tracker) const;

    sightlane::TrackingOptions options;

private:
    struct Agent {
        std::uint64_t id;
        int position[3], velocity[3], forward[3]; ///< In 64ths.
    };

    Agent spawn();
    void turn_over();
    void meddle(sightlane::Tracker<D>& tracker);
    std::vector<Agent> roster(std::uint64_t left_out);
    void publish();

    Script script_;
    Random random_, shuffler_{7};
    std::int64_t tick_ = 0; ///< In 64ths of a second.
    std::vector<Agent> agents_;
    std::vector<std::uint64_t> departed_;
    std::deque<Answer> in_flight_;

    std::vector<std::uint64_t> observer_ids_, target_ids_;
    std::vector<std::uint32_t> self_;
    sightlane::MaskBuffer hold_;
    sightlane::VecBuffer<D> eye_, position_, forward_;
    sightlane::ConeBuffer cones_, gain_cones_;
    std::vector<float> factor_, radius_, vertical_;
};

extern template class TrackingGame<2>;
extern template class TrackingGame<3>;

} // namespace support
