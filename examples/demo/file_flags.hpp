// Checks of the flags that name files. They come before a run, so that a slip costs no wait and no file.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace demo {

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A validator for CLI11, which takes the next word for a value even if it is a flag.
inline std::string check_path(const std::string& text) {
    return text.empty() || text.starts_with("--") ? "needs a file" : "";
}

/// `others` are the run's other files, each after its name. An empty path is none.
inline void check_output(const std::string& flag, const std::filesystem::path& path,
                         std::initializer_list<std::pair<std::string, std::filesystem::path>> others) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
        throw UsageError(flag + " needs a file, and " + path.string() + " is a folder");
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored))
        throw UsageError(flag + ": there is no folder " + path.parent_path().string());
    const auto whole = [&](const fs::path& part) { return fs::absolute(part, ignored).lexically_normal(); };
    for (const auto& [name, other] : others)
        if (!other.empty() && (fs::equivalent(path, other, ignored) || whole(path) == whole(other)))
            throw UsageError((flag + " would overwrite the ").append(name).append(" file"));
}

} // namespace demo
