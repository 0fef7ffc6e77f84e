// Structs that start with their size, which shows that the caller's header is the library's.
#pragma once

#include "src/c_api/records.hpp"

#include <array>
#include <cstring>

namespace sightlane::c_api {

/// Names a C struct's twin as `Type`, and has `pair` visit their members side by side. Reading and the
/// defaults both come from that one list. `if_null` and `if_wrong_size` are the causes for `read`.
/// `has_size` accepts the struct's size, and each that it had before a member was appended.
template <class C>
struct Twin;

template <class C>
std::optional<typename Twin<C>::Type> read_or_default(const C* given) noexcept;

template <class CArray>
bool is_absent(const CArray& array) noexcept {
    if constexpr (requires { array.words; })
        return array.words == nullptr && array.size == SL_ABSENT;
    else if constexpr (requires { array.data; })
        return array.data == nullptr && array.size == SL_ABSENT;
    else
        return array.x == nullptr && array.size == SL_ABSENT;
}

inline bool is_absent(const SlConeIn& cone) noexcept {
    return !cone.is_single && cone.view.x == nullptr && cone.view.size == SL_ABSENT;
}

/// Whether an input still is as the defaults function marked it. A program may have written its `value`
/// alone.
template <class CIn, class Value>
bool is_unset(const CIn& in, const Value& default_value) noexcept {
    using Bytes = std::array<unsigned char, sizeof(Value)>;
    return in.is_single && in.view.size == SL_ABSENT &&
           std::bit_cast<Bytes>(in.value) == std::bit_cast<Bytes>(default_value);
}

/// `to` holds its default. Only a pointer to another sized struct, or a list of occluders, can be refused.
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

template <class CIn, class Value, class View>
bool read_member(const CIn& from, In<Value, View>& to) noexcept {
    if (to.is_given() || !is_unset(from, to.value()))
        to = to_cpp(from);
    return true;
}

template <class CList, int D>
bool read_member(const CList& from, Occluders<D>& to) noexcept {
    const std::optional<Occluders<D>> list = read(from);
    if (list)
        to = *list;
    return list.has_value();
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

/// Only defaults are written, and that of an optional member is empty.
template <class CMember, class Member>
void write_member(CMember& to, const std::optional<Member>& /*empty*/) noexcept {
    if constexpr (std::is_same_v<Member, ConeIn>)
        to.view.size = SL_ABSENT;
    else
        to.size = SL_ABSENT;
}

template <class CIn, class Value, class View>
void write_member(CIn& to, const In<Value, View>& from) noexcept {
    to = to_c(from);
    if (!from.is_given())
        to.view.size = SL_ABSENT;
}

template <class C>
C defaults_of() noexcept {
    C c{};
    c.struct_size = sizeof(C);
    const typename Twin<C>::Type cpp{};
    Twin<C>::pair(c, cpp, [](auto& to, const auto& from) { write_member(to, from); });
    return c;
}

/// Nothing, after it has recorded why, for a struct that is refused.
template <class C>
std::optional<typename Twin<C>::Type> read(const C* given) noexcept {
    if (given == nullptr)
        return refuse_to_read(Twin<C>::if_null);
    if (!Twin<C>::has_size(given->struct_size))
        return refuse_to_read(Twin<C>::if_wrong_size);
    std::optional<C> completed;
    if (given->struct_size < sizeof(C)) {
        completed = defaults_of<C>();
        std::memcpy(&*completed, given, given->struct_size);
        given = &*completed;
    }

    // Two zeros that an initialiser list leaves would seem to work. A limit of no rays would fail only once
    // somebody is in view, and an empty mask would turn a lone observer into none.
    if constexpr (std::is_same_v<C, SlQuery>) {
        if (given->max_rays == 0)
            return refuse_to_read(
                "max_rays is 0, which allows no ray; raise it, and in C start from sl_query_defaults");
    } else if constexpr (std::is_same_v<C, SlObservers2> || std::is_same_v<C, SlObservers3>) {
        if (given->where.words == nullptr && given->where.size == 0 && given->eye.is_single &&
            given->forward.is_single && given->cone.is_single)
            return refuse_to_read("where is empty, but there is one observer; leave it unset, and in C start "
                                  "from sl_observers2_defaults or sl_observers3_defaults");
    }

    typename Twin<C>::Type cpp{};
    bool valid = true;
    Twin<C>::pair(*given, cpp, [&](const auto& from, auto& to) { valid = valid && read_member(from, to); });
    return valid ? std::optional(cpp) : std::nullopt;
}

template <class C>
std::optional<typename Twin<C>::Type> read_or_default(const C* given) noexcept {
    return given != nullptr ? read(given) : typename Twin<C>::Type{};
}

/// `size` is one that the struct has or had.
template <class C>
SlStatus write_defaults(C* out, std::size_t size) noexcept {
    C c = defaults_of<C>();
    c.struct_size = size;
    std::memcpy(out, &c, size);
    return SL_STATUS_OK;
}

} // namespace sightlane::c_api
