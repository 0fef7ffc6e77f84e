// Kernel inputs: one value for all elements, or one per element.
#pragma once

#include <sightlane/cone.hpp>
#include <sightlane/vectors.hpp>

#include <utility>

namespace sightlane {

/// Made implicitly from a `Value`, or from anything that converts to a `View`: a span, a buffer, a contiguous
/// range. It keeps a copy of a value but only points at an array, so it refuses a temporary container.
template <class Value, class View>
class In {
    static constexpr bool is_scalar = std::is_arithmetic_v<Value>;

    template <class Source>
    static constexpr bool outlives_call = !is_scalar || std::is_lvalue_reference_v<Source> ||
                                          std::ranges::enable_borrowed_range<std::remove_cvref_t<Source>>;

public:
    In() = default;
    /// For a member's initialiser: it acts as `value`, and a call can tell that the program never set it.
    [[nodiscard]] static constexpr In unset(Value value = {}) noexcept {
        In in(value);
        in.given_ = false;
        return in;
    }

    constexpr In(Value value) noexcept : value_(value) {}
    constexpr In(float x, float y) noexcept requires std::is_same_v<Value, Vec2> : value_{x, y} {}
    constexpr In(float x, float y, float z) noexcept requires std::is_same_v<Value, Vec3> : value_{x, y, z} {}
    constexpr In(float x, float y, float z, float w) noexcept requires std::is_same_v<Value, Quat>
        : value_{x, y, z, w} {}

    template <class Source>
    requires(std::is_convertible_v<Source, View>&& outlives_call<Source>) In(Source&& source)
    noexcept : view_(as_view(std::forward<Source>(source))), single_(false) {}

    [[nodiscard]] bool is_given() const noexcept { return given_; }
    [[nodiscard]] bool is_single() const noexcept { return single_; }
    [[nodiscard]] const Value& value() const noexcept { return value_; } ///< When single.
    [[nodiscard]] const View& view() const noexcept { return view_; }    ///< When not.

    /// What element `i` gets.
    [[nodiscard]] const Value operator[](std::size_t i) const noexcept { return single_ ? value_ : view_[i]; }

    /// A job's share of the input. A single value stays as it is.
    [[nodiscard]] In subspan(std::size_t first, std::size_t count) const noexcept {
        if (single_)
            return *this;
        if constexpr (is_scalar)
            if (view_.data() == nullptr || first > view_.size() || count > view_.size() - first)
                return detail::unchecked_span<const Value>(nullptr, count);
        return view_.subspan(first, count);
    }

private:
    static View as_view(View view) noexcept { return view; }

    View view_{};
    Value value_{};
    bool single_ = true;
    bool given_ = true;
};

template <int N>
using VecIn = In<Vec<N>, VecView<N>>;

using Vec2In = VecIn<2>;
using Vec3In = VecIn<3>;
using QuatIn = VecIn<4>;
using ConeIn = In<Cone, ConeView>;
using FloatIn = In<float, std::span<const float>>;
using Uint32In = In<std::uint32_t, std::span<const std::uint32_t>>;

} // namespace sightlane
