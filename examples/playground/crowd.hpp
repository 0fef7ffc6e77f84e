// A frame of the guards' AI: the library calls that the page times.
#pragma once

#include "level.hpp"

#include <sightlane/explain.hpp>
#include <sightlane/tracking.hpp>

namespace playground {

struct Tuning {
    float fov_degrees = 120, range = 20, near_radius = 2, fill_per_second = 1;
    bool walking = true;

    [[nodiscard]] sl::Cone cone() const {
        return sl::Cone::from_fov_degrees(fov_degrees, range).with_near_radius(near_radius);
    }
};

/// The guards, and after them the player.
class Crowd {
public:
    /// The longest step. In a longer one a guard could walk into a wall.
    static constexpr float max_seconds = 0.1F;

    Crowd() = default;
    /// Guard 0 is selected, and stands where it can see the player.
    Crowd(const Level& level, std::uint32_t guards, sl::Vec2 player_position);

    /// The same steps then give the same bits on both.
    void copy_from(const Crowd& other);

    /// False if the cones hold too many agents for one frame. Nobody then sees anything new.
    bool step(const Level& level, const Tuning& tuning, float seconds);

    /// Of every position, facing, sighting and meter.
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] std::uint32_t player() const { return static_cast<std::uint32_t>(forward.size()); }
    [[nodiscard]] std::optional<sl::Contact2> contact(std::uint32_t guard) const;
    [[nodiscard]] sl::SightReason explain(const Level& level, const Tuning& tuning,
                                          std::uint32_t target) const;

    sl::Vec2Buffer position, forward;
    std::uint32_t selected = 0; ///< This guard stands still, so that its cone can be studied.
    double clock = 0;
    sl::Perception2 sight; ///< Every guard against every agent.

private:
    [[nodiscard]] sl::Observers2 observers(const Level& level, const Tuning& tuning) const;
    void post_first_guard(const Level& level);
    void walk(const Level& level, float seconds);

    sl::Tracker2 tracker_; ///< Every guard against the player.
    std::vector<std::uint64_t> ids_;
    sl::Vec2Buffer scratch_;
    sl::MaskBuffer walking_, turning_;
};

} // namespace playground
