// What an engine's type is made of, so that a copy of the wrong kind does not compile. Not part of the API.
#pragma once

#include <sightlane/cone.hpp>

#include <utility>

namespace sightlane {
namespace detail {

enum class ElementKind { unknown, floats, doubles, integers, cones, other };

template <class T>
constexpr ElementKind element_kind_of() noexcept;

/// It converts only to the scalars of one kind, so it can start an aggregate only if that starts with one.
template <ElementKind kind>
struct ScalarOfKind {
    template <class T>
    requires(std::is_scalar_v<T>&& element_kind_of<T>() == kind) operator T() const;
};

template <class T, ElementKind kind>
concept StartsWith = requires {
    T{ScalarOfKind<kind>{}};
};

template <class T>
constexpr ElementKind element_kind_of_aggregate() noexcept {
    return StartsWith<T, ElementKind::floats>     ? ElementKind::floats
           : StartsWith<T, ElementKind::doubles>  ? ElementKind::doubles
           : StartsWith<T, ElementKind::integers> ? ElementKind::integers
           : StartsWith<T, ElementKind::other>    ? ElementKind::other
                                                  : ElementKind::unknown;
}

/// The kind of its first scalar. A class with constructors shows that by `x`, `X` or `x()`, as vectors do.
template <class Qualified>
constexpr ElementKind element_kind_of() noexcept {
    using T = std::remove_cv_t<std::remove_all_extents_t<std::remove_reference_t<Qualified>>>;
    if constexpr (std::is_same_v<T, float>)
        return ElementKind::floats;
    else if constexpr (std::is_same_v<T, double>)
        return ElementKind::doubles;
    else if constexpr (std::is_same_v<T, Cone>)
        return ElementKind::cones;
    else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>)
        return sizeof(T) == sizeof(std::uint32_t) ? ElementKind::integers : ElementKind::other;
    else if constexpr (std::is_scalar_v<T>)
        return ElementKind::other;
    else if constexpr (!requires { sizeof(T); })
        return ElementKind::unknown;
    else if constexpr (std::is_aggregate_v<T>)
        return element_kind_of_aggregate<T>();
    else if constexpr (requires { requires std::is_arithmetic_v<decltype(T::x)>; })
        return element_kind_of<decltype(T::x)>();
    else if constexpr (requires { requires std::is_arithmetic_v<decltype(T::X)>; })
        return element_kind_of<decltype(T::X)>();
    else if constexpr (requires(T & vector) {
                           requires std::is_arithmetic_v<std::remove_cvref_t<decltype(vector.x())>>;
                       })
        return element_kind_of<decltype(std::declval<T&>().x())>();
    else
        return ElementKind::unknown;
}

/// A `StridedView` or a `StridedSpan` whose type says what its elements are.
template <class Strided, ElementKind kind>
struct KnownElements : Strided {};

template <class T, class Strided>
auto with_kind_of(Strided elements) noexcept {
    if constexpr (element_kind_of<T>() == ElementKind::unknown)
        return elements;
    else
        return KnownElements<Strided, element_kind_of<T>()>{elements};
}

} // namespace detail
} // namespace sightlane
