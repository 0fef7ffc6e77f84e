// A frame of the game in batch calls. It has no loop over units or pairs, and does no float arithmetic of its
// own, so its results have the same bits everywhere.
#pragma once

#include "stopwatch.hpp"
#include "world.hpp"

#include <sightlane/sightlane.hpp>

namespace rts {

/// It points at the world, whose arrays must keep their sizes.
class Frame {
public:
    explicit Frame(World& world, const sl::Executor& executor = {});

    /// Throws `std::runtime_error` if a call fails.
    void run(Stopwatch& watch);

    [[nodiscard]] std::size_t pair_count() const { return sight_.pair_count(); }

private:
    void look();
    void target();
    void judge_morale();
    void keep_apart();
    void share_vision();
    void fight();
    void blast();
    void move();
    void lift_fog();

    World& world_;
    sl::Executor executor_;
    std::size_t units_ = world_.unit_count();

    // The units' part of the world's arrays.
    sl::Vec2Span position_ = world_.position.subspan(0, units_);
    sl::MaskView alive_ = world_.alive.subspan(0, units_);
    sl::Targets2 things_{.position = world_.position, .layers = world_.layers};

    sl::TileOccluder tiles_, obstacles_; ///< What stops sight, and what stops feet.
    sl::Perception2 sight_;

    // What one step hands to another.
    std::vector<std::uint32_t> loot_ = std::vector<std::uint32_t>(units_);
    sl::FloatBuffer enemy_distance_{units_}, loot_distance_{units_};
    sl::FloatBuffer sense_{units_}; ///< 1 to head for the goal, and -1 to flee from it.
    sl::Vec2Buffer goal_{units_}, push_{units_};
    sl::MaskBuffer engaged_{units_}, busy_{units_};

    // Scratch.
    sl::FloatBuffer friends_{units_}, enemies_{units_}, damage_{units_}, wounds_{world_.thing_count()};
    sl::Vec2Buffer next_{units_}, heading_{units_};
    sl::MaskBuffer chosen_{units_}, dying_{world_.thing_count()};
};

} // namespace rts
