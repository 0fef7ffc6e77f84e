// What the WebAssembly module has beside the C API: occluders that call JavaScript, pairs as one array, and
// cones.
#include "kernels/walls/cast/fan_table.hpp"
#include "src/scene/pair_list.hpp"

#include <sightlane/cone.hpp>
#include <sightlane/sightlane.h>

#include <bit>
#include <cmath>

#include "layouts.inc"

#define SL_JS_EXPORT(name) extern "C" __attribute__((export_name(#name)))

/// `rays` is a block of `dimension`. It never throws.
extern "C" __attribute__((import_module("sightlane"), import_name("test_rays"))) void
sl_js_test_rays(void* context, int dimension, const void* rays, std::uint64_t* clear);

namespace {

const sightlane::scene::PairList* list_of(SlPairView pairs) {
    return sightlane::detail::PairViewAccess::list(std::bit_cast<sightlane::PairView>(pairs));
}

template <int D, class Rays>
void test_in_javascript(void* context, const Rays* rays, SlMaskSpan clear) {
    sl_js_test_rays(context, D, rays, clear.words);
}

} // namespace

SL_JS_EXPORT(sl_js_callback2) void sl_js_callback2(SlOccluder2* out, void* context) {
    *out = {test_in_javascript<2, SlRayBlock2>, context};
}

SL_JS_EXPORT(sl_js_callback3) void sl_js_callback3(SlOccluder3* out, void* context) {
    *out = {test_in_javascript<3, SlRayBlock3>, context};
}

/// Returns how many pairs there are. Unless `out` is null, it gets each one's observer and target.
SL_JS_EXPORT(sl_js_list_pairs) std::size_t sl_js_list_pairs(SlPairView pairs, std::uint32_t* out) {
    const sightlane::scene::PairList* const list = list_of(pairs);
    if (list == nullptr)
        return 0;
    for (std::uint32_t observer = 0; out != nullptr && observer < list->observer_count(); ++observer)
        for (const std::uint32_t target : list->targets_of(observer)) {
            *out++ = observer;
            *out++ = target;
        }
    return list->pair_count();
}

/// A cone as JavaScript gives it. The angles that were left out are NaN.
struct GivenCone {
    float degrees, radians, cosine, range, near_radius;
};

/// Packs cones into three arrays that follow each other, and returns the index of the first invalid one, or
/// `count`.
SL_JS_EXPORT(sl_js_make_cones)
std::size_t sl_js_make_cones(const GivenCone* given, std::size_t count, float* out) {
    using sightlane::Cone;
    const sightlane::ConeSpan cones(sightlane::Vec3Span(out, out + count, out + 2 * count, count));
    for (std::size_t i = 0; i < count; ++i) {
        const auto [degrees, radians, cosine, range, near_radius] = given[i];
        const Cone cone = !std::isnan(degrees)   ? Cone::from_fov_degrees(degrees, range)
                          : !std::isnan(radians) ? Cone::from_fov_radians(radians, range)
                                                 : Cone::from_cosine(cosine, range);
        const int left_out = int{std::isnan(degrees)} + int{std::isnan(radians)} + int{std::isnan(cosine)};
        if (left_out != 2 || cones.set(i, cone.with_near_radius(near_radius)) != sightlane::Status::ok)
            return i;
    }
    return count;
}

/// Picks the one back end whose kernels were linked, and returns whether it has SIMD.
SL_JS_EXPORT(sl_js_open) bool sl_js_open() {
    // Read through a volatile, since the compiler takes no table's address for null.
    const void* const volatile scalar = &sightlane::kernels::fan_tables_scalar;
    const bool has_simd = scalar == nullptr;
    sl_set_backend(has_simd ? SL_BACKEND_WASM : SL_BACKEND_SCALAR);
    return has_simd;
}
