#include "game.hpp"

#include <sightlane/sightlane.hpp>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>

namespace playground {
namespace {

/// The bits of a guard's mark. page/simulation.js has the same numbers.
constexpr std::uint8_t sees_player = 1, alert_to_player = sees_player | 2, seen_by_selected = 4, in_fog = 8;
constexpr float player_range = 23;

std::string hex(std::uint64_t hash) {
    char digits[17];
    std::snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return digits;
}

/// Builds a JSON object. Names and texts hold nothing that needs escaping.
class Json {
public:
    Json& raw(const char* name, const std::string& value) {
        members_.append(members_.empty() ? "\"" : ",\"").append(name).append("\":").append(value);
        return *this;
    }
    Json& text(const char* name, const std::string& value) { return raw(name, '"' + value + '"'); }
    Json& flag(const char* name, bool value) { return raw(name, value ? "true" : "false"); }
    Json& number(const char* name, auto value) { return raw(name, std::to_string(value)); }
    Json& address(const char* name, const void* array) {
        return number(name, reinterpret_cast<std::uintptr_t>(array));
    }
    Json& numbers(const char* name, const auto& values) {
        std::string list;
        for (const auto value : values)
            list.append(list.empty() ? "" : ",").append(std::to_string(value));
        return raw(name, '[' + list + ']');
    }
    [[nodiscard]] std::string str() const { return '{' + members_ + '}'; }

private:
    std::string members_;
};

std::string to_json(const std::optional<sl::Contact2>& contact, double clock) {
    if (!contact)
        return "null";
    return Json()
        .flag("seen", contact->seen)
        .flag("alert", contact->alert)
        .number("meter", contact->awareness)
        .number("x", contact->last_seen_position.x)
        .number("y", contact->last_seen_position.y)
        .number("secondsAgo", clock - contact->last_seen_seconds)
        .str();
}

} // namespace

Game::Game(Level first_level, std::uint32_t guards)
    : level(std::move(first_level)), crowd(level, std::max(guards, 1U), level.middle()) {}

void Game::set_guards(std::uint32_t guards) {
    crowd = Crowd(level, std::max(guards, 1U), crowd.position[crowd.player()]);
}

void Game::place_player(sl::Vec2 point) {
    if (level.is_free(point))
        crowd.position.set(crowd.player(), point);
}

void Game::push_player(sl::Vec2 step) {
    for (const sl::Vec2 part : {sl::Vec2{step.x, 0}, {0, step.y}}) {
        const sl::Vec2 from = crowd.position[crowd.player()];
        place_player({from.x + part.x, from.y + part.y});
    }
}

void Game::step(float seconds) { fits_ = crowd.step(level, tuning, std::min(seconds, Crowd::max_seconds)); }

std::string Game::race(float seconds, sl::Backend rival) {
    Json results;
    const auto run = [&](Crowd& runner, sl::Backend backend) {
        check(sl::set_backend(backend));
        const auto start = std::chrono::steady_clock::now();
        fits_ = runner.step(level, tuning, std::min(seconds, Crowd::max_seconds));
        const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
        results.raw(sl::to_string(backend),
                    Json().number("ms", time.count()).text("hash", hex(runner.hash())).str());
    };
    const sl::Backend active = sl::active_backend();
    twin_.copy_from(crowd);
    run(twin_, rival);
    run(crowd, active);
    return fits_ ? results.str() : "null";
}

/// Halves its way to the first wall along each of many rays.
sl::Vec2Buffer Game::outline() const {
    constexpr int rays_ahead = 240, rays_behind = 60, halvings = 9;
    const sl::Vec2 eye = crowd.position[crowd.selected];
    float heading = 0;
    check(sl::heading_degrees(crowd.forward[crowd.selected], {&heading, 1}));

    sl::FloatBuffer degrees, stride;
    const auto add_arc = [&](float from, float angle, int rays, float radius) {
        for (int ray = 0; angle > 0 && ray <= rays; ++ray) {
            degrees.push_back(from + angle * static_cast<float>(ray) / static_cast<float>(rays));
            stride.push_back(radius);
        }
    };
    const float fov = tuning.fov_degrees;
    add_arc(heading - fov / 2, fov, rays_ahead, tuning.range);
    add_arc(heading + fov / 2, 360 - fov, rays_behind, std::min(tuning.near_radius, tuning.range));

    sl::Vec2Buffer way(degrees.size()), reached(degrees.size()), further(degrees.size());
    sl::MaskBuffer clear(degrees.size());
    check(sl::direction_from_degrees(degrees, way));
    check(sl::add_scaled(eye, way, 0.0F, reached));
    for (int round = 0; round < halvings; ++round) {
        check(sl::scale(stride, 0.5F, stride));
        check(sl::add_scaled(reached, way, stride, further));
        check(sl::line_of_sight(eye, further, level.walls(), clear));
        check(sl::select(clear, further, reached, reached));
    }
    return reached;
}

void Game::mark_guards(bool with_fog) {
    marks_.assign(crowd.position.size(), 0);
    if (with_fog) {
        sl::MaskBuffer lit(marks_.size());
        check(fog_.update(level.walls(), crowd.position[crowd.player()], {1, 0},
                          sl::Cone::from_fov_degrees(360, player_range)));
        check(fog_.visible_at(crowd.position, lit));
        for (std::size_t agent = 0; agent < marks_.size(); ++agent)
            marks_[agent] = lit[agent] ? 0 : in_fog;
    }
    if (!fits_)
        return;
    for (const std::uint32_t target : crowd.sight.targets_of(crowd.selected))
        marks_[target] |= seen_by_selected;
    for (std::uint32_t guard = 0; guard < crowd.player(); ++guard)
        if (const auto contact = crowd.contact(guard); contact && contact->seen)
            marks_[guard] |= contact->alert ? alert_to_player : sees_player;
}

std::string Game::report(bool with_fog) {
    mark_guards(with_fog);
    const sl::Vec2Buffer edge = outline();
    return Json()
        .text("backend", sl::to_string(sl::active_backend()))
        .number("width", level.width())
        .number("height", level.height())
        .number("guards", crowd.player())
        .number("selected", crowd.selected)
        .flag("fits", fits_)
        .number("sightings", fits_ ? crowd.sight.pair_count() : 0)
        .address("tiles", level.tiles().data())
        .address("x", crowd.position.x().data())
        .address("y", crowd.position.y().data())
        .address("forwardX", crowd.forward.x().data())
        .address("forwardY", crowd.forward.y().data())
        .address("marks", marks_.data())
        .numbers("seen", crowd.sight.targets_of(fits_ ? crowd.selected : sl::no_index))
        .numbers("outlineX", edge.x())
        .numbers("outlineY", edge.y())
        .numbers("litTiles", with_fog ? fog_.visible() : sl::MaskView())
        .raw("contact", to_json(crowd.contact(crowd.selected), crowd.clock))
        .str();
}

std::string fixed_scene_hash() {
    Game game(Level::town(192), 1500);
    for (int frame = 0; frame < 30; ++frame) {
        game.level.set(80 + frame, 100, Tile::wall);
        game.push_player({0.1F, 0.05F});
        game.step(1.0F / 30);
    }
    return hex(game.crowd.hash());
}

} // namespace playground
