// Guards patrol rooms whose walls are a Box2D world. They spot the player, give chase, lose them, and walk to
// where they last saw them. Usage: example_stealth [FILE.svg]
#include "film.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace {

constexpr int frames_per_second = 60;
constexpr int game_seconds = 20;
constexpr float frame_seconds = 1.0F / frames_per_second;
constexpr std::uint64_t player_id = 1;

const sl::Cone gain_cone = sl::Cone::from_fov_degrees(70, 7);
const sl::Cone keep_cone = sl::Cone::from_fov_degrees(100, 8.5F);

void check(sl::Status status) {
    if (status != sl::Status::ok)
        throw std::runtime_error(sl::to_string(status));
}

bool is_at(sl::Vec2 a, sl::Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.25F; }

struct Walker {
    std::vector<sl::Vec2> route;
    std::size_t waypoint = 0;
    b2Body* body = nullptr;

    [[nodiscard]] sl::Vec2 position() const { return {body->GetPosition().x, body->GetPosition().y}; }
};

struct Guard : Walker {
    Mood mood = Mood::patrolling;
    std::vector<sl::Vec2> trail = {}; ///< The way back to its route.
};

class Game {
public:
    Game() {
        player_.body = level_.add_walker(player_.route[0]);
        for (Guard& guard : guards_) {
            guard.body = level_.add_walker(guard.route[0]);
            guard_ids_.push_back(101 + guard_ids_.size());
            eye_.push_back(guard.route[0]);
            forward_.push_back({1, 0});
        }
    }

    void play(const std::string& path) {
        Film film(level_, keep_cone, guards_.size());
        for (int frame = 0; frame <= game_seconds * frames_per_second; ++frame) {
            now_ = static_cast<double>(frame) / frames_per_second;
            look();
            react();
            if (frame % 6 == 0)
                shoot(film);
            move_guards();
            move_player();
            level_.step(frame_seconds);
        }
        if (searches_ == 0)
            throw std::runtime_error("no guard searched for the player");
        film.save(path, game_seconds);
    }

private:
    void look() {
        for (std::size_t i = 0; i < guards_.size(); ++i)
            eye_.set(i, guards_[i].position());
        const sl::Vec2 player = player_.position();
        check(tracker_.update(
            {.eye = eye_, .forward = forward_, .cone = keep_cone, .occluders = level_.occluder()},
            {.position = player},
            {.seconds = now_,
             .observer_ids = guard_ids_,
             .target_ids = {&player_id, 1},
             .gain_cone = gain_cone,
             .visibility_factor = light_at(player)},
            {.memory_seconds = 6, .fill_per_second = 3}));
    }

    void react() {
        for (const sl::SightEvent& event : tracker_.gained()) {
            const bool alert = tracker_.contact(event.observer, event.target)->alert;
            become(event.observer_index, alert ? Mood::chasing : Mood::suspicious,
                   "gained sight of the player");
        }
        for (const sl::SightEvent& event : tracker_.alerted())
            become(event.observer_index, Mood::chasing, "is alerted, and gives chase");
        for (const sl::SightEvent& event : tracker_.lost())
            if (event.observer_index != sl::no_index) // A guard that despawns loses sight too.
                become(event.observer_index, Mood::searching, "lost sight of the player");
    }

    void become(std::size_t i, Mood mood, const char* why) {
        guards_[i].mood = mood;
        std::printf("%5.2f s  guard %d %s", now_, static_cast<int>(guard_ids_[i]), why);
        if (const auto player = tracker_.contact(guard_ids_[i], player_id))
            std::printf(" (last seen at %.1f, %.1f)", double{player->last_seen_position.x},
                        double{player->last_seen_position.y});
        std::putchar('\n');
    }

    struct Plan {
        sl::Vec2 goal;
        float speed;
    };

    static Plan patrol(Guard& guard) {
        if (!guard.trail.empty() && is_at(guard.position(), guard.trail.back()))
            guard.trail.pop_back();
        if (!guard.trail.empty())
            return {guard.trail.back(), 1.4F};
        if (is_at(guard.position(), guard.route[guard.waypoint]))
            guard.waypoint = (guard.waypoint + 1) % guard.route.size();
        return {guard.route[guard.waypoint], 1.2F};
    }

    Plan plan(std::size_t i) {
        Guard& guard = guards_[i];
        const std::optional<sl::Contact2> player = tracker_.contact(guard_ids_[i], player_id);
        if (guard.mood == Mood::searching && !player)
            become(i, Mood::patrolling, "has forgotten the player");
        if (guard.mood == Mood::patrolling)
            return patrol(guard);

        if (guard.trail.empty() || !is_at(guard.position(), guard.trail.back()))
            guard.trail.push_back(guard.position());
        const bool arrived = is_at(guard.position(), player->last_seen_position);
        if (guard.mood == Mood::searching && arrived) {
            ++searches_;
            become(i, Mood::patrolling, "finds nobody there");
        }
        const float speed = guard.mood == Mood::chasing ? 2.6F : guard.mood == Mood::searching ? 1.6F : 0;
        return {player->last_seen_position, speed};
    }

    void move_guards() {
        for (std::size_t i = 0; i < guards_.size(); ++i) {
            const Plan next = plan(i);
            goal_.set(i, next.goal);
            speed_[i] = next.speed;
        }
        check(sl::turn_to_face(forward_, eye_, goal_, 3 * frame_seconds, forward_));
        check(sl::velocity_towards(eye_, goal_, speed_, velocity_));
        for (std::size_t i = 0; i < guards_.size(); ++i)
            guards_[i].body->SetLinearVelocity({velocity_[i].x, velocity_[i].y});
    }

    /// The player sneaks along a set route, and runs while anyone is after them.
    void move_player() {
        const bool arrived = is_at(player_.position(), player_.route[player_.waypoint]);
        if (arrived && player_.waypoint + 1 < player_.route.size())
            ++player_.waypoint;
        const bool hunted = std::any_of(guards_.begin(), guards_.end(), [](const Guard& guard) {
            return guard.mood == Mood::chasing || guard.mood == Mood::searching;
        });
        b2Vec2 velocity;
        check(sl::velocity_towards(player_.position(), player_.route[player_.waypoint],
                                   arrived  ? 0
                                   : hunted ? 3.4F
                                            : 1.5F,
                                   sl::Vec2Span(&velocity.x, &velocity.y, 1)));
        player_.body->SetLinearVelocity(velocity);
    }

    void shoot(Film& film) const {
        film.shoot_player(player_.position());
        for (std::size_t i = 0; i < guards_.size(); ++i)
            film.shoot_guard(i, eye_[i], forward_[i], guards_[i].mood,
                             tracker_.contact(guard_ids_[i], player_id));
    }

    Level level_;
    Walker player_{{{1.5F, 8.5F},
                    {6, 10.7F},
                    {10, 10.7F},
                    {14.6F, 9.6F},
                    {14.8F, 3.4F},
                    {17.3F, 3.4F},
                    {17.3F, 9},
                    {18.3F, 12.3F},
                    {22.7F, 12.5F}}};
    std::vector<Guard> guards_{{{{{2, 2}, {6.7F, 2}, {6.7F, 5.5F}, {2, 5.5F}}}},
                               {{{{14.4F, 1.5F}, {9.5F, 1.5F}, {9.5F, 12.5F}, {9.5F, 1.5F}}}},
                               {{{{18, 1.5F}, {22.5F, 1.5F}, {22.5F, 5.5F}, {22.5F, 1.5F}}}}};
    std::vector<std::uint64_t> guard_ids_;
    sl::Vec2Buffer eye_, forward_, goal_{guards_.size()}, velocity_{guards_.size()};
    std::vector<float> speed_ = std::vector<float>(guards_.size());
    sl::Tracker2 tracker_;
    double now_ = 0;
    int searches_ = 0;
};

} // namespace

int main(int argc, char** argv) try {
    const std::string path = argc > 1 ? argv[1] : "stealth.svg";
    Game().play(path);
    std::printf("Wrote %s: open it in a browser.\n", path.c_str());
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "stealth: %s\n", error.what());
    return 1;
}
