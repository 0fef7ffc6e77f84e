// Checks each frame of a skirmish, and keeps the score.
#pragma once

#include "skirmish.hpp"

#include <iosfwd>

/// It points at the mesh.
class Referee {
public:
    explicit Referee(const levels::Mesh& mesh) : mesh_(&mesh) {}

    /// Throws `std::runtime_error` if the frame breaks a rule that holds on every level.
    void watch(const Skirmish& game);

    void print(const Skirmish& game, std::ostream& out) const;

    /// Throws unless each thing has hidden somebody, and has stopped a shot or, as smoke, let one through.
    void require_that_everything_played_a_part() const;

private:
    void count_sightings(const Skirmish& game);
    void check_shots(const Skirmish& game);

    const levels::Mesh* mesh_;
    std::size_t frames_ = 0, shots_ = 0, shots_through_smoke_ = 0;
    std::array<std::size_t, thing_count> hidden_ = {}, stopped_ = {};
};
