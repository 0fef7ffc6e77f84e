// The argument checks that every call shares.
#pragma once

#include "kernels/isa/compiler.hpp"
#include "src/core/causes.hpp"
#include "src/core/cone_access.hpp"
#include "src/core/refuse.hpp"

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/status.hpp>

namespace sightlane {

/// A stretch of memory.
struct Bytes {
    const void* first;
    std::size_t size;
};

/// Whether two non-empty stretches share a byte. Unsigned wrap-around makes it one comparison.
SIGHTLANE_INLINE bool intersect(Bytes a, Bytes b) noexcept {
    const std::uintptr_t offset =
        reinterpret_cast<std::uintptr_t>(a.first) - reinterpret_cast<std::uintptr_t>(b.first);
    return offset + (a.size - 1) < a.size + b.size - 1;
}

inline Bytes bytes_of(MaskView mask) noexcept {
    return {mask.words(), mask_words(mask.size()) * sizeof(std::uint64_t)};
}

/// An input as N pointers: to its arrays, or to the components of its one value.
template <class T, int N>
struct Components {
    const T* arrays[static_cast<std::size_t>(N)];
    std::size_t size;
    bool single;
};

template <int N>
SIGHTLANE_INLINE Components<float, N> components_of(const Vec<N>& value, const VecView<N>& view,
                                                    bool single) noexcept {
    Components<float, N> result{{&value.x, &value.y}, view.size(), single};
    if constexpr (N >= 3)
        result.arrays[2] = &value.z;
    if constexpr (N == 4)
        result.arrays[3] = &value.w;
    if (!single) {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < N; ++c)
            result.arrays[c] = view.arrays()[c];
    }
    return result;
}

template <int N>
SIGHTLANE_INLINE Components<float, N> components_of(const VecIn<N>& in) noexcept {
    return components_of(in.value(), in.view(), in.is_single());
}

SIGHTLANE_INLINE Components<float, 3> components_of(const ConeIn& in) noexcept {
    return components_of(ConeAccess::packed(in.value()), in.view().storage(), in.is_single());
}

template <class T>
SIGHTLANE_INLINE Components<T, 1> components_of(const In<T, std::span<const T>>& in) noexcept {
    return {{in.is_single() ? &in.value() : in.view().data()}, in.view().size(), in.is_single()};
}

template <class T, int N>
bool has_null(const Components<T, N>& in) noexcept {
    for (const T* array : in.arrays)
        if (array == nullptr)
            return true;
    return false;
}

template <class Input>
SIGHTLANE_INLINE bool is_valid(const Input& /*in*/) noexcept {
    return true;
}

SIGHTLANE_INLINE bool is_valid(const ConeIn& in) noexcept {
    return !in.is_single() || ConeAccess::valid(in.value());
}

/// Whether the plain point test gives the same bits, so that a call need not pay for the view's shape.
inline bool is_point(const FloatIn& radius) noexcept { return radius.is_single() && radius.value() == 0.0F; }
inline bool is_open(const FloatIn& fov_degrees) noexcept {
    return fov_degrees.is_single() && fov_degrees.value() >= 180.0F;
}

/// For calls with no output to size them: the length of the first array, or 1 if every input is single.
template <class... Inputs>
std::size_t count_of(const Inputs&... inputs) noexcept {
    std::size_t count = 1;
    static_cast<void>(((!inputs.is_single() && (count = inputs.view().size(), true)) || ...));
    return count;
}

template <class Input>
SIGHTLANE_INLINE bool differs_in_length(const Input& in, std::size_t count) noexcept {
    return SIGHTLANE_RARELY(!in.is_single() && in.view().size() != count);
}

/// The sentence for an invalid cone or a null array, or null if it is neither.
template <Wording name, class Input>
SIGHTLANE_INLINE const char* flaw_of_input(const Input& in, std::size_t count) noexcept {
    if constexpr (std::is_same_v<Input, ConeIn>)
        if (SIGHTLANE_RARELY(!is_valid(in)))
            return cause::invalid_cone<name>.text;
    if (SIGHTLANE_RARELY(count != 0 && has_null(components_of(in))))
        return cause::null_array<name>.text;
    return nullptr;
}

/// Sizes, null arrays and cones: `check_inputs<"eye", "cone">(count, eye, cone)`.
template <Wording... names, class... Inputs>
Status check_inputs(std::size_t count, const Inputs&... inputs) noexcept {
    const char* why = nullptr;
    if (((differs_in_length(inputs, count) && (why = cause::other_length<names>.text, true)) || ...))
        return refuse(Status::size_mismatch, why);
    if ((((why = flaw_of_input<names>(inputs, count)) != nullptr) || ...))
        return refuse(Status::invalid_argument, why);
    return Status::ok;
}

} // namespace sightlane
