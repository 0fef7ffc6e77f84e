#include "demo.hpp"

#include "options.hpp"
#include "picture.hpp"
#include "race.hpp"
#include "text.hpp"
#include "tracks.hpp"

#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace demo {
namespace {

constexpr float default_range = 20.0F;
constexpr std::size_t default_frames = 20;
/// Agents plus sightings, over all frames. It ends a heavy run early, at the same frame on every machine.
constexpr std::uint64_t default_work = 30'000'000;

std::string describe_view(float fov_degrees, float range, const std::string& unit) {
    return "Field of view " + brief(fov_degrees) + " degrees, " +
           (range == sl::unlimited ? "unlimited range" : "range " + brief(range) + unit);
}

std::string describe_sightings(std::uint64_t pairs, std::uint64_t agents) {
    return counted(pairs, "sighting") + ", " +
           fixed(static_cast<double>(pairs) / static_cast<double>(agents), 1) + " per agent";
}

double distance_between(sl::Vec2 a, sl::Vec2 b) { return std::hypot(double{a.x} - b.x, double{a.y} - b.y); }

/// The index below `count > 0` with the least cost.
template <class Cost>
std::size_t cheapest(std::size_t count, Cost cost) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < count; ++i)
        if (cost(i) < cost(best))
            best = i;
    return best;
}

svg::Document draw_crowd(const Crowd& crowd, const sl::Perception2& sight, sl::MaskView sees_player,
                         float fov_degrees, sl::Cone cone) {
    const sl::Vec2Buffer& position = crowd.guards.position;
    std::vector<std::uint32_t> chasers;
    for (const std::size_t i : sees_player)
        chasers.push_back(static_cast<std::uint32_t>(i));

    // A chaser a little way off, so that both panels show the player.
    const double ideal_distance = 0.6 * std::min(cone.range(), 50.0F);

    const std::size_t guard = cheapest(position.size(), [&](std::size_t i) {
        return std::pair(!sees_player[i],
                         std::abs(distance_between(position[i], crowd.player) - ideal_distance));
    });
    const std::span<const std::uint32_t> seen = sight.targets_of(guard);
    return draw({
        .agents = crowd.guards,
        .fov_degrees = fov_degrees,
        .range = cone.range(),
        .in_metres = true,
        .noun = "guard",
        .title = "Who sees whom among " + counted(position.size(), "guard"),
        .subtitle = describe_view(fov_degrees, cone.range(), " m") + ". This frame has " +
                    describe_sightings(sight.pair_count(), position.size()) + ". Two close-ups:",
        .observer = guard,
        .seen = seen,
        .seen_heading =
            "One guard sees " + counted(seen.size(), "other") + (sees_player[guard] ? " and the player" : ""),
        .player = crowd.player,
        .watchers = chasers,
        .watchers_heading = "The player is seen by " + counted(chasers.size(), "guard"),
    });
}

void simulate(const Options& options, std::ostream& out) {
    const sl::Cone cone =
        sl::Cone::from_fov_degrees(options.fov_degrees, options.range.value_or(default_range));
    out << counted(options.agents, "guard") << ", each looking at every other and for the player.\n"
        << describe_view(options.fov_degrees, cone.range(), " m") << '.' << std::endl;

    std::vector<Crowd> crowds(sl::available_backends().size(), Crowd(options.agents, options.seed));
    sl::Perception2 sight;
    Race race({"chase kernels", "perception"});
    std::size_t frames = 0;
    for (std::uint64_t work = 0;
         frames < options.frames.value_or(default_frames) && (options.frames || work < default_work);
         work += options.agents + sight.pair_count()) {
        race.run_frame(static_cast<std::int64_t>(++frames), [&](Runner& runner) {
            Crowd& crowd = crowds[runner.index];
            runner.time(0, [&] { crowd.chase(cone); });
            runner.time(1, [&] { perceive(crowd.guards, cone, sight); });
            runner.digest.add(crowd.guards);
            runner.digest.add(crowd.chasing);
            runner.digest.add(sight);
        });
    }
    race.print(out);

    // The chase looked before it moved; the report is of where everyone ended up.
    const Crowd& crowd = crowds[0];
    sl::MaskBuffer sees_player(options.agents);
    check(sl::in_cone(crowd.guards.position, crowd.guards.forward, cone, crowd.player, sees_player));
    out << "Frame " << frames << ", the last, has " << describe_sightings(sight.pair_count(), options.agents)
        << ". The player is seen by " << counted(sees_player.count(), "guard") << ".\n";
    if (!options.svg_path.empty())
        draw_crowd(crowd, sight, sees_player, options.fov_degrees, cone).save(options.svg_path);
}

bool has_id(const TrackFrame& frame, std::int64_t id) {
    return std::binary_search(frame.ids.begin(), frame.ids.end(), id);
}

/// The busiest frame that fits the flags.
const TrackFrame& frame_to_draw(const Tracks& tracks, const Options& options) {
    const TrackFrame* best = nullptr;
    for (const TrackFrame& frame : tracks.frames)
        if (options.draw_frame.value_or(frame.number) == frame.number &&
            (!options.draw_id || has_id(frame, *options.draw_id)) &&
            (best == nullptr || frame.ids.size() > best->ids.size()))
            best = &frame;
    if (best == nullptr)
        throw UsageError("no row of " + options.tracks_path + " has" +
                         (options.draw_frame ? " --draw-frame " + std::to_string(*options.draw_frame) : "") +
                         (options.draw_id ? " --draw-id " + std::to_string(*options.draw_id) : ""));
    return *best;
}

/// The one asked for, or else the nearest to the middle of those who see somebody.
std::size_t agent_to_draw(const TrackFrame& frame, const sl::Perception2& sight, const Options& options) {
    const sl::Vec2Buffer& position = frame.agents.position;
    double x = 0, y = 0;
    for (std::size_t i = 0; i < position.size(); ++i) {
        x += position[i].x / static_cast<double>(position.size());
        y += position[i].y / static_cast<double>(position.size());
    }
    return cheapest(position.size(), [&](std::size_t i) {
        const bool unwanted =
            options.draw_id ? frame.ids[i] != *options.draw_id : sight.targets_of(i).empty();
        return std::pair(unwanted, std::hypot(position[i].x - x, position[i].y - y));
    });
}

svg::Document draw_tracks(const TrackFrame& frame, const Options& options, sl::Cone cone) {
    sl::Perception2 sight;
    perceive(frame.agents, cone, sight);
    const std::size_t agent = agent_to_draw(frame, sight, options);
    std::span<const std::uint32_t> watchers;
    check(sight.observers_of(agent, watchers));

    const std::string name = "Agent " + std::to_string(frame.ids[agent]);
    return draw({
        .agents = frame.agents,
        .fov_degrees = options.fov_degrees,
        .range = cone.range(),
        .in_metres = false,
        .noun = "agent",
        .title = "Who sees whom among " + counted(frame.ids.size(), "recorded agent"),
        .subtitle = describe_view(options.fov_degrees, cone.range(), "") + ". Frame " +
                    std::to_string(frame.number) + " has " +
                    describe_sightings(sight.pair_count(), frame.ids.size()) + '.',
        .observer = agent,
        .seen = sight.targets_of(agent),
        .seen_heading = name + " sees " + counted(sight.targets_of(agent).size(), "other"),
        .player = {},
        .watchers = watchers,
        .watchers_heading = name + " is seen by " + counted(watchers.size(), "other"),
    });
}

void replay(const Options& options, std::ostream& out) {
    const Tracks tracks = read_tracks(options.tracks_path, options.columns);
    const TrackFrame& drawn = frame_to_draw(tracks, options);
    // The file's units are unknown, so no fixed range would suit.
    const double suitable_range = tracks.extent > 0 ? round_down_to_125(tracks.extent / 3) : default_range;
    const sl::Cone cone = sl::Cone::from_fov_degrees(
        options.fov_degrees, options.range.value_or(static_cast<float>(suitable_range)));
    out << counted(tracks.agent_count, "agent") << " in " << counted(tracks.frames.size(), "frame") << " ("
        << counted(tracks.row_count, "row") << "), each looking at every other.\n"
        << describe_view(options.fov_degrees, cone.range(), "")
        << (options.range ? "." : " (set it with --range).") << std::endl;
    if (tracks.motionless_count != 0 && options.fov_degrees < 360)
        out << "With no motion to take a facing from, " << counted(tracks.motionless_count, "agent")
            << " can be seen but cannot see.\n";

    sl::Perception2 sight;
    Race race({"perception"});
    std::uint64_t pairs = 0;
    for (const TrackFrame& frame : tracks.frames) {
        race.run_frame(frame.number, [&](Runner& runner) {
            runner.time(0, [&] { perceive(frame.agents, cone, sight); });
            runner.digest.add(frame.agents);
            runner.digest.add(sight);
        });
        pairs += sight.pair_count();
    }
    race.print(out);
    out << "The recording has " << describe_sightings(pairs, tracks.row_count) << " per frame.\n";
    if (!options.svg_path.empty())
        draw_tracks(drawn, options, cone).save(options.svg_path);
}

} // namespace

int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors) {
    try {
        const Options options = parse_options(arguments);
        if (options.help) {
            out << usage;
            return 0;
        }
        (options.tracks_path.empty() ? simulate : replay)(options, out);
        if (options.svg_path.empty())
            out << "Add --svg FILE for a picture, or --help for all the flags.\n";
        else
            out << "Wrote " << options.svg_path << ".\n";
        return 0;
    } catch (const UsageError& error) {
        errors << "demo: " << error.what() << " (see --help)\n";
        return 2;
    } catch (const std::exception& error) {
        errors << "demo: " << error.what() << '\n';
        return 1;
    }
}

} // namespace demo
