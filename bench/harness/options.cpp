#include "harness/options.hpp"

#include "harness/registry.hpp"

#include <CLI/CLI.hpp>

#include <cctype>
#include <cstdio>
#include <regex>

namespace bench {
namespace {

constexpr const char* description =
    R"(Runs the rows whose path, /table/name/size, holds any FILTER; with none, the main rows (about a minute).
  in_cone           every row that names in_cone      /normalize/1024   that kernel alone, at that size
  /perception/      one table                         /32               every kernel at n = 32)";

/// Text that ends in a digit takes in the whole size, so /10000 is not in /1000000.
Filter text_filter(const std::string& text) {
    if (text.empty())
        fail("a filter is empty");
    const std::string wanted = std::isdigit(static_cast<unsigned char>(text.back())) != 0 ? text + '/' : text;
    return {text, [wanted](const std::string& path) { return (path + '/').find(wanted) != path.npos; }};
}

Filter regex_filter(const std::string& pattern) try {
    const bool negated = pattern.starts_with('-');
    const std::regex regex(pattern.substr(negated ? 1 : 0), std::regex::extended);
    return {pattern,
            [=](const std::string& path) { return std::regex_search(path + '/', regex) != negated; }};
} catch (const std::regex_error& error) {
    fail("--regex '" + pattern + "' is no regular expression: " + error.what());
}

} // namespace

std::optional<Options> parse_options(int argc, char** argv) {
    Options options;
    std::vector<std::string> texts, patterns;
    CLI::App app(description, "sightlane_bench");
    // Such a flag takes one word each time, and leaves the words after it to be filters.
    const auto add_repeatable = [&](const std::string& name, const std::string& value,
                                    std::vector<std::string>& given, const std::string& help) {
        return app.add_option(name, given, help)->type_name(value)->allow_extra_args(false);
    };
    app.add_option("FILTER", texts, "part of a path");
    app.add_flag("--list", options.list, "print the rows' paths and stop");
    app.add_flag("--all", options.all, "with no filter, run every row");
    add_repeatable("--regex", "PATTERN", patterns,
                   "a regular expression to find in the path and a closing /, or -PATTERN for all but those");
    app.add_flag("--times", options.times, "print times in place of ratios");
    add_repeatable("--only", "A,B", options.only, "time only these columns beside the library's own back end")
        ->delimiter(',');
    app.add_option_function<std::string>(
           "--backend", choose_backend,
           "take this back end as the library's own, as on a CPU that has no wider one")
        ->type_name("NAME")
        ->take_last();
    app.add_option("--effort", options.effort,
                   "scale the number of repetitions; 0 times each contender once, to check the answers")
        ->type_name("FACTOR")
        ->take_last();
    app.add_option("--json", options.json_path,
                   "also write the figures to FILE, in Google Benchmark's format")
        ->type_name("FILE")
        ->take_last();
    for (auto& [name, flag] : family_flags())
        add_repeatable(name, flag.value, flag.given, flag.help);

    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        std::fputs(app.help().c_str(), stdout);
        return std::nullopt;
    }
    if (!(options.effort >= 0 && options.effort <= 100))
        fail("--effort takes a number from 0 to 100");
    for (const std::string& text : texts)
        options.filters.push_back(text_filter(text));
    for (const std::string& pattern : patterns)
        options.filters.push_back(regex_filter(pattern));
    return options;
}

} // namespace bench
