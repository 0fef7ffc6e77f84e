// The command line.
#pragma once

#include "file_flags.hpp"
#include "text.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace demo {

struct Options {
    std::string help; ///< The text to print in place of a run, if it was asked for.
    float fov_degrees = 120.0F;
    std::optional<float> range;
    std::string svg_path;

    std::optional<std::size_t> agents;
    std::optional<std::size_t> frames;
    std::uint32_t seed = 1;
    std::string map_path;

    std::string tracks_path;
    std::vector<std::string> columns;
    std::optional<std::int64_t> draw_frame;
    std::optional<Id> draw_id;
};

/// Throws `UsageError`, naming the flag.
[[nodiscard]] Options parse_options(const std::vector<std::string>& arguments);

} // namespace demo
