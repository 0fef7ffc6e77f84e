// The command line.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Filter {
    std::string as_typed;
    std::function<bool(const std::string& path)> picks;
};

struct Options {
    std::vector<Filter> filters;
    std::vector<std::string> only; ///< Empty for every column.
    std::optional<std::string> json_path;
    double effort = 1;
    bool list = false;
    bool all = false;
    bool times = false;
};

/// Also chooses the back end and fills the families' flags. Gives nothing if it printed the help.
std::optional<Options> parse_options(int argc, char** argv);

} // namespace bench
