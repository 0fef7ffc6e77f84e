// The loops over `targets_of` that the sums replace.
#pragma once

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>

#include <vector>

namespace bench {

/// Units of two teams, and what they see.
struct Units {
    sightlane::Vec2View position, velocity;
    std::vector<std::uint32_t> team, enemies;
    std::vector<float> strength;
    sightlane::MaskBuffer in_first_team;
    float close = 0; ///< A range that holds about half of the pairs.
    sightlane::Perception2 sight;
};

/// An element for each unit. A job writes the members that it needs.
struct SumOutputs {
    explicit SumOutputs(std::size_t size) : vectors(size), floats(size), indices(size), mask(size) {}

    sightlane::Vec2Buffer vectors;
    std::vector<float> floats;
    std::vector<std::uint32_t> indices;
    sightlane::MaskBuffer mask;
};

inline constexpr float personal_space = 0.5F;

namespace plain {

void count_close_enemies(const Units& units, SumOutputs& out);
void nearest_enemy(const Units& units, SumOutputs& out);
void sum_strength(const Units& units, SumOutputs& out);
void mean_velocity_of_friends(const Units& units, SumOutputs& out);
void separation(const Units& units, SumOutputs& out);
void shared_vision(const Units& units, SumOutputs& out);
void blast(const Units& units, SumOutputs& out);
void threat(const Units& units, SumOutputs& out);

} // namespace plain
} // namespace bench
