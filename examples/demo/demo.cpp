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
constexpr std::size_t default_guards = 100'000;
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

std::vector<std::uint32_t> indices_of(sl::MaskView mask) {
    std::vector<std::uint32_t> indices;
    for (const std::size_t i : mask)
        indices.push_back(static_cast<std::uint32_t>(i));
    return indices;
}

/// One frame's pairs, with and without the walls.
struct Sightings {
    sl::Perception2 in_cones, in_plain_sight;
};

svg::Document draw_crowd(const Town& town, const Crowd& crowd, const Sightings& sightings, float fov_degrees,
                         sl::Cone cone) {
    const sl::Vec2Buffer& position = crowd.guards.position;
    sl::MaskBuffer faces_player(position.size());
    check(sl::in_cone(position, crowd.guards.forward, cone, crowd.player, faces_player));
    const std::vector<std::uint32_t> chasers = indices_of(crowd.chasing);
    const std::vector<std::uint32_t> foiled = without(indices_of(faces_player), chasers);

    // A guard with a few others in sight and a few behind walls, and if it can be, with the player nearby.
    const double ideal_distance = 0.6 * std::min(cone.range(), 50.0F);
    const std::size_t guard = cheapest(position.size(), [&](std::size_t i) {
        const std::size_t seen = sightings.in_plain_sight.targets_of(i).size();
        const std::size_t hidden = sightings.in_cones.targets_of(i).size() - seen;
        return std::pair(-static_cast<int>(std::min({seen, hidden, std::size_t{6}})),
                         std::abs(distance_between(position[i], crowd.player) - ideal_distance));
    });
    const std::span<const std::uint32_t> seen = sightings.in_plain_sight.targets_of(guard);
    const std::vector<std::uint32_t> hidden = without(sightings.in_cones.targets_of(guard), seen);
    return draw({
        .agents = crowd.guards,
        .fov_degrees = fov_degrees,
        .range = cone.range(),
        .in_metres = true,
        .noun = "guard",
        .title = "Who sees whom among " + counted(position.size(), "guard"),
        .subtitle = describe_view(fov_degrees, cone.range(), " m") + ". This frame has " +
                    describe_sightings(sightings.in_plain_sight.pair_count(), position.size()) +
                    ". Two close-ups:",
        .observer = guard,
        .seen = seen,
        .seen_heading = "One guard sees " + counted(seen.size(), "other") +
                        (crowd.chasing[guard] ? " and the player" : "") + walls_hide(hidden.size()),
        .player = crowd.player,
        .watchers = chasers,
        .watchers_heading =
            "The player is seen by " + counted(chasers.size(), "guard") + walls_stop(foiled.size()),
        .walls = scenery_of(town),
        .hidden = hidden,
        .hidden_watchers = foiled,
    });
}

std::size_t guards_to_suit(const Town& town) {
    const auto guards =
        static_cast<std::size_t>(static_cast<float>(town.map.solid.size()) / square_metres_per_guard);
    return std::clamp<std::size_t>(guards, 1, default_guards);
}

void simulate(const Options& options, std::ostream& out) {
    const sl::Cone cone =
        sl::Cone::from_fov_degrees(options.fov_degrees, options.range.value_or(default_range));
    const bool generated = options.map_path.empty();
    const Town town = generated ? generated_town(options.agents.value_or(default_guards), options.seed)
                                : read_town(options.map_path);
    const std::size_t guards = options.agents.value_or(generated ? default_guards : guards_to_suit(town));
    const auto water = static_cast<std::size_t>(std::ranges::count(town.map.water, 1));
    const std::size_t solid = town.map.solid.size() - town.open.count() - water;
    out << counted(guards, "guard") << ", each looking at every other and for the player.\n"
        << "They walk " << (generated ? "a town" : "a map") << " of " << grouped(town.map.width) << " by "
        << grouped(town.map.height) << " tiles, with " << counted(solid, "solid one")
        << (water == 0 ? "" : " and " + grouped(water) + " of water") << ".\n"
        << describe_view(options.fov_degrees, cone.range(), " m") << '.' << std::endl;

    std::vector<Crowd> crowds;
    while (crowds.size() < sl::available_backends().size())
        crowds.emplace_back(town, guards, options.seed);
    Sightings sightings;
    Race race({"chase kernels", "without walls", "with walls"});
    std::size_t frames = 0;
    for (std::uint64_t work = 0;
         frames < options.frames.value_or(default_frames) && (options.frames || work < default_work);
         work += guards + sightings.in_cones.pair_count()) {
        race.run_frame(static_cast<std::int64_t>(++frames), [&](Runner& runner) {
            Crowd& crowd = crowds[runner.index];
            runner.time(0, [&] { crowd.chase(cone); });
            runner.time(1, [&] { perceive(crowd.guards, cone, {}, sightings.in_cones); });
            runner.time(2, [&] { perceive(crowd.guards, cone, town.walls, sightings.in_plain_sight); });
            runner.digest.add(crowd.guards);
            runner.digest.add(crowd.chasing);
            runner.digest.add(sightings.in_cones);
            runner.digest.add(sightings.in_plain_sight);
        });
    }
    race.print(out);

    // The chase looked before it moved; the report is of where everyone ended up.
    Crowd& crowd = crowds[0];
    crowd.look_for_player(cone);
    out << "Frame " << frames << ", the last, has "
        << describe_sightings(sightings.in_cones.pair_count(), guards)
        << ", without walls.\nWith walls it has "
        << describe_sightings(sightings.in_plain_sight.pair_count(), guards) << ". The player is seen by "
        << counted(crowd.chasing.count(), "guard") << ".\n";
    if (!options.svg_path.empty())
        draw_crowd(town, crowd, sightings, options.fov_degrees, cone).save(options.svg_path);
}

bool has_id(const TrackFrame& frame, Id id) {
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
                         (options.draw_id ? " --draw-id " + id_text(*options.draw_id) : ""));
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
    perceive(frame.agents, cone, {}, sight);
    const std::size_t agent = agent_to_draw(frame, sight, options);
    std::span<const std::uint32_t> watchers;
    check(sight.observers_of(agent, watchers));

    const std::string name = "Agent " + id_text(frame.ids[agent]);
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
    const Tracks tracks = text_file::parse_file(
        options.tracks_path, [&](std::string_view bytes) { return parse_tracks(bytes, options.columns); });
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
            runner.time(0, [&] { perceive(frame.agents, cone, {}, sight); });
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
        if (!options.help.empty()) {
            out << options.help;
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
    } catch (const FailedCall& error) {
        const char* too_many = "too_many_pairs: one frame has more than 2^28 targets in its cones; lower "
                               "--range, --fov or the number of agents";
        errors << "demo: " << (error.status == sl::Status::too_many_pairs ? too_many : error.what()) << '\n';
        return 1;
    } catch (const std::exception& error) {
        errors << "demo: " << error.what() << '\n';
        return 1;
    }
}

} // namespace demo
