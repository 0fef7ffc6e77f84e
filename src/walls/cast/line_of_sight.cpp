#include "src/batch/call.hpp"
#include "src/core/refuse.hpp"
#include "src/core/tasks.hpp"
#include "src/walls/cast/occluder_list.hpp"
#include "src/walls/cast/up_axis.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane {
namespace {

using kernels::max_rays;

/// Their bits fill two cache lines, so threads seldom write to the same one.
constexpr std::size_t rays_per_job = 1024;
static_assert(rays_per_job % max_rays == 0);

/// One eye makes one fan, and many make lone rays. A game's callback is told each ray's own index as its
/// observer, which a fan cannot say, so with one in the list they are always lone rays.
void test_rays_from(std::size_t first, const kernels::Call& call, const walls::OccluderList& occluders) {
    const int dimension = occluders.dimension();
    const std::size_t count = std::min(call.count - first, max_rays);
    const bool one_fan = (call.singles & 1) != 0 && !occluders.has_callback();
    float copies[2][3][max_rays];
    const auto points = [&](unsigned input, int c, std::size_t size) -> const float* {
        if ((call.singles >> input & 1) == 0)
            return call.inputs[input][c] + first;
        std::fill_n(copies[input][c], size, *call.inputs[input][c]);
        return copies[input][c];
    };
    std::uint32_t elements[max_rays];
    std::iota(elements, elements + count, static_cast<std::uint32_t>(first));
    walls::NamedFans fans{{one_fan ? 1 : count,
                           count,
                           {},
                           walls::lone_ends() + (one_fan ? count - 1 : 0),
                           {},
                           call.mask + first / 64},
                          elements,
                          elements};
    for (int c = 0; c < dimension; ++c) {
        fans.eye[c] = points(0, c, fans.count);
        fans.to[c] = points(1, c, count);
    }

    const auto keep_finite = active(kernels::fan_tables).keep_finite[dimension - 2];
    walls::set_first(fans.clear, count);
    keep_finite(fans.eye, fans.count, fans.clear);
    if (one_fan && (fans.clear[0] & 1) == 0)
        std::fill_n(fans.clear, mask_words(count), std::uint64_t{0});
    keep_finite(fans.to, count, fans.clear);
    occluders.block(fans);
}

template <int D>
Status test_all(const VecIn<D>& eye, const VecIn<D>& target, const walls::OccluderList& occluders,
                MaskSpan clear, const Executor& executor) {
    if (const std::size_t entry = occluders.first_without_test(); entry != no_index)
        return refuse(
            Status::invalid_argument,
            "an entry of occluders has a null test; give it a function, or leave it out of the list", entry);
    if (clear.size() > no_index)
        return refuse(Status::invalid_argument,
                      "clear has 2^32 or more rays; split them among several calls");
    const auto test = [&](const kernels::Call& call) {
        run_jobs(executor, task_count(executor, call.count, rays_per_job),
                 (call.count - 1) / rays_per_job + 1, [&](std::size_t job) {
                     const std::size_t start = job * rays_per_job,
                                       count = std::min(call.count - start, rays_per_job);
                     for (std::size_t done = 0; done < count; done += max_rays)
                         test_rays_from(start + done, call, occluders);
                 });
    };
    CheckedCall<0> checked(nullptr, clear.size());
    checked.write(clear);
    return checked.run<"clear", "eye", "target">(test, eye, target);
}

} // namespace

Status line_of_sight(const Vec2In& eye, const Vec2In& target, const Occluders2& occluders, MaskSpan clear,
                     const Executor& executor) noexcept {
    return test_all(eye, target, occluders, clear, executor);
}

Status line_of_sight(const Vec3In& eye, const Vec3In& target, const Occluders3& occluders, MaskSpan clear,
                     const Executor& executor) noexcept {
    std::optional<UpAxis> axis;
    const Status status = occluders.size() > 1 ? walls::find_up_axis(occluders, axis) : Status::ok;
    return status == Status::ok ? test_all(eye, target, occluders, clear, executor) : status;
}

} // namespace sightlane
