// Numbers to text and back.
#pragma once

#include "text_file.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace demo {

using text_file::in_quotes;

/// A decimal number with a point, or "inf" or "nan", and nothing after it.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// With a point for a decimal comma.
[[nodiscard]] std::string with_point(std::string number);

/// "10", "10.0" or "1e1". Every 64-bit value is exact, except that an exponent form must be below 2^53.
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view text);

/// Any 64 bits, signed or not: unsigned only beyond the signed range, so that ids sort by value.
using Id = std::variant<std::int64_t, std::uint64_t>;
[[nodiscard]] std::optional<Id> parse_id(std::string_view text);
[[nodiscard]] std::string id_text(Id id);

/// "100,000".
[[nodiscard]] std::string grouped(std::uint64_t count);

/// "1 guard", "2,000 guards".
[[nodiscard]] std::string counted(std::uint64_t count, const std::string& noun);

[[nodiscard]] std::string fixed(double value, int decimals);

/// Six significant digits at most.
[[nodiscard]] std::string brief(double value);

/// The largest of 1, 2 or 5 times a power of ten that is at most `value > 0`.
[[nodiscard]] double round_down_to_125(double value);

} // namespace demo
