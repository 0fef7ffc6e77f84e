// C values as their C++ twins, and back. Nothing is checked here: the C++ call does that.
#pragma once

#include "src/core/refuse.hpp"

#include <sightlane/sightlane.h>
#include <sightlane/sightlane.hpp>

namespace sightlane::c_api {

static_assert(SL_ALL_LAYERS == all_layers && SL_MAX_ANSWER_DELAY == max_answer_delay &&
              SL_NO_INDEX == no_index);

inline SlStatus to_c(Status status) noexcept { return static_cast<SlStatus>(status); }

/// For what C++ cannot be handed at all, such as a null pointer in place of a reference.
inline SlStatus refuse_argument(const char* cause, std::size_t index = no_index) noexcept {
    return to_c(refuse(Status::invalid_argument, cause, index));
}

/// The same, for a `read`, which then gives nothing.
inline std::nullopt_t refuse_to_read(const char* cause, std::size_t index = no_index) noexcept {
    refuse_argument(cause, index);
    return std::nullopt;
}

/// What a call returns after a `read` gave nothing.
inline SlStatus refused() noexcept { return to_c(last_failure().status); }

inline Vec2 to_cpp(SlVec2 v) noexcept { return {v.x, v.y}; }
inline Vec3 to_cpp(SlVec3 v) noexcept { return {v.x, v.y, v.z}; }
inline Quat to_cpp(SlQuat q) noexcept { return {q.x, q.y, q.z, q.w}; }
inline Cone to_cpp(SlCone cone) noexcept { return std::bit_cast<Cone>(cone); }
inline PairView to_cpp(SlPairView pairs) noexcept { return std::bit_cast<PairView>(pairs); }
inline Origin2 to_cpp(SlOrigin2 o) noexcept { return {o.x, o.y}; }
inline Origin3 to_cpp(SlOrigin3 o) noexcept { return {o.x, o.y, o.z}; }
inline Executor to_cpp(const SlExecutor& e) noexcept { return {e.run, e.context, e.thread_count}; }
inline Allocator to_cpp(const SlAllocator& a) noexcept { return {a.allocate, a.deallocate, a.context}; }

inline std::span<float> to_cpp(SlFloatSpan s) noexcept { return detail::unchecked_span(s.data, s.size); }
inline std::span<std::uint32_t> to_cpp(SlUint32Span s) noexcept {
    return detail::unchecked_span(s.data, s.size);
}
inline Vec2Span to_cpp(const SlVec2Span& s) noexcept { return Vec2Span(s.x, s.y, s.size); }
inline Vec3Span to_cpp(const SlVec3Span& s) noexcept { return Vec3Span(s.x, s.y, s.z, s.size); }
inline QuatSpan to_cpp(const SlQuatSpan& s) noexcept { return QuatSpan(s.x, s.y, s.z, s.w, s.size); }
inline MaskSpan to_cpp(SlMaskSpan s) noexcept { return MaskSpan(s.words, s.size); }
inline ConeSpan to_cpp(const SlConeSpan& s) noexcept { return ConeSpan(to_cpp(s.storage)); }
inline StridedSpan to_cpp(const SlStridedSpan& s) noexcept { return {s.first, s.stride_bytes, s.size}; }

inline std::span<const float> to_cpp(SlFloatView v) noexcept {
    return detail::unchecked_span(v.data, v.size);
}
inline std::span<const std::uint8_t> to_cpp(SlUint8View v) noexcept {
    return detail::unchecked_span(v.data, v.size);
}
inline std::span<const std::uint16_t> to_cpp(SlUint16View v) noexcept {
    return detail::unchecked_span(v.data, v.size);
}
inline std::span<const std::uint32_t> to_cpp(SlUint32View v) noexcept {
    return detail::unchecked_span(v.data, v.size);
}
inline std::span<const std::uint64_t> to_cpp(SlUint64View v) noexcept {
    return detail::unchecked_span(v.data, v.size);
}
inline Vec2View to_cpp(const SlVec2View& v) noexcept { return Vec2View(v.x, v.y, v.size); }
inline Vec3View to_cpp(const SlVec3View& v) noexcept { return Vec3View(v.x, v.y, v.z, v.size); }
inline QuatView to_cpp(const SlQuatView& v) noexcept { return QuatView(v.x, v.y, v.z, v.w, v.size); }
inline MaskView to_cpp(SlMaskView v) noexcept { return MaskView(v.words, v.size); }
inline StridedView to_cpp(const SlStridedView& v) noexcept { return {v.first, v.stride_bytes, v.size}; }

inline std::span<const std::byte> as_cpp_bytes(SlUint8View v) noexcept {
    return detail::unchecked_span(reinterpret_cast<const std::byte*>(v.data), v.size);
}
inline std::span<std::byte> as_cpp_bytes(SlUint8Span s) noexcept {
    return detail::unchecked_span(reinterpret_cast<std::byte*>(s.data), s.size);
}

inline FloatIn to_cpp(const SlFloatIn& in) noexcept {
    return in.is_single ? FloatIn(in.value) : FloatIn(to_cpp(in.view));
}
inline Uint32In to_cpp(const SlUint32In& in) noexcept {
    return in.is_single ? Uint32In(in.value) : Uint32In(to_cpp(in.view));
}
inline Vec2In to_cpp(const SlVec2In& in) noexcept {
    return in.is_single ? Vec2In(to_cpp(in.value)) : Vec2In(to_cpp(in.view));
}
inline Vec3In to_cpp(const SlVec3In& in) noexcept {
    return in.is_single ? Vec3In(to_cpp(in.value)) : Vec3In(to_cpp(in.view));
}
inline QuatIn to_cpp(const SlQuatIn& in) noexcept {
    return in.is_single ? QuatIn(to_cpp(in.value)) : QuatIn(to_cpp(in.view));
}
inline ConeIn to_cpp(const SlConeIn& in) noexcept {
    return in.is_single ? ConeIn(to_cpp(in.value)) : ConeIn(ConeView(to_cpp(in.view)));
}

inline Self to_cpp(const SlSelf& self) noexcept {
    return self.is_same_index ? Self(same_index) : Self(to_cpp(self.indices));
}

inline SlVec2 to_c(Vec2 v) noexcept { return {v.x, v.y}; }
inline SlVec3 to_c(Vec3 v) noexcept { return {v.x, v.y, v.z}; }
inline SlQuat to_c(Quat q) noexcept { return {q.x, q.y, q.z, q.w}; }
inline SlCone to_c(Cone cone) noexcept { return std::bit_cast<SlCone>(cone); }
inline SlPairView to_c(PairView pairs) noexcept { return std::bit_cast<SlPairView>(pairs); }
inline SlRange to_c(Range range) noexcept { return {range.first, range.count}; }
inline SlExecutor to_c(const Executor& e) noexcept { return {e.run, e.context, e.thread_count}; }

inline SlFloatView to_c(std::span<const float> v) noexcept { return {v.data(), v.size()}; }
inline SlUint32View to_c(std::span<const std::uint32_t> v) noexcept { return {v.data(), v.size()}; }
inline SlUint64View to_c(std::span<const std::uint64_t> v) noexcept { return {v.data(), v.size()}; }
inline SlMaskView to_c(MaskView mask) noexcept { return {mask.words(), mask.size()}; }
inline SlMaskSpan to_c(MaskSpan mask) noexcept { return {mask.words(), mask.size()}; }
inline SlVec2View to_c(const Vec2View& v) noexcept { return {v.arrays()[0], v.arrays()[1], v.size()}; }
inline SlVec3View to_c(const Vec3View& v) noexcept {
    return {v.arrays()[0], v.arrays()[1], v.arrays()[2], v.size()};
}
inline SlQuatView to_c(const QuatView& v) noexcept {
    return {v.arrays()[0], v.arrays()[1], v.arrays()[2], v.arrays()[3], v.size()};
}

static_assert(sizeof(SlVec2) == sizeof(Vec2) && sizeof(SlVec3) == sizeof(Vec3));
inline SlPoints2 to_c(std::span<const Vec2> v) noexcept {
    return {reinterpret_cast<const SlVec2*>(v.data()), v.size()};
}
inline SlPoints3 to_c(std::span<const Vec3> v) noexcept {
    return {reinterpret_cast<const SlVec3*>(v.data()), v.size()};
}

inline SlFloatIn to_c(const FloatIn& in) noexcept { return {to_c(in.view()), in.value(), in.is_single()}; }
inline SlUint32In to_c(const Uint32In& in) noexcept { return {to_c(in.view()), in.value(), in.is_single()}; }
inline SlVec2In to_c(const Vec2In& in) noexcept {
    return {to_c(in.view()), to_c(in.value()), in.is_single()};
}
inline SlVec3In to_c(const Vec3In& in) noexcept {
    return {to_c(in.view()), to_c(in.value()), in.is_single()};
}
inline SlQuatIn to_c(const QuatIn& in) noexcept {
    return {to_c(in.view()), to_c(in.value()), in.is_single()};
}
inline SlConeIn to_c(const ConeIn& in) noexcept {
    return {to_c(in.view().storage()), to_c(in.value()), in.is_single()};
}
inline SlSelf to_c(const Self& self) noexcept { return {to_c(self.indices()), self.is_same_index()}; }

inline SlRayIndices to_c(const RayIndices& rays) noexcept { return {to_c(rays.observer), to_c(rays.target)}; }

template <int D>
std::conditional_t<D == 2, SlRays2, SlRays3> to_c(const Rays<D>& rays) noexcept {
    return {rays.ticket, to_c(rays.from), to_c(rays.to), to_c(rays.observer), to_c(rays.target)};
}

} // namespace sightlane::c_api
