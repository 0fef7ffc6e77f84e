#include "src/batch/call.hpp"
#include "src/occlusion/ray_tester.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane {
namespace {

using occlusion::RayBuffer;

void test_blocks(const kernels::Call& call, const occlusion::OccluderList& occluders) {
    RayBuffer buffer;
    for (std::size_t first = 0; first < call.count; first += max_block_rays) {
        kernels::RayArrays rays{std::min(call.count - first, max_block_rays), {}, {}, call.mask + first / 64};
        const auto ends = [&](unsigned input, int c, float* room) {
            if ((call.singles >> input & 1) == 0)
                return call.inputs[input][c] + first;
            std::fill_n(room, rays.count, *call.inputs[input][c]);
            return static_cast<const float*>(room);
        };
        for (int c = 0; c < occluders.dimension(); ++c) {
            rays.from[c] = ends(0, c, buffer.from[c]);
            rays.to[c] = ends(1, c, buffer.to[c]);
        }
        std::uint32_t elements[max_block_rays];
        std::iota(elements, elements + max_block_rays, static_cast<std::uint32_t>(first));
        test_rays(occluders, rays, elements, elements, buffer);
    }
}

template <int D>
Status test_all(const VecIn<D>& eye, const VecIn<D>& target, const occlusion::OccluderList& occluders,
                MaskSpan clear) {
    if (!occluders.valid() || clear.size() > no_index)
        return Status::invalid_argument;
    CheckedCall<0> checked(nullptr, clear.size());
    checked.write(clear);
    return checked.run([&](const kernels::Call& call) { test_blocks(call, occluders); }, eye, target);
}

} // namespace

Status line_of_sight(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders,
                     MaskSpan clear) noexcept {
    return test_all(eye, target, occluders, clear);
}

Status line_of_sight(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders,
                     MaskSpan clear) noexcept {
    return test_all(eye, target, occluders, clear);
}

} // namespace sightlane
