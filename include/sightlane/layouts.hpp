// Copies between the library's arrays and an engine's arrays of structs.
#pragma once

#include <sightlane/element_kind.hpp>
#include <sightlane/inputs.hpp>
#include <sightlane/status.hpp>

#include <iterator>

namespace sightlane {

/// `size` elements, `stride_bytes` apart, at any alignment. A copy takes each as whatever its other side
/// holds: 1 to 4 adjacent floats (doubles for `load_relative`), a `std::uint32_t` or a `Cone`. `strided`
/// makes one, and gives it a type with which a copy of the wrong kind does not compile.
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

/// Raw memory. The caller vouches for what it holds.
[[nodiscard]] inline StridedView strided(const void* first, std::size_t stride_bytes,
                                         std::size_t size) noexcept {
    return {first, stride_bytes, size};
}

[[nodiscard]] inline StridedSpan strided(void* first, std::size_t stride_bytes, std::size_t size) noexcept {
    return {first, stride_bytes, size};
}

/// A pointer to doubles is never raw memory, so only `load_relative` takes the result.
template <class T>
[[nodiscard]] auto strided(T* first, std::size_t stride_bytes, std::size_t size) noexcept
    requires(detail::element_kind_of<T>() == detail::ElementKind::doubles) {
    using Raw = std::conditional_t<std::is_const_v<T>, const void, void>;
    return detail::with_kind_of<T>(strided(static_cast<Raw*>(first), stride_bytes, size));
}

namespace detail {

template <class Range>
concept StridedRange =
    std::is_constructible_v<std::span<std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>>,
                            Range>;

template <class Element, class Range>
auto strided_from(Element* first, const Range& range) noexcept {
    using Strided = std::conditional_t<std::is_const_v<Element>, StridedView, StridedSpan>;
    return with_kind_of<Element>(Strided{first, sizeof(*std::data(range)),
                                         static_cast<std::size_t>(std::size(range)), sizeof(Element)});
}

} // namespace detail

/// The elements of a contiguous range, such as a `std::vector<glm::vec3>`. It can tell what numbers, arrays,
/// plain structs and classes with an `x` or an `X` hold, and takes any other class on trust.
template <detail::StridedRange Range>
[[nodiscard]] auto strided(Range&& range) noexcept {
    return detail::strided_from(std::data(range), range);
}

/// One member of each: `strided(transforms, &Transform::position)`. To copy across several members, such as
/// a separate `x`, `y` and `z`, give a pointer and a stride.
template <detail::StridedRange Range, class Member, class Struct>
[[nodiscard]] auto strided(Range&& range, Member Struct::*member) noexcept {
    return detail::strided_from(std::size(range) != 0 ? &(std::data(range)->*member) : nullptr, range);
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

template <class Source>
concept StoredAsInteger = std::is_same_v<std::remove_cvref_t<Source>, std::uint32_t> ||
    (std::is_convertible_v<Source, Uint32In> && !std::is_convertible_v<Source, FloatIn>);

Status store_strided(const Uint32In& source, StridedSpan out) noexcept;

} // namespace detail

/// From a `Uint32In`, an array of `std::uint32_t` or one `std::uint32_t`. A single number of any other type
/// counts as a float, so write `1U` for a layer. A plain overload would make every single number ambiguous.
template <detail::StoredAsInteger Source>
Status store_strided(Source&& source, StridedSpan out) noexcept {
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

namespace detail {

template <class Out>
inline constexpr ElementKind kind_loaded_into =
    std::is_convertible_v<Out, ConeSpan>                   ? ElementKind::cones
    : std::is_convertible_v<Out, std::span<std::uint32_t>> ? ElementKind::integers
                                                           : ElementKind::floats;

template <class Source>
inline constexpr ElementKind kind_stored_from =
    StoredAsInteger<Source> ? ElementKind::integers : ElementKind::floats;

} // namespace detail

// The copies that would give garbage. A copy never converts: doubles need `load_relative`, and other numbers
// a loop of your own.
template <class Strided, detail::ElementKind kind, class Out = std::span<float>>
void load_strided(detail::KnownElements<Strided, kind> source,
                  Out&& out) requires(kind != detail::kind_loaded_into<Out>) = delete;

template <detail::ElementKind kind, class Source>
void store_strided(Source&& source, detail::KnownElements<StridedSpan, kind> out) requires(
    kind != detail::kind_stored_from<Source>) = delete;

template <detail::ElementKind kind, std::size_t N>
void store_strided(const float (&source)[N], detail::KnownElements<StridedSpan, kind> out) requires(
    kind != detail::ElementKind::floats) = delete;

template <class Strided, detail::ElementKind kind>
void load_relative(detail::KnownElements<Strided, kind> source, const Origin2& origin,
                   Vec2Span out) requires(kind != detail::ElementKind::doubles) = delete;

template <class Strided, detail::ElementKind kind>
void load_relative(detail::KnownElements<Strided, kind> source, const Origin3& origin,
                   Vec3Span out) requires(kind != detail::ElementKind::doubles) = delete;

} // namespace sightlane
