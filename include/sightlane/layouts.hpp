// Copies between the library's arrays and an engine's arrays of structs.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/status.hpp>

#include <iterator>

namespace sightlane {

/// `size` elements, `stride_bytes` apart, at any alignment. A copy takes each as whatever its other side
/// holds: 1 to 4 adjacent floats (doubles for `load_relative`), a `std::uint32_t` or a `Cone`. **The scalar
/// type is not checked**, only the width: an `int` member read as a float gives its bits, not its value.
struct StridedView {
    const void* first = nullptr;
    std::size_t stride_bytes = 0;
    std::size_t size = 0;
    std::size_t element_bytes = 0; ///< No copy may be wider. 0 for unknown.
};

struct StridedSpan {
    void* first = nullptr;
    std::size_t stride_bytes = 0;
    std::size_t size = 0;
    std::size_t element_bytes = 0;

    operator StridedView() const noexcept { return {first, stride_bytes, size, element_bytes}; }
};

[[nodiscard]] inline StridedView strided(const void* first, std::size_t stride_bytes,
                                         std::size_t size) noexcept {
    return {first, stride_bytes, size};
}

[[nodiscard]] inline StridedSpan strided(void* first, std::size_t stride_bytes, std::size_t size) noexcept {
    return {first, stride_bytes, size};
}

/// The elements of a contiguous range, such as a `std::vector<glm::vec3>`.
template <class Range>
[[nodiscard]] auto strided(Range&& range) noexcept requires
    std::is_constructible_v<std::span<std::remove_pointer_t<decltype(std::data(range))>>, Range> {
    auto elements = strided(std::data(range), sizeof(*std::data(range)), std::size(range));
    elements.element_bytes = elements.stride_bytes;
    return elements;
}

/// One member of each: `strided(transforms, &Transform::position)`. To copy across several members, such as
/// a separate `x`, `y` and `z`, give a pointer and a stride.
template <class Range, class Member, class Struct>
[[nodiscard]] auto strided(Range&& range, Member Struct::*member) noexcept
    -> decltype(strided(std::forward<Range>(range))) {
    return {std::size(range) != 0 ? &(std::data(range)->*member) : nullptr, sizeof(*std::data(range)),
            static_cast<std::size_t>(std::size(range)), sizeof(Member)};
}

// In every copy the bytes between elements are neither read nor written. A copy wider than the stride or than
// `element_bytes`, or a range larger than memory, is `invalid_argument`. No copy works in place: an array
// that reaches anywhere between the first element's start and the last one's end is `overlap`. Packed
// elements are the fastest.

/// Exact copies.
Status load_strided(StridedView source, std::span<float> out) noexcept;
Status load_strided(StridedView source, Vec2Span out) noexcept;
Status load_strided(StridedView source, Vec3Span out) noexcept;
Status load_strided(StridedView source, QuatSpan out) noexcept;
Status load_strided(StridedView source, std::span<std::uint32_t> out) noexcept;

/// Each element is a `Cone`. If any is invalid, the call is `invalid_argument` and writes none.
Status load_strided(StridedView source, ConeSpan out) noexcept;

Status store_strided(const FloatIn& source, StridedSpan out) noexcept;
Status store_strided(const Vec2In& source, StridedSpan out) noexcept;
Status store_strided(const Vec3In& source, StridedSpan out) noexcept;
Status store_strided(const QuatIn& source, StridedSpan out) noexcept;

namespace detail {
Status store_strided(const Uint32In& source, StridedSpan out) noexcept;
} // namespace detail

/// From a `Uint32In`, an array of `std::uint32_t` or one `std::uint32_t`. A single number of any other type
/// is stored as a float, so write `1U` for a layer. A plain overload would make every single number
/// ambiguous.
template <class Source>
Status store_strided(Source&& source, StridedSpan out) noexcept
    requires(std::is_same_v<std::remove_cvref_t<Source>, std::uint32_t> ||
             (std::is_convertible_v<Source, Uint32In> && !std::is_convertible_v<Source, FloatIn>)) {
    return detail::store_strided(std::forward<Source>(source), out);
}

struct Origin2 {
    double x = 0, y = 0;
};

struct Origin3 {
    double x = 0, y = 0, z = 0;
};

/// Double positions, as Unreal 5 has them: `float(source - origin)`, subtracted in double and rounded once.
Status load_relative(StridedView source, const Origin2& origin, Vec2Span out) noexcept;
Status load_relative(StridedView source, const Origin3& origin, Vec3Span out) noexcept;

} // namespace sightlane
