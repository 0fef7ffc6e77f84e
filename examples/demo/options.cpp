#include "options.hpp"

#include "table.hpp"
#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>

namespace demo {

const char* const usage = R"(Usage: ./dev demo [FLAGS]

Finds who sees whom in a crowd on each back end, times it, and checks that all agree bit for bit.

  --fov DEGREES       the full field of view, from 0 to 360 (default 120)
  --range DISTANCE    how far an agent sees, or 'unlimited' (default 20; with --tracks, to suit the file)
  --svg FILE          draw who sees whom
  -h, --help          print this

Simulated guards in a town, who chase the player on sight:
  --agents N          how many, from 1 to 10000000 (default 100000; with --map, to suit the map)
  --frames N          how long (default 20, or fewer if frames are heavy)
  --seed N            another crowd and town (default 1)
  --map FILE          a Moving AI map in place of the town, at a metre a tile

A recording instead:
  --tracks FILE       replay rows of 'frame id x y'
  --columns F,I,X,Y   the names or numbers of those four columns, such as tick,entity,x,z or 1,2,3,5
  --draw-frame N      the frame to draw (default: the busiest)
  --draw-id N         the agent to draw (default: one near the middle)
)";

namespace {

/// Thrown with what the value should have been; the caller knows the flag.
struct Expected {
    std::string what;
};

template <class Whole>
Whole whole(std::optional<Whole> value) {
    if (value)
        return *value;
    throw Expected{"a whole number"};
}

std::uint32_t whole_between(const std::string& text, std::uint32_t least, std::uint32_t most) {
    if (const auto value = parse_whole(text); value && *value >= least && *value <= most)
        return static_cast<std::uint32_t>(*value);
    throw Expected{"a whole number from " + std::to_string(least) + " to " + std::to_string(most)};
}

float fov_degrees(const std::string& text) {
    if (const auto value = parse_number(text); value && *value >= 0 && *value <= 360)
        return std::abs(static_cast<float>(*value));
    throw Expected{"degrees from 0 to 360"};
}

float range(const std::string& text) {
    using Limits = std::numeric_limits<float>;
    if (const auto value = parse_number(text == "unlimited" ? "inf" : text); value && *value >= 0)
        return *value > Limits::max() ? Limits::infinity() : std::abs(static_cast<float>(*value));
    throw Expected{"a distance of 0 or more, or 'unlimited'"};
}

std::vector<std::string> column_names(const std::string& text) {
    std::vector<std::string> names = split_fields(text, ',');
    if (names.size() != 4 || std::count(names.begin(), names.end(), "") != 0)
        throw Expected{"four names or numbers with commas between, for frame, id, x and y"};
    return names;
}

enum class Needs { nothing, no_tracks, tracks, tracks_and_svg };

struct Flag {
    std::string_view name;
    Needs needs;
    void (*set)(Options& options, const std::string& value);
};

constexpr Flag flags[] = {
    {"--fov", Needs::nothing, [](Options& o, const std::string& v) { o.fov_degrees = fov_degrees(v); }},
    {"--range", Needs::nothing, [](Options& o, const std::string& v) { o.range = range(v); }},
    {"--svg", Needs::nothing, [](Options& o, const std::string& v) { o.svg_path = v; }},
    {"--agents", Needs::no_tracks,
     [](Options& o, const std::string& v) { o.agents = whole_between(v, 1, 10'000'000); }},
    {"--frames", Needs::no_tracks,
     [](Options& o, const std::string& v) { o.frames = whole_between(v, 1, 1'000'000); }},
    {"--seed", Needs::no_tracks,
     [](Options& o, const std::string& v) { o.seed = whole_between(v, 0, 0xffffffffU); }},
    {"--map", Needs::no_tracks, [](Options& o, const std::string& v) { o.map_path = v; }},
    {"--tracks", Needs::nothing, [](Options& o, const std::string& v) { o.tracks_path = v; }},
    {"--columns", Needs::tracks, [](Options& o, const std::string& v) { o.columns = column_names(v); }},
    {"--draw-frame", Needs::tracks_and_svg,
     [](Options& o, const std::string& v) { o.draw_frame = whole(parse_whole(v)); }},
    {"--draw-id", Needs::tracks_and_svg,
     [](Options& o, const std::string& v) { o.draw_id = whole(parse_id(v)); }},
};

const Flag& find_flag(std::string_view name) {
    for (const Flag& flag : flags)
        if (flag.name == name)
            return flag;
    throw UsageError((name.starts_with('-') ? "unknown flag " : "unexpected argument ") + in_quotes(name));
}

void check_needs(const Flag& flag, const Options& options) {
    const std::string name(flag.name);
    const bool has_tracks = !options.tracks_path.empty();
    if (flag.needs == Needs::no_tracks && has_tracks)
        throw UsageError(name + " is for the simulated guards, and cannot go with --tracks");
    if ((flag.needs == Needs::tracks || flag.needs == Needs::tracks_and_svg) && !has_tracks)
        throw UsageError(name + " needs --tracks");
    if (flag.needs == Needs::tracks_and_svg && options.svg_path.empty())
        throw UsageError(name + " needs --svg");
}

/// Before the run, so that a mistyped path costs no wait and no recording.
void check_svg_path(const Options& options) {
    namespace fs = std::filesystem;
    const fs::path path = options.svg_path;
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw UsageError("--svg needs a file, and " + options.svg_path + " is a folder");
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored))
        throw UsageError("--svg: there is no folder " + path.parent_path().string());
    if (fs::exists(path, ignored) && fs::equivalent(path, options.tracks_path, ignored))
        throw UsageError("--svg would overwrite the --tracks file");
    if (fs::exists(path, ignored) && fs::equivalent(path, options.map_path, ignored))
        throw UsageError("--svg would overwrite the --map file");
}

} // namespace

Options parse_options(const std::vector<std::string>& arguments) {
    Options options;
    std::vector<const Flag*> given;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& argument = arguments[i];
        if (argument == "--help" || argument == "-h") {
            options.help = true;
            return options;
        }
        const std::size_t equals = argument.find('=');
        const std::string name = argument.substr(0, equals);
        given.push_back(&find_flag(name));

        std::string value;
        if (equals != std::string::npos)
            value = argument.substr(equals + 1);
        else if (i + 1 < arguments.size() && !arguments[i + 1].starts_with("--"))
            value = arguments[++i];
        if (value.empty())
            throw UsageError(name + " needs a value");
        try {
            given.back()->set(options, value);
        } catch (const Expected& expected) {
            throw UsageError(name + " needs " + expected.what + ", not " + in_quotes(value));
        }
    }
    for (const Flag* flag : given)
        check_needs(*flag, options);
    if (!options.svg_path.empty())
        check_svg_path(options);
    return options;
}

} // namespace demo
