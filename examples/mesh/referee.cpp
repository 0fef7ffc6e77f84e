#include "referee.hpp"

#include "claims.hpp"
#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <ostream>

namespace {

constexpr const char* thing_names[thing_count] = {"the level", "the props", "the bodies",
                                                  "the door",  "the van",   "the smoke"};

/// A centimetre, and more where floats are coarse.
float slack_at(sl::Vec3 p) { return 0.01F + 1e-5F * std::hypot(p.x, p.y, p.z); }

bool on_body(sl::Vec3 p, sl::Vec3 feet) {
    const float nearest_y = std::clamp(p.y, feet.y + body_radius, feet.y + body_height - body_radius);
    return std::abs(std::hypot(p.x - feet.x, p.y - nearest_y, p.z - feet.z) - body_radius) < slack_at(p);
}

bool in_bounds_of(sl::Vec3 p, const std::array<sl::Vec3, 3>& triangle) {
    return std::ranges::all_of(std::array{&sl::Vec3::x, &sl::Vec3::y, &sl::Vec3::z}, [&](auto axis) {
        const auto [low, high] = std::minmax({triangle[0].*axis, triangle[1].*axis, triangle[2].*axis});
        return p.*axis > low - slack_at(p) && p.*axis < high + slack_at(p);
    });
}

} // namespace

void Referee::watch(const Skirmish& game) {
    ++frames_;
    count_sightings(game);
    check_shots(game);
}

// What a thing alone hides is what the agents gain when they may see through it.
void Referee::count_sightings(const Skirmish& game) {
    sl::Observers3 observers = game.observers();
    sl::Perception3 sight;
    check(sight.update(observers, game.targets()));
    const std::size_t seen = sight.pair_count();
    for (std::uint32_t thing = 0; thing < thing_count; ++thing) {
        observers.sees_through = 1U << thing;
        check(sight.update(observers, game.targets()));
        require(sight.pair_count() >= seen, "to see through a thing hides nobody");
        hidden_[thing] += sight.pair_count() - seen;
    }
}

void Referee::check_shots(const Skirmish& game) {
    const Shots& shots = game.shots;
    sl::FloatBuffer to_wall(shots.from.size()), clarity(shots.from.size());
    sl::MaskBuffer no_wall(shots.from.size());
    check(sl::cast_rays(shots.from, shots.to, game.world[the_level], to_wall));
    check(sl::line_of_sight(shots.from, shots.to, game.world[the_level], no_wall));
    check(sl::clarity(shots.from, shots.impact, game.world[the_smoke], clarity));
    for (const std::size_t i : game.standing) {
        const std::uint32_t thing = shots.thing[i], element = shots.element[i];
        require((no_wall[i] || to_wall[i] < 1) && shots.fraction[i] <= to_wall[i], "no shot passes a wall");
        require(thing != the_level || in_bounds_of(shots.impact[i], mesh_->triangle(element)),
                "a shot that hits the level stops at its triangle");
        require(thing != the_bodies || (element != i && game.standing[element] &&
                                        on_body(shots.impact[i], game.arena.feet[element])),
                "a shot that hits a body stops on the capsule of another who stands");
        require(thing != the_smoke, "smoke stops no shot");
        ++shots_;
        shots_through_smoke_ += clarity[i] < 1 ? 1U : 0U;
        if (thing != sl::no_index)
            ++stopped_[thing];
    }
}

void Referee::print(const Skirmish& game, std::ostream& out) const {
    out << "\nA skirmish of " << frames_ << " frames: " << demo::counted(game.eye.size(), "agent")
        << " in two teams, as capsules, among " << demo::counted(game.arena.props.size(), "prop")
        << " made from one mesh.\nA door swings open, a van drives by, and a grenade's smoke spreads.\n"
        << "In every frame, each agent fires at the nearest enemy that it sees, or else blindly.\n\n"
        << "              sightings that it alone hid   shots that it stopped\n";
    for (std::size_t thing = 0; thing < thing_count; ++thing)
        out << "  " << std::left << std::setw(12) << thing_names[thing] << std::right << std::setw(27)
            << demo::grouped(hidden_[thing]) << std::setw(24) << demo::grouped(stopped_[thing]) << '\n';
    out << "\nOf " << demo::counted(shots_, "shot") << ", " << demo::grouped(shots_through_smoke_)
        << " flew through smoke. None passed a wall or hit its own shooter.\n"
        << demo::counted(game.eye.size() - game.standing.count(), "agent") << " fell.\n";
}

void Referee::require_that_everything_played_a_part() const {
    for (std::size_t thing = 0; thing < thing_count; ++thing) {
        const std::string name = thing_names[thing];
        require(hidden_[thing] > 0, name + " hid somebody");
        require(thing == the_smoke || stopped_[thing] > 0, name + " stopped a shot");
    }
    require(shots_through_smoke_ > 0, "a shot flew through the smoke");
}
