// From a file to lines of text, for the examples' readers. Every failure is a `std::runtime_error`.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace text_file {

/// All of a file. The error gives the cause alone.
[[nodiscard]] std::string read(const std::string& path);

/// `parse` of a file's bytes, with the path put before any error.
template <class Parse>
[[nodiscard]] auto parse_file(const std::string& path, Parse parse) try {
    return parse(read(path));
} catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
}

[[noreturn]] void fail_at(std::size_t line_number, const std::string& cause);

/// Drops a byte-order mark, and turns UTF-16 that has one into UTF-8.
[[nodiscard]] std::string decode(std::string_view bytes);

/// Removes the first line from `text`, and returns it without its LF, CRLF or CR. A zero byte is an error.
[[nodiscard]] std::string_view take_line(std::string_view& text, std::size_t line_number);

/// Without spaces and tabs at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// In quotes, and cut short if it is long, for an error message.
[[nodiscard]] std::string in_quotes(std::string_view text);

} // namespace text_file
