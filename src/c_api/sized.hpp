// Structs that start with their size, which is that of the caller's header and not always ours.
#pragma once

#include "src/c_api/records.hpp"

#include <array>
#include <cstring>

namespace sightlane::c_api {

/// Names a C struct's twin as `Type`, and has `pair` visit their members side by side. Reading, the defaults
/// and the valid sizes all come from that one list.
/// `first_size` is where the members that it had in its first release end.
template <class C>
struct Twin;

/// Above any struct there will be, so that an uninitialised size is refused before it is read to its end.
inline constexpr std::size_t largest_struct = 4096;

template <class C, class Member>
std::size_t offset_in(const C& c, const Member& member) noexcept {
    return static_cast<std::size_t>(reinterpret_cast<const char*>(&member) -
                                    reinterpret_cast<const char*>(&c));
}

/// Whether some header could give this size: it holds the first release's members, and cuts no member in two.
template <class C>
bool is_struct_size(std::size_t size) noexcept {
    bool whole = size >= Twin<C>::first_size && size <= largest_struct && size % alignof(std::size_t) == 0;
    C c{};
    typename Twin<C>::Type cpp{};
    Twin<C>::pair(c, cpp, [&](const auto& member, const auto& /*twin*/) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): where a member is a pointer, its own size is meant
        whole &= size <= offset_in(c, member) || size >= offset_in(c, member) + sizeof member;
    });
    return whole;
}

template <class C>
std::optional<typename Twin<C>::Type> read_or_default(const C* given) noexcept;

template <class CMask>
bool is_absent(const CMask& mask) noexcept {
    return mask.words == nullptr && mask.size == SL_ABSENT;
}

inline bool is_absent(const SlConeIn& cone) noexcept {
    return !cone.is_single && cone.view.x == nullptr && cone.view.size == SL_ABSENT;
}

/// Only a pointer to another sized struct can fail.
template <class CMember, class Member>
bool read_member(const CMember& from, Member& to) noexcept {
    if constexpr (std::is_pointer_v<CMember>) {
        const auto nested = read_or_default(from);
        to = nested.value_or(to);
        return nested.has_value();
    } else if constexpr (std::is_scalar_v<CMember>) {
        to = static_cast<Member>(from);
    } else {
        to = to_cpp(from);
    }
    return true;
}

template <class CMember, class Member>
bool read_member(const CMember& from, std::optional<Member>& to) noexcept {
    if (!is_absent(from))
        to = to_cpp(from);
    return true;
}

template <class CMember, class Member>
void write_member(CMember& to, const Member& from) noexcept {
    if constexpr (std::is_pointer_v<CMember>)
        to = nullptr;
    else if constexpr (std::is_scalar_v<CMember>)
        to = static_cast<CMember>(from);
    else
        to = to_c(from);
}

template <class CMember, class Member>
void write_member(CMember& to, const std::optional<Member>& from) noexcept {
    if (from)
        to = to_c(*from);
    else if constexpr (std::is_same_v<Member, ConeIn>)
        to.view.size = SL_ABSENT;
    else
        to.size = SL_ABSENT;
}

/// An initialiser list that is older than a member leaves it zero, and must keep its meaning.
template <class C, class Member>
bool is_appended_and_zero(const C& c, const Member& member) noexcept {
    constexpr std::array<unsigned char, sizeof(Member)> zeros{}; // NOLINT(bugprone-sizeof-expression)
    return offset_in(c, member) >= Twin<C>::first_size &&
           std::memcmp(static_cast<const void*>(&member), zeros.data(), zeros.size()) == 0;
}

/// Empty for null, for a wrong size, and for a newer struct that sets a member unknown here.
template <class C>
std::optional<typename Twin<C>::Type> read(const C* given) noexcept {
    std::size_t size = 0;
    if (given != nullptr)
        std::memcpy(&size, static_cast<const void*>(given), sizeof size);
    if (!is_struct_size<C>(size))
        return {};
    for (std::size_t i = sizeof(C); i < size; ++i)
        if (reinterpret_cast<const unsigned char*>(given)[i] != 0)
            return {};

    C c{};
    std::memcpy(&c, given, size < sizeof c ? size : sizeof c);
    typename Twin<C>::Type cpp{};
    bool valid = true;
    Twin<C>::pair(c, cpp, [&](const auto& from, auto& to) {
        if (offset_in(c, from) < size && !is_appended_and_zero(c, from))
            valid &= read_member(from, to);
    });
    return valid ? std::optional(cpp) : std::nullopt;
}

template <class C>
std::optional<typename Twin<C>::Type> read_or_default(const C* given) noexcept {
    return given != nullptr ? read(given) : typename Twin<C>::Type{};
}

/// Writes `size` bytes: the defaults of the C++ struct, then zeros.
template <class C>
SlStatus write_defaults(C* out, std::size_t size) noexcept {
    if (out == nullptr || !is_struct_size<C>(size))
        return refused;
    C c{};
    c.struct_size = size;
    typename Twin<C>::Type cpp{};
    Twin<C>::pair(c, cpp, [](auto& to, const auto& from) { write_member(to, from); });
    std::memset(out, 0, size);
    std::memcpy(out, &c, size < sizeof c ? size : sizeof c);
    return SL_STATUS_OK;
}

} // namespace sightlane::c_api
