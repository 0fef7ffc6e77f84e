#include "options.hpp"

#include <CLI/CLI.hpp>

#include <limits>

namespace demo {
namespace {

/// `CLI::Range` lets "nan" through.
CLI::Validator between(double least, double most, const std::string& what) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fits = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
                return fits ? "" : "needs " + what + ", not " + in_quotes(text);
            },
            ""};
}

/// CLI11 would take 010 for eight, and refuse 1e5.
std::string in_plain_digits(const std::string& text) {
    const std::optional<std::int64_t> whole = parse_whole(text);
    return whole ? std::to_string(*whole) : text;
}

/// Frames and ids are read as the recording's are, where 010 is ten.
template <class Value>
auto read_into(std::optional<Value>& field, std::optional<Value> (*parse)(std::string_view)) {
    return [&field, parse](const CLI::results_t& words) { return (field = parse(words.back())).has_value(); };
}

void add_flags(CLI::App& app, Options& options) {
    app.option_defaults()->take_last();
    app.add_option("--fov", options.fov_degrees, "the full field of view, from 0 to 360 (default 120)")
        ->type_name("DEGREES")
        ->check(between(0, 360, "degrees from 0 to 360"));
    app.add_option("--range", options.range,
                   "how far an agent sees, or 'unlimited' (default 20; with --tracks, to suit the file)")
        ->type_name("DISTANCE")
        ->transform([](const std::string& text) { return text == "unlimited" ? "inf" : text; })
        ->check(
            between(0, std::numeric_limits<double>::infinity(), "a distance of 0 or more, or 'unlimited'"));
    CLI::Option* svg =
        app.add_option("--svg", options.svg_path, "draw who sees whom")->type_name("FILE")->check(check_path);

    app.option_defaults()->group("A recording, in place of the simulated guards");
    CLI::Option* tracks = app.add_option("--tracks", options.tracks_path, "replay rows of 'frame id x y'")
                              ->type_name("FILE")
                              ->check(check_path);
    app.add_option("--columns", options.columns,
                   "those four columns, by the header's names or by numbers from 1, such as tick,entity,x,z")
        ->type_name("FRAME,ID,X,Y")
        ->delimiter(',')
        ->expected(4)
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
        ->needs(tracks);
    app.add_option("--draw-frame", read_into(options.draw_frame, parse_whole),
                   "the frame to draw (default: the busiest)")
        ->type_name("N")
        ->needs(tracks, svg);
    app.add_option("--draw-id", read_into(options.draw_id, parse_id),
                   "the agent to draw (default: one near the middle)")
        ->type_name("N")
        ->needs(tracks, svg);

    app.option_defaults()->group("Simulated guards in a town, who chase the player on sight");
    app.add_option("--agents", options.agents,
                   "how many, from 1 to 10000000 (default 100000; with --map, one to 39 tiles)")
        ->type_name("N")
        ->transform(in_plain_digits)
        ->check(CLI::Range(1, 10'000'000).description(""))
        ->excludes(tracks);
    app.add_option("--frames", options.frames,
                   "how many frames of 1/30 s (default 20, or fewer if frames are heavy)")
        ->type_name("N")
        ->transform(in_plain_digits)
        ->check(CLI::Range(1, 1'000'000).description(""))
        ->excludes(tracks);
    app.add_option("--seed", options.seed, "another crowd and town (default 1)")
        ->type_name("N")
        ->transform(in_plain_digits)
        ->excludes(tracks);
    app.add_option("--map", options.map_path, "a Moving AI map in place of the town, at a metre a tile")
        ->type_name("FILE")
        ->check(check_path)
        ->excludes(tracks);

    app.footer("The town grows with the crowd, so each guard has about 32 others within 20 m. A frame holds "
               "at most 2^28\n"
               "sightings, counted before walls; to try a very long range, use fewer --agents.\n"
               "The exit code is 2 for a bad flag and 1 for any other failure. Bad input writes no file.");
}

/// Leaves out the lists of what each flag needs and excludes, which the headings say more briefly.
struct BriefHelp : CLI::Formatter {
    std::string make_option_opts(const CLI::Option* flag) const override {
        return ' ' + flag->get_type_name();
    }
};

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
        check_output("--svg", options.svg_path,
                     {{"--tracks", options.tracks_path}, {"--map", options.map_path}});
    return options;
}

} // namespace demo
