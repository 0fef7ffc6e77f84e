// Guards patrol rooms whose walls are a Box2D world. They hear the player, spot them, give chase, lose them,
// and walk to where they last saw them. The game is saved in mid-chase, and a second game that loads
// the save must keep step with the first.
#include "check.hpp"
#include "film.hpp"

#include <CLI/CLI.hpp>
#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace {

constexpr int frames_per_second = 60;
constexpr int frames_per_footstep = 18;
constexpr int game_seconds = 20;
constexpr float frame_seconds = 1.0F / frames_per_second;
constexpr std::uint64_t player_id = 1;

constexpr std::uint64_t guard_id(std::size_t guard) { return 101 + guard; }

bool is_at(sl::Vec2 a, sl::Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.25F; }

constexpr sl::Vec2 player_route[] = {{1.5F, 8.5F},  {6, 10.7F}, {10, 10.7F},    {14.6F, 9.6F}, {14.8F, 3.4F},
                                     {17.3F, 3.4F}, {17.3F, 9}, {18.3F, 12.3F}, {22.7F, 12.5F}};
constexpr sl::Vec2 west_route[] = {{2, 5.5F}, {6.7F, 5.5F}, {6.7F, 2}, {2, 2}};
constexpr sl::Vec2 hall_route[] = {{14.4F, 1.5F}, {9.5F, 1.5F}, {9.5F, 12.5F}, {9.5F, 1.5F}};
constexpr sl::Vec2 east_route[] = {{18, 1.5F}, {22.5F, 1.5F}, {22.5F, 5.5F}, {22.5F, 1.5F}};

struct Walker {
    std::span<const sl::Vec2> route;
    std::size_t waypoint = 0;
    sl::Vec2 position = route[0];
};

struct Guard : Walker {
    sl::Vec2 forward = {1, 0};
    Mood mood = Mood::patrolling;
    sl::Vec2 search_at = {};
    std::vector<sl::Vec2> trail = {}; ///< The way back to its route.
};

/// All that the game itself must save.
struct State {
    int frame = 0;
    Walker player{player_route};
    std::array<Guard, 3> guards{Guard{{west_route}}, Guard{{hall_route}}, Guard{{east_route}}};
};

struct SavedGame {
    State state;
    std::vector<std::byte> tracker;
};

bool have_same_bits(const SavedGame& a, const SavedGame& b) {
    const auto same = [](sl::Vec2 p, sl::Vec2 q) {
        return std::bit_cast<std::uint64_t>(p) == std::bit_cast<std::uint64_t>(q);
    };
    const auto same_guard = [&](const Guard& p, const Guard& q) {
        return same(p.position, q.position) && same(p.forward, q.forward) && p.mood == q.mood;
    };
    return a.tracker == b.tracker && same(a.state.player.position, b.state.player.position) &&
           std::equal(a.state.guards.begin(), a.state.guards.end(), b.state.guards.begin(), same_guard);
}

class Game {
public:
    explicit Game(State state) : state_(std::move(state)) {
        player_body_ = level_.add_walker(state_.player.position);
        for (std::size_t i = 0; i < guard_count(); ++i) {
            guard_bodies_.push_back(level_.add_walker(state_.guards[i].position));
            for (const Sight& sight : sights) {
                cone_ids_.push_back(guard_id(i));
                check(keep_cones_.push_back(sight.keep));
                check(gain_cones_.push_back(sight.gain));
                cone_factors_.push_back(sight.factor);
            }
        }
        point_ids_.assign(std::size(body_points), player_id);
    }

    explicit Game(const SavedGame& saved) : Game(saved.state) {
        check(tracker_.load(saved.tracker));
        quiet_ = true;
    }

    [[nodiscard]] SavedGame save() const {
        std::vector<std::byte> bytes(tracker_.saved_size());
        check(tracker_.save(bytes));
        return {state_, std::move(bytes)};
    }

    void play_frame() {
        look();
        react();
        move_guards();
        move_player();
        level_.step(frame_seconds);
        state_.player.position = position_of(*player_body_);
        for (std::size_t i = 0; i < guard_count(); ++i)
            state_.guards[i].position = position_of(*guard_bodies_[i]);
        ++state_.frame;
    }

    void shoot(Film& film) const {
        film.shoot_player(state_.player.position, earshot_);
        for (std::size_t i = 0; i < guard_count(); ++i) {
            const Guard& guard = state_.guards[i];
            film.shoot_guard(i, guard.position, guard.forward, guard.mood, contact(i));
        }
    }

    [[nodiscard]] bool any_guard_is(Mood mood) const {
        return std::any_of(state_.guards.begin(), state_.guards.end(),
                           [&](const Guard& guard) { return guard.mood == mood; });
    }

    [[nodiscard]] bool has_heard() const { return has_heard_; }
    [[nodiscard]] std::size_t guard_count() const { return state_.guards.size(); }
    [[nodiscard]] double now() const { return static_cast<double>(state_.frame) / frames_per_second; }

private:
    static sl::Vec2 position_of(const b2Body& body) { return {body.GetPosition().x, body.GetPosition().y}; }

    /// An event names a guard by the index of its first cone.
    static std::size_t guard_of(const sl::SightEvent& event) {
        return event.observer_index / cones_per_guard;
    }

    [[nodiscard]] std::optional<sl::Contact2> contact(std::size_t guard) const {
        return tracker_.contact(guard_id(guard), player_id);
    }

    void look() {
        for (std::size_t i = 0; i < eyes_.size(); ++i) {
            eyes_.set(i, state_.guards[i / cones_per_guard].position);
            forwards_.set(i, state_.guards[i / cones_per_guard].forward);
        }
        const sl::Vec2 player = state_.player.position;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            points_.set(i, {player.x + body_points[i].x, player.y + body_points[i].y});
            light_.set(i, light_at(points_[i]));
        }
        check(tracker_.update(
            {.eye = eyes_, .forward = forwards_, .cone = keep_cones_, .occluders = level_.occluder()},
            {.position = points_},
            {.seconds = now(),
             .observer_ids = cone_ids_,
             .target_ids = point_ids_,
             .gain_cone = gain_cones_,
             .visibility_factor = light_,
             .grouped = true,
             .cone_factor = cone_factors_},
            {.memory_seconds = 6, .fill_per_second = 3}));
    }

    void react() {
        for (const sl::SightEvent& event : tracker_.lost())
            if (event.observer_index != sl::no_index) // A guard that despawns loses sight too.
                reconsider(guard_of(event), "lost sight of the player");
        for (const sl::SightEvent& event : tracker_.gained())
            reconsider(guard_of(event), "gained sight of the player");
        for (const sl::SightEvent& event : tracker_.alerted())
            reconsider(guard_of(event), "is alerted");
    }

    void reconsider(std::size_t i, const char* why) {
        const std::optional<sl::Contact2> player = contact(i);
        if (player)
            state_.guards[i].search_at = player->last_seen_position;
        become(i,
               !player          ? Mood::patrolling
               : !player->alert ? Mood::suspicious
               : player->seen   ? Mood::chasing
                                : Mood::searching,
               why);
    }

    void become(std::size_t i, Mood mood, const char* why) {
        state_.guards[i].mood = mood;
        if (quiet_)
            return;
        std::printf("%5.2f s  guard %d %s", now(), static_cast<int>(guard_id(i)), why);
        if (const auto player = contact(i))
            std::printf(" (last known at %.1f, %.1f; meter %.2f)", double{player->last_seen_position.x},
                        double{player->last_seen_position.y}, double{player->awareness});
        std::putchar('\n');
    }

    struct Plan {
        sl::Vec2 goal;
        float speed;
    };

    static Plan patrol(Guard& guard) {
        if (!guard.trail.empty() && is_at(guard.position, guard.trail.back()))
            guard.trail.pop_back();
        if (!guard.trail.empty())
            return {guard.trail.back(), 1.4F};
        if (is_at(guard.position, guard.route[guard.waypoint]))
            guard.waypoint = (guard.waypoint + 1) % guard.route.size();
        return {guard.route[guard.waypoint], 1.2F};
    }

    Plan plan(std::size_t i) {
        Guard& guard = state_.guards[i];
        const std::optional<sl::Contact2> player = contact(i);
        if (!player) {
            if (guard.mood != Mood::patrolling)
                become(i, Mood::patrolling, "has forgotten the player");
            return patrol(guard);
        }
        const double silence = now() - player->last_seen_seconds;
        if (guard.mood == Mood::patrolling && silence == 0) {
            has_heard_ = true;
            reconsider(i, "hears footsteps");
        } else if (guard.mood == Mood::suspicious && silence > 1.5) {
            become(i, Mood::patrolling, "shrugs");
        } else if (guard.mood == Mood::searching && is_at(guard.position, guard.search_at)) {
            become(i, Mood::patrolling, "finds nobody there");
        }
        if (guard.mood == Mood::patrolling)
            return patrol(guard);

        if (guard.trail.empty() || !is_at(guard.position, guard.trail.back()))
            guard.trail.push_back(guard.position);
        // Guards find no paths, so one that followed every footstep would walk into a wall.
        if (guard.mood == Mood::searching)
            return {guard.search_at, 1.6F};
        return {player->last_seen_position, guard.mood == Mood::chasing ? 2.6F : 0};
    }

    void move_guards() {
        for (std::size_t i = 0; i < guard_count(); ++i) {
            const Plan next = plan(i);
            position_.set(i, state_.guards[i].position);
            facing_.set(i, state_.guards[i].forward);
            goal_.set(i, next.goal);
            speed_.set(i, next.speed);
        }
        check(sl::turn_to_face(facing_, position_, goal_, 3 * frame_seconds, facing_));
        check(sl::velocity_towards(position_, goal_, speed_, velocity_));
        for (std::size_t i = 0; i < guard_count(); ++i) {
            state_.guards[i].forward = facing_[i];
            guard_bodies_[i]->SetLinearVelocity({velocity_[i].x, velocity_[i].y});
        }
    }

    /// The player sneaks along a set route, and runs, which is louder, while anyone is after them.
    void move_player() {
        Walker& player = state_.player;
        if (is_at(player.position, player.route[player.waypoint]) &&
            player.waypoint + 1 < player.route.size())
            ++player.waypoint;
        const bool hidden = is_at(player.position, player.route.back());
        const bool hunted = any_guard_is(Mood::chasing) || any_guard_is(Mood::searching);
        const float speed = hidden ? 0 : hunted ? 3.4F : 1.5F;
        b2Vec2 velocity;
        check(sl::velocity_towards(player.position, player.route[player.waypoint], speed,
                                   sl::Vec2Span(&velocity.x, &velocity.y, 1)));
        player_body_->SetLinearVelocity(velocity);
        earshot_ = hidden ? 0 : hunted ? 7.0F : 4.5F;
        if (state_.frame % frames_per_footstep == 0)
            sound_footstep(player.position);
    }

    void sound_footstep(sl::Vec2 foot) {
        check(sl::distance(position_, foot, distance_));
        check(sl::line_of_sight(position_, foot, level_.occluder(), no_wall_));
        std::vector<sl::Stimulus2> heard;
        for (std::size_t i = 0; i < guard_count(); ++i)
            if (distance_[i] < earshot_) {
                const float loudness = (1 - distance_[i] / earshot_) * (no_wall_[i] ? 0.6F : 0.3F);
                heard.push_back({guard_id(i), player_id, foot, loudness});
            }
        check(tracker_.stimulate(heard));
    }

    State state_;
    sl::Tracker2 tracker_;
    bool quiet_ = false;
    bool has_heard_ = false;
    float earshot_ = 0; ///< How far a footstep carries in this frame.

    Level level_;
    b2Body* player_body_ = nullptr;
    std::vector<b2Body*> guard_bodies_;

    // For each cone.
    std::vector<std::uint64_t> cone_ids_;
    sl::Vec2Buffer eyes_{guard_count() * cones_per_guard}, forwards_{eyes_.size()};
    sl::ConeBuffer keep_cones_, gain_cones_;
    sl::FloatBuffer cone_factors_;

    // For each body point.
    std::vector<std::uint64_t> point_ids_;
    sl::Vec2Buffer points_{std::size(body_points)};
    sl::FloatBuffer light_{points_.size()};

    // For each guard.
    sl::Vec2Buffer position_{guard_count()}, facing_{guard_count()}, goal_{guard_count()},
        velocity_{guard_count()};
    sl::FloatBuffer speed_{guard_count()}, distance_{guard_count()};
    sl::MaskBuffer no_wall_{guard_count()};
};

void play(const std::string& path) {
    const State start;
    Game game(start);
    std::optional<Game> loaded;
    Film film(game.guard_count());
    bool searched = false;
    for (int frame = 0; frame <= game_seconds * frames_per_second; ++frame) {
        game.play_frame();
        if (frame % 6 == 0)
            game.shoot(film);
        searched = searched || game.any_guard_is(Mood::searching);
        if (loaded) {
            loaded->play_frame();
            if (!have_same_bits(game.save(), loaded->save()))
                throw std::runtime_error("the loaded game differs in frame " + std::to_string(frame));
        } else if (game.any_guard_is(Mood::chasing) && frame % frames_per_footstep == 0) {
            // The footstep is still in the tracker's queue, and is saved with it.
            const SavedGame saved = game.save();
            loaded.emplace(saved);
            std::printf("%5.2f s  saved in mid-chase: the tracker takes %zu bytes\n", game.now(),
                        saved.tracker.size());
        }
    }
    if (!game.has_heard() || !loaded || !searched)
        throw std::runtime_error("the guards did not hear, chase and search for the player");
    std::puts("The loaded game went on bit for bit.");
    film.save(path, game_seconds);
}

} // namespace

int main(int argc, char** argv) try {
    std::string path = "stealth.svg";
    CLI::App app("Plays a small stealth game, and prints its events.", "./dev example stealth");
    app.add_option("film", path, "the animated SVG to write")->capture_default_str();
    CLI11_PARSE(app, argc, argv);
    play(path);
    std::printf("Wrote %s: open it in a browser.\n", path.c_str());
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "stealth: %s\n", error.what());
    return 1;
}
