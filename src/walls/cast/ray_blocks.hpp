// What the calls on plain rays share: their checks, and cutting the rays into blocks for the walls.
#pragma once

#include "kernels/loops/call.hpp"
#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/walls/cast/occluder_list.hpp"
#include "src/walls/cast/up_axis.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::walls {

template <int D>
Status check_rays(const Occluders<D>& occluders, std::size_t count) noexcept {
    if constexpr (D == 3)
        if (std::optional<UpAxis> axis; occluders.size() > 1)
            if (const Status status = find_up_axis(occluders, axis); status != Status::ok)
                return status;
    if (const std::size_t entry = OccluderList(occluders).first_without_test(); entry != no_index)
        return refuse(
            Status::invalid_argument,
            "an entry of occluders has a null test; give it a function, or leave it out of the list", entry);
    if (count > no_index)
        return refuse(Status::invalid_argument,
                      "the output has 2^32 or more rays; split them among several calls");
    return Status::ok;
}

/// Calls `use(rays, first)` for one block. The bits of the finite rays are set. They are the call's own mask,
/// if it has one.
template <std::size_t most_rays>
void use_ray_block(const kernels::Call& call, std::size_t first, int dimension, bool as_fan,
                   auto use) noexcept {
    const std::size_t count = std::min(call.count - first, most_rays);
    const bool one_fan = as_fan && (call.singles & 1) != 0;
    float copies[2][3][most_rays];
    const auto points = [&](unsigned input, int c, std::size_t size) -> const float* {
        if ((call.singles >> input & 1) == 0)
            return call.inputs[input][c] + first;
        std::fill_n(copies[input][c], size, *call.inputs[input][c]);
        return copies[input][c];
    };
    std::uint32_t elements[most_rays];
    std::iota(elements, elements + count, static_cast<std::uint32_t>(first));
    std::uint64_t own_bits[mask_words(most_rays)];
    NamedFans fans{{one_fan ? 1 : count,
                    count,
                    {},
                    lone_ends() + (one_fan ? count - 1 : 0),
                    {},
                    call.mask != nullptr ? call.mask + first / 64 : own_bits},
                   elements,
                   elements};
    for (int c = 0; c < dimension; ++c) {
        fans.eye[c] = points(0, c, fans.count);
        fans.to[c] = points(1, c, count);
    }

    const auto keep_finite = active(kernels::fan_tables).keep_finite[dimension - 2];
    set_first(fans.clear, count);
    keep_finite(fans.eye, fans.count, fans.clear);
    if (one_fan && (fans.clear[0] & 1) == 0)
        std::fill_n(fans.clear, mask_words(count), std::uint64_t{0});
    keep_finite(fans.to, count, fans.clear);
    use(fans, first);
}

/// The call's inputs are the rays' two ends. With `as_fan`, one eye makes one fan; otherwise the rays are
/// lone.
template <std::size_t most_rays>
void for_ray_blocks(const kernels::Call& call, int dimension, bool as_fan, const Executor& executor,
                    auto use) noexcept {
    // Their bits fill two cache lines, so threads seldom write to the same one.
    constexpr std::size_t rays_per_job = 1024;
    static_assert(rays_per_job % most_rays == 0);
    if (call.count == 0)
        return;
    run_jobs(executor, task_count(executor, call.count, rays_per_job), (call.count - 1) / rays_per_job + 1,
             [&](std::size_t job) {
                 const std::size_t start = job * rays_per_job,
                                   count = std::min(call.count - start, rays_per_job);
                 for (std::size_t done = 0; done < count; done += most_rays)
                     use_ray_block<most_rays>(call, start + done, dimension, as_fan, use);
             });
}

} // namespace sightlane::walls
