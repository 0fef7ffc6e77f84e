// From a file to lines of text, for the examples' readers. Every failure is a `std::runtime_error`.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace text_file {

[[noreturn]] void fail(const auto&... words) {
    std::ostringstream message;
    (message << ... << words);
    throw std::runtime_error(message.str());
}

[[noreturn]] void fail_at(std::size_t line, const auto&... words) { fail("line ", line, ": ", words...); }

/// All of a file. An archive is an error, which gives the cause without the path.
[[nodiscard]] std::string read(const std::string& path);

/// `parse` of a file's bytes, with the path put before any error.
template <class Parse>
[[nodiscard]] auto parse_file(const std::string& path, Parse parse) try {
    return parse(read(path));
} catch (const std::runtime_error& error) {
    fail(path, ": ", error.what());
}

/// UTF-8, from UTF-8 or from any Unicode that has a byte-order mark. A zero byte is an error.
[[nodiscard]] std::string decode(std::string_view bytes);

/// Removes the first line from `text`, and returns it without its LF, CRLF or CR.
[[nodiscard]] std::string_view take_line(std::string_view& text);

/// Without spaces and tabs at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// In quotes, and cut short if it is long, for an error message.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace text_file
