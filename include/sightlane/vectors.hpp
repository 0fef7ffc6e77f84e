// Single vectors, and views of vectors stored as one array per component.
#pragma once

#include <sightlane/finite_math.h>
#include <sightlane/requirements.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>

namespace sightlane {

/// A range, radius, step or time with no limit. Infinity and the largest float both mean that, and give the
/// same bits for distances up to 1e34. This is infinity, except in a file built with -ffast-math or /fp:fast,
/// whose compiler may drop any code that touches one. A target's radius is a size, so keep that finite.
// Not `inline`, since the files of one program may differ.
#if SIGHTLANE_FINITE_MATH
constexpr float unlimited = (std::numeric_limits<float>::max)(); // <windows.h> has a macro named max.
#else
constexpr float unlimited = std::numeric_limits<float>::infinity();
#endif

/// An index that names no element.
inline constexpr std::uint32_t no_index = 0xffffffffU;

namespace detail {

/// A span whose `data` may be null whatever its size, which is how a bad array reaches the call that refuses
/// it. Such a span is never read, but hardened libc++ would stop the program in its constructor.
template <class T>
[[nodiscard]] std::span<T> unchecked_span(T* data, std::size_t size) noexcept {
#if defined(_LIBCPP_VERSION)
    struct Members {
        T* data;
        std::size_t size;
    };
    return __builtin_bit_cast(std::span<T>, Members{data, size});
#else
    return {data, size};
#endif
}

} // namespace detail

/// One value of N floats. It has no arithmetic: the engine has its own.
template <int N>
struct Vec;

template <>
struct Vec<2> {
    float x = 0, y = 0;
};

template <>
struct Vec<3> {
    float x = 0, y = 0, z = 0;
};

template <>
struct Vec<4> {
    float x = 0, y = 0, z = 0, w = 0;
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;
using Quat = Vec<4>; ///< A rotation; `w` is the real part.

/// Anyone's N arrays of equal length, at any alignment. `T` is `float` to write and `const float` to read.
template <int N, class T>
class VecArrays {
public:
    VecArrays() = default;
    explicit VecArrays(T* x, T* y, std::size_t size) noexcept requires(N == 2) : arrays_{x, y}, size_(size) {}
    explicit VecArrays(T* x, T* y, T* z, std::size_t size) noexcept requires(N == 3)
        : arrays_{x, y, z}, size_(size) {}
    explicit VecArrays(T* x, T* y, T* z, T* w, std::size_t size) noexcept requires(N == 4)
        : arrays_{x, y, z, w}, size_(size) {}

    /// From N pointers, in component order.
    explicit VecArrays(T* const* arrays, std::size_t size) noexcept : size_(size) {
        for (int axis = 0; axis < N; ++axis)
            arrays_[axis] = arrays[axis];
    }

    /// A span converts to a view.
    template <class U>
    requires std::is_same_v<const U, T> VecArrays(const VecArrays<N, U>& span)
    noexcept : VecArrays(span.arrays(), span.size()) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }

    /// The N pointers, in component order.
    [[nodiscard]] T* const* arrays() const noexcept { return arrays_; }
    [[nodiscard]] std::span<T> x() const noexcept { return detail::unchecked_span(arrays_[0], size_); }
    [[nodiscard]] std::span<T> y() const noexcept { return detail::unchecked_span(arrays_[1], size_); }
    [[nodiscard]] std::span<T> z() const noexcept requires(N >= 3) {
        return detail::unchecked_span(arrays_[2], size_);
    }
    [[nodiscard]] std::span<T> w() const noexcept requires(N == 4) {
        return detail::unchecked_span(arrays_[3], size_);
    }

    /// A copy of element `i < size()`; const, so that `view[i] = v` does not compile.
    [[nodiscard]] const Vec<N> operator[](std::size_t i) const noexcept {
        Vec<N> value{arrays_[0][i], arrays_[1][i]};
        if constexpr (N >= 3)
            value.z = arrays_[2][i];
        if constexpr (N == 4)
            value.w = arrays_[3][i];
        return value;
    }

    /// Writes element `i < size()`.
    void set(std::size_t i, Vec<N> value) const noexcept requires(!std::is_const_v<T>) {
        arrays_[0][i] = value.x;
        arrays_[1][i] = value.y;
        if constexpr (N >= 3)
            arrays_[2][i] = value.z;
        if constexpr (N == 4)
            arrays_[3][i] = value.w;
    }

    /// A range that leaves the arrays gives null arrays, which every call refuses with `invalid_argument`.
    [[nodiscard]] VecArrays subspan(std::size_t first, std::size_t count) const noexcept {
        VecArrays part;
        part.size_ = count;
        if (first <= size_ && count <= size_ - first)
            for (int axis = 0; axis < N; ++axis)
                part.arrays_[axis] = arrays_[axis] != nullptr ? arrays_[axis] + first : nullptr;
        return part;
    }

private:
    T* arrays_[static_cast<std::size_t>(N)] = {};
    std::size_t size_ = 0;
};

template <int N>
using VecSpan = VecArrays<N, float>;
template <int N>
using VecView = VecArrays<N, const float>;

using Vec2Span = VecSpan<2>;
using Vec3Span = VecSpan<3>;
using QuatSpan = VecSpan<4>;
using Vec2View = VecView<2>;
using Vec3View = VecView<3>;
using QuatView = VecView<4>;

} // namespace sightlane
