#include "options.hpp"

#include "table.hpp"
#include "text.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <limits>

namespace demo {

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

std::int64_t frame_number(const std::string& text) { return whole(parse_whole(text)); }
Id agent_id(const std::string& text) { return whole(parse_id(text)); }

template <std::int64_t least, std::int64_t most>
std::uint32_t whole_between(const std::string& text) {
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

/// Adds a flag whose value goes through `read` into `field`.
template <class Field, class Read>
CLI::Option* add_flag(CLI::App& app, const std::string& name, const char* value_name, Field& field, Read read,
                      const char* help) {
    const auto set = [name, &field, read](const std::string& text) {
        // CLI11 takes the next word for the value even if it is a flag.
        if (text.empty() || text.starts_with("--"))
            throw UsageError(name + " needs a value");
        try {
            field = read(text);
        } catch (const Expected& expected) {
            throw UsageError(name + " needs " + expected.what + ", not " + in_quotes(text));
        }
    };
    return app.add_option_function<std::string>(name, set, help)->type_name(value_name)->take_last();
}

void add_flags(CLI::App& app, Options& options) {
    const std::identity path;
    add_flag(app, "--fov", "DEGREES", options.fov_degrees, fov_degrees,
             "the full field of view, from 0 to 360 (default 120)");
    add_flag(app, "--range", "DISTANCE", options.range, range,
             "how far an agent sees, or 'unlimited' (default 20; with --tracks, to suit the file)");
    CLI::Option* svg = add_flag(app, "--svg", "FILE", options.svg_path, path, "draw who sees whom");

    app.option_defaults()->group("A recording, in place of the simulated guards");
    CLI::Option* tracks =
        add_flag(app, "--tracks", "FILE", options.tracks_path, path, "replay rows of 'frame id x y'");
    add_flag(app, "--columns", "F,I,X,Y", options.columns, column_names,
             "the names or numbers of those four columns, such as tick,entity,x,z or 1,2,3,5")
        ->needs(tracks);
    add_flag(app, "--draw-frame", "N", options.draw_frame, frame_number,
             "the frame to draw (default: the busiest)")
        ->needs(tracks, svg);
    add_flag(app, "--draw-id", "N", options.draw_id, agent_id,
             "the agent to draw (default: one near the middle)")
        ->needs(tracks, svg);

    app.option_defaults()->group("Simulated guards in a town, who chase the player on sight");
    add_flag(app, "--agents", "N", options.agents, whole_between<1, 10'000'000>,
             "how many, from 1 to 10000000 (default 100000; with --map, to suit the map)")
        ->excludes(tracks);
    add_flag(app, "--frames", "N", options.frames, whole_between<1, 1'000'000>,
             "how long (default 20, or fewer if frames are heavy)")
        ->excludes(tracks);
    add_flag(app, "--seed", "N", options.seed, whole_between<0, 0xffffffffU>,
             "another crowd and town (default 1)")
        ->excludes(tracks);
    add_flag(app, "--map", "FILE", options.map_path, path,
             "a Moving AI map in place of the town, at a metre a tile")
        ->excludes(tracks);
}

/// Leaves out the lists of what each flag needs and excludes, which the headings say more briefly.
struct BriefHelp : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* flag) const override {
        return ' ' + flag->get_type_name();
    }
};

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
    CLI::App app(
        "Finds who sees whom in a crowd on each back end, times it, and checks that all agree bit for bit.",
        "./dev demo");
    add_flags(app, options);
    app.formatter(std::make_shared<BriefHelp>());
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend())); // CLI11 takes them last first.
    } catch (const CLI::CallForHelp&) {
        options.help = app.help();
        return options;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (!options.svg_path.empty())
        check_svg_path(options);
    return options;
}

} // namespace demo
