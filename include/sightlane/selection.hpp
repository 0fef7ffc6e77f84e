// Making masks, combining them, and choosing or moving elements by mask or index. Only `scatter_add` rounds.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/status.hpp>

namespace sightlane {

enum class Comparison { less, less_equal, greater, greater_equal, equal, not_equal };

/// A NaN on either side is false, for `not_equal` too. Infinities compare as numbers.
Status compare(const FloatIn& a, Comparison comparison, const FloatIn& b, MaskSpan mask) noexcept;

/// `out` may be the very same mask as an input.
Status mask_and(MaskView a, MaskView b, MaskSpan out) noexcept;
Status mask_or(MaskView a, MaskView b, MaskSpan out) noexcept;
Status mask_and_not(MaskView a, MaskView b, MaskSpan out) noexcept; ///< In `a` and not in `b`.
Status mask_not(MaskView a, MaskSpan out) noexcept;

/// Writes the set indices, rising, to the front of `out`, and how many to `count`; the rest of `out` is left
/// as it was. `size_mismatch` if they do not fit, and `invalid_argument` for a mask of more than 2^32 bits.
Status to_indices(MaskView mask, std::span<std::uint32_t> out, std::size_t& count) noexcept;

/// `mask[i] ? if_set[i] : if_clear[i]`, bit for bit.
Status select(MaskView mask, const FloatIn& if_set, const FloatIn& if_clear, std::span<float> out) noexcept;
Status select(MaskView mask, const Vec2In& if_set, const Vec2In& if_clear, Vec2Span out) noexcept;
Status select(MaskView mask, const Vec3In& if_set, const Vec3In& if_clear, Vec3Span out) noexcept;
Status select(MaskView mask, const Uint32In& if_set, const Uint32In& if_clear,
              std::span<std::uint32_t> out) noexcept;

/// `out[i] = source[indices[i]]`. An index past the end of `source` is `invalid_argument`; a single value has
/// no end. This cannot work in place, so even the very same array is `overlap`.
Status gather(const FloatIn& source, std::span<const std::uint32_t> indices, std::span<float> out) noexcept;
Status gather(const Vec2In& source, std::span<const std::uint32_t> indices, Vec2Span out) noexcept;
Status gather(const Vec3In& source, std::span<const std::uint32_t> indices, Vec3Span out) noexcept;

/// `gather`, but where `indices[i]` is `no_index`, `out[i] = fallback[i]`. `out` may be the very same array
/// as `fallback`, which leaves those elements as they were.
Status gather_or(const FloatIn& source, std::span<const std::uint32_t> indices, const FloatIn& fallback,
                 std::span<float> out) noexcept;
Status gather_or(const Vec2In& source, std::span<const std::uint32_t> indices, const Vec2In& fallback,
                 Vec2Span out) noexcept;
Status gather_or(const Vec3In& source, std::span<const std::uint32_t> indices, const Vec3In& fallback,
                 Vec3Span out) noexcept;

/// `out[indices[i]] = values[i]`, and of equal indices the last wins. An index past the end of `out` is
/// `invalid_argument`. This cannot work in place, so even the very same array is `overlap`.
Status scatter(const FloatIn& values, std::span<const std::uint32_t> indices, std::span<float> out) noexcept;
Status scatter(const Vec2In& values, std::span<const std::uint32_t> indices, Vec2Span out) noexcept;
Status scatter(const Vec3In& values, std::span<const std::uint32_t> indices, Vec3Span out) noexcept;

/// `out[indices[i]] += values[i]` by rising `i`, skipping `no_index`; otherwise as `scatter`. Each addition
/// is rounded, and a NaN value reaches only the element that its index names.
Status scatter_add(const FloatIn& values, std::span<const std::uint32_t> indices,
                   std::span<float> out) noexcept;
Status scatter_add(const Vec2In& values, std::span<const std::uint32_t> indices, Vec2Span out) noexcept;
Status scatter_add(const Vec3In& values, std::span<const std::uint32_t> indices, Vec3Span out) noexcept;

} // namespace sightlane
