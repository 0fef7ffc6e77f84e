#include "text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace text_file {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Surrogates are converted one by one: they can only be in a name or a comment.
std::string from_utf16(std::string_view bytes, std::size_t high_byte) {
    if (bytes.size() % 2 != 0)
        throw std::runtime_error("the UTF-16 text ends in the middle of a character");
    const auto byte = [&](std::size_t i) -> unsigned { return static_cast<unsigned char>(bytes[i]); };
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const unsigned unit = byte(i + high_byte) << 8 | byte(i + 1 - high_byte);
        const int more = unit < 0x80 ? 0 : unit < 0x800 ? 1 : 2;
        constexpr unsigned lead[] = {0x00, 0xc0, 0xe0};
        text += static_cast<char>(lead[more] | unit >> 6 * more);
        for (int left = more - 1; left >= 0; --left)
            text += static_cast<char>(0x80 | (unit >> 6 * left & 0x3f));
    }
    return text;
}

} // namespace

std::string read(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr)
        throw std::runtime_error(std::strerror(errno));
    std::string bytes;
    char block[4096];
    while (const std::size_t size = std::fread(block, 1, sizeof block, file))
        bytes.append(block, size);
    const int error = std::ferror(file) != 0 ? errno : 0;
    std::fclose(file);
    if (error != 0)
        throw std::runtime_error(std::strerror(error));
    return bytes;
}

void fail_at(std::size_t line_number, const std::string& cause) {
    throw std::runtime_error("line " + std::to_string(line_number) + ": " + cause);
}

std::string decode(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe"))
        return from_utf16(bytes.substr(2), 1);
    if (bytes.starts_with("\xfe\xff"))
        return from_utf16(bytes.substr(2), 0);
    return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

std::string_view take_line(std::string_view& text, std::size_t line_number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    if (line.find('\0') != npos)
        fail_at(line_number, "a zero byte, so this is not text; save the file as UTF-8");
    return line;
}

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == npos ? std::string_view() : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return std::string("'").append(text.substr(0, longest)).append(text.size() > longest ? "...'" : "'");
}

} // namespace text_file
