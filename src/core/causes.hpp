// The sentences of the checks that many calls share. The compiler puts each argument's name into them, so
// that every one is a static string.
#pragma once

#include <cstddef>

namespace sightlane {

/// A string literal that can be a template's argument.
template <std::size_t size>
struct Wording {
    constexpr Wording() noexcept = default;
    constexpr Wording(const char (&literal)[size]) noexcept {
        for (std::size_t i = 0; i < size; ++i)
            text[i] = literal[i];
    }

    template <std::size_t more>
    constexpr Wording<size - 1 + more> operator+(const char (&rest)[more]) const noexcept {
        Wording<size - 1 + more> joined;
        for (std::size_t i = 0; i < size - 1 + more; ++i)
            joined.text[i] = i < size - 1 ? text[i] : rest[i - (size - 1)];
        return joined;
    }

    char text[size] = {};
};

/// What a call says of one of its arrays, for each thing that can be wrong with it.
struct Causes {
    const char* length;
    const char* null;
    const char* overlap;
};

namespace cause {

template <Wording name>
inline constexpr auto other_length = name + " differs in length from the arrays that it goes with; give them "
                                            "all one length";

template <Wording name>
inline constexpr auto null_array = name + " is a null array or a bad subspan; point it at every element, and "
                                          "start a mask's subspan at a multiple of 64";

template <Wording name>
inline constexpr auto not_in_place = name + " overlaps an output, and this call cannot work in place; give "
                                            "each array its own memory";

template <Wording name>
inline constexpr auto over_another =
    name + " overlaps an input or another output; give each array its own memory";

template <Wording name>
inline constexpr auto invalid_cone =
    name + " is not a valid cone; give an angle from 0 to 360 degrees, and a "
           "range and a near radius of 0 or more";

} // namespace cause
} // namespace sightlane
