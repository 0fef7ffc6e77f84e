// Copies between the library's arrays and an engine's arrays of structs.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/status.hpp>

#include <iterator>

namespace sightlane {

/// `size` elements, `stride_bytes` apart, at any alignment. Each is 1 to 4 adjacent floats (doubles for
/// `load_relative`), as many as the other side of the copy has components.
struct StridedView {
    const void* first = nullptr;
    std::size_t stride_bytes = 0;
    std::size_t size = 0;
};

struct StridedSpan {
    void* first = nullptr;
    std::size_t stride_bytes = 0;
    std::size_t size = 0;

    operator StridedView() const noexcept { return {first, stride_bytes, size}; }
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
    return strided(std::data(range), sizeof(*std::data(range)), std::size(range));
}

/// One member of each: `strided(transforms, &Transform::position)`.
template <class Range, class Member, class Struct>
[[nodiscard]] auto strided(Range&& range, Member Struct::*member) noexcept
    -> decltype(strided(std::forward<Range>(range))) {
    return strided(std::size(range) != 0 ? &(std::data(range)->*member) : nullptr, sizeof(*std::data(range)),
                   std::size(range));
}

// In every copy the bytes between elements are neither read nor written. A stride smaller than an element, or
// a range larger than memory, is `invalid_argument`. No copy works in place: an array that reaches anywhere
// between the first element's start and the last one's end is `overlap`. Packed elements are the fastest.

/// Exact copies.
Status load_strided(StridedView source, std::span<float> out) noexcept;
Status load_strided(StridedView source, Vec2Span out) noexcept;
Status load_strided(StridedView source, Vec3Span out) noexcept;
Status load_strided(StridedView source, QuatSpan out) noexcept;

Status store_strided(const FloatIn& source, StridedSpan out) noexcept;
Status store_strided(const Vec2In& source, StridedSpan out) noexcept;
Status store_strided(const Vec3In& source, StridedSpan out) noexcept;
Status store_strided(const QuatIn& source, StridedSpan out) noexcept;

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
