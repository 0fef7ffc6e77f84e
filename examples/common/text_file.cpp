#include "text_file.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace text_file {

std::string read(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    for (char block[4096]; file.read(block, sizeof block).gcount() > 0;)
        bytes.append(block, static_cast<std::size_t>(file.gcount()));
    if (!file.eof())
        fail(std::strerror(errno));
    if (bytes.starts_with("PK\3\4"))
        fail("this is a zip archive; unpack it, or save a spreadsheet as CSV");
    if (bytes.starts_with("\x1f\x8b"))
        fail("this is a gzip archive; unpack it");
    return bytes;
}

std::string decode(std::string_view bytes) {
    if (bytes.size() >= 1U << 30) // ICU counts in 32 bits.
        fail("the text is larger than 1 GB");
    std::int32_t size = static_cast<std::int32_t>(bytes.size()), mark = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, &mark, &status);
    std::string text;
    icu::UnicodeString(bytes.data() + mark, size - mark, encoding).toUTF8String(text);
    if (text.find('\0') != text.npos)
        fail("there is a zero byte, so this is not text, or is UTF-16 with no byte-order mark");
    return text;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    return line;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return std::string("'").append(text.substr(0, longest)).append(text.size() > longest ? "...'" : "'");
}

} // namespace text_file
