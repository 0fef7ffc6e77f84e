#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iomanip>

namespace demo {

std::optional<double> parse_number(std::string_view text) {
    // strtod alone would also take hexadecimal and leading blanks.
    if (text.empty() || text.find_first_of("xX \t") != std::string_view::npos)
        return std::nullopt;
    const std::string terminated(text);
    char* end = nullptr;
    const double value = std::strtod(terminated.c_str(), &end);
    return end == terminated.c_str() + terminated.size() ? std::optional(value) : std::nullopt;
}

std::string with_point(std::string number) {
    std::ranges::replace(number, ',', '.');
    return number;
}

template <class Whole>
static std::optional<Whole> parse_digits(std::string_view text) {
    Whole whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    const std::string_view rest(end, text.data() + text.size());
    const bool ends = rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) == rest.npos);
    return error == std::errc() && ends ? std::optional(whole) : std::nullopt;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
    if (const auto whole = parse_digits<std::int64_t>(text))
        return whole;
    const std::optional<double> value = parse_number(text);
    if (value && std::abs(*value) < 0x1p53 && *value == std::floor(*value))
        return static_cast<std::int64_t>(*value);
    return std::nullopt;
}

std::optional<Id> parse_id(std::string_view text) {
    if (const auto whole = parse_whole(text))
        return *whole;
    return parse_digits<std::uint64_t>(text);
}

std::string id_text(Id id) {
    return std::visit([](auto value) { return std::to_string(value); }, id);
}

std::string grouped(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3)
        digits.insert(end - 3, 1, ',');
    return digits;
}

std::string counted(std::uint64_t count, const std::string& noun) {
    return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string fixed(double value, int decimals) {
    return (std::ostringstream() << std::fixed << std::setprecision(decimals) << value).str();
}

std::string brief(double value) { return (std::ostringstream() << value).str(); }

double round_down_to_125(double value) {
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

} // namespace demo
