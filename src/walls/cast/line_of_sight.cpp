// A game's callback is told each ray's own index as its observer, which a fan cannot say. So with one in the
// list the rays are always lone ones.
#include "src/batch/call.hpp"
#include "src/walls/cast/ray_blocks.hpp"

namespace sightlane {
namespace {

using kernels::max_rays;

template <int D>
Status test_all(const VecIn<D>& eye, const VecIn<D>& target, const Occluders<D>& list, MaskSpan clear,
                const Executor& executor) {
    if (const Status status = walls::check_rays(list, clear.size()); status != Status::ok)
        return status;
    const walls::OccluderList occluders(list);
    const auto test = [&](const kernels::Call& call) {
        walls::for_ray_blocks<max_rays>(
            call, D, !occluders.has_callback(), executor,
            [&](const walls::NamedFans& rays, std::size_t /*first*/) { occluders.block(rays); });
    };
    CheckedCall<0> checked(nullptr, clear.size());
    checked.write(clear);
    return checked.run<"clear", "eye", "target">(test, eye, target);
}

template <int D>
Status measure_all(const VecIn<D>& eye, const VecIn<D>& target, const Occluders<D>& list,
                   std::span<float> out, const Executor& executor) {
    if (const Status status = walls::check_rays(list, out.size()); status != Status::ok)
        return status;
    const walls::OccluderList occluders(list);
    const auto measure_block = [&](const walls::NamedFans& rays, std::size_t first) {
        float clarity[max_rays]; // The output may be one of the inputs.
        occluders.block(rays, nullptr, clarity);
        std::copy_n(clarity, rays.ray_count, out.data() + first);
    };
    const auto measure = [&](const kernels::Call& call) {
        walls::for_ray_blocks<max_rays>(call, D, !occluders.has_callback(), executor, measure_block);
    };
    return call_into(out).run<"out", "eye", "target">(measure, eye, target);
}

} // namespace

Status line_of_sight(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders, MaskSpan clear,
                     const Executor& executor) noexcept {
    return test_all(eye, target, occluders, clear, executor);
}

Status line_of_sight(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders, MaskSpan clear,
                     const Executor& executor) noexcept {
    return test_all(eye, target, occluders, clear, executor);
}

Status clarity(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders, std::span<float> out,
               const Executor& executor) noexcept {
    return measure_all(eye, target, occluders, out, executor);
}

Status clarity(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders, std::span<float> out,
               const Executor& executor) noexcept {
    return measure_all(eye, target, occluders, out, executor);
}

} // namespace sightlane
