#include "kernels/batch/prompts.hpp"
#include "src/batch/call.hpp"

#include <sightlane/prompts.hpp>

#include <algorithm>

namespace sightlane {
namespace {

constexpr float out_of_reach = std::numeric_limits<float>::infinity();

template <int D>
Status pick(const VecIn<D>& eye, const VecIn<D>& forward, const FloatIn& reach, const VecIn<D>& object,
            std::uint32_t& choice, const PromptOptions& options) {
    const std::size_t count = count_of(object, eye, forward, reach);
    if (const Status status =
            check_inputs<"eye", "forward", "reach", "object">(count, eye, forward, reach, object);
        status != Status::ok)
        return status;
    const bool central = options.prefer == Prefer::central;
    if (count > no_index)
        return refuse(Status::invalid_argument, "object holds 2^32 elements or more; pick among fewer");
    if (!(options.margin >= 0.0F))
        return refuse(Status::invalid_argument, "options.margin is negative or NaN; give 0 or more");
    if (!central && options.prefer != Prefer::nearest)
        return refuse(Status::invalid_argument, "options.prefer is out of range; give central or nearest");

    const kernels::PromptKernels<D>& prompts = active(kernels::prompt_tables).in<D>();
    const auto kernel = central ? prompts.cost_by_angle : prompts.cost_by_distance;
    constexpr std::size_t block = 256;
    alignas(64) float costs[block];
    float best_cost = out_of_reach;
    float current_cost = out_of_reach;
    std::size_t best = no_index;
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t size = std::min(block, count - first);
        static_cast<void>(run<"", "eye", "forward", "reach", "object">(
            kernel, std::span<float>(costs, size), eye.subspan(first, size), forward.subspan(first, size),
            reach.subspan(first, size), object.subspan(first, size)));
        std::fill(costs + size, costs + (size + 15) / 16 * 16, out_of_reach);
        if (const float least = prompts.least_cost(costs, size); least < best_cost) {
            best_cost = least;
            for (best = first; costs[best - first] != least;)
                ++best;
        }
        if (options.current - first < size)
            current_cost = costs[options.current - first];
    }
    const bool stays = current_cost < out_of_reach && current_cost <= best_cost + options.margin;
    choice = stays ? options.current : static_cast<std::uint32_t>(best);
    return Status::ok;
}

} // namespace

Status in_reach(const Vec2In& eye, const Vec2In& forward, const FloatIn& reach, const Vec2In& object,
                MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "reach", "object">(active(kernels::prompt_tables).in2.in_reach, mask,
                                                            eye, forward, reach, object);
}

Status in_reach(const Vec3In& eye, const Vec3In& forward, const FloatIn& reach, const Vec3In& object,
                MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "reach", "object">(active(kernels::prompt_tables).in3.in_reach, mask,
                                                            eye, forward, reach, object);
}

Status pick_prompt(const Vec2In& eye, const Vec2In& forward, const FloatIn& reach, const Vec2In& object,
                   std::uint32_t& choice, const PromptOptions& options) noexcept {
    return pick(eye, forward, reach, object, choice, options);
}

Status pick_prompt(const Vec3In& eye, const Vec3In& forward, const FloatIn& reach, const Vec3In& object,
                   std::uint32_t& choice, const PromptOptions& options) noexcept {
    return pick(eye, forward, reach, object, choice, options);
}

} // namespace sightlane
