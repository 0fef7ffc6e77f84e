#include "kernels/selection/table.hpp"
#include "src/batch/call.hpp"
#include "src/batch/copy_call.hpp"

#include <sightlane/selection.hpp>

namespace sightlane {
namespace {

using Indices = std::span<const std::uint32_t>;

Status combine(MaskView a, MaskView b, kernels::Negations negate, MaskSpan out) noexcept {
    if (a.size() != out.size() || b.size() != out.size())
        return Status::size_mismatch;
    if (out.empty())
        return Status::ok;
    if (a.words() == nullptr || b.words() == nullptr || out.words() == nullptr)
        return Status::invalid_argument;
    for (const MaskView in : {a, b})
        if (in.words() != out.words() && intersect(bytes_of(in), bytes_of(out)))
            return Status::overlap;
    active(kernels::selection_tables).combine(a.words(), b.words(), negate, out.words(), out.size());
    return Status::ok;
}

/// `indexed_size` is the length of the arrays that the indices point into.
template <int N, class Output>
Status move_by_index(kernels::IndexedKernel kernel, const Components<float, N>& in, Indices indices,
                     std::size_t indexed_size, const Output& out) noexcept {
    if (indices.empty())
        return Status::ok;
    CopyCall call(indices.size());
    call.write(out);
    call.read(in);
    call.read(Bytes{indices.data(), indices.size_bytes()});
    if (call.status() != Status::ok)
        return call.status();
    const std::size_t last = indexed_size - 1;
    if (last < UINT32_MAX &&
        active(kernels::selection_tables)
            .any_index_above(indices.data(), indices.size(), static_cast<std::uint32_t>(last)))
        return Status::invalid_argument;
    kernel(call.arguments(), indices.data());
    return Status::ok;
}

template <int N, class Output>
Status gather_into(const Components<float, N>& source, Indices indices, const Output& out) noexcept {
    if (indices.size() != out.size())
        return Status::size_mismatch;
    return move_by_index(active(kernels::selection_tables).gather[N - 1], source, indices,
                         source.single ? SIZE_MAX : source.size, out);
}

template <int N, class Output>
Status scatter_into(const Components<float, N>& values, Indices indices, const Output& out) noexcept {
    if (!values.single && values.size != indices.size())
        return Status::size_mismatch;
    return move_by_index(active(kernels::selection_tables).scatter[N - 1], values, indices, out.size(), out);
}

} // namespace

Status compare(const FloatIn& a, Comparison comparison, const FloatIn& b, MaskSpan mask) noexcept {
    const kernels::SelectionKernels& tests = active(kernels::selection_tables);
    switch (comparison) {
    case Comparison::less: return run(tests.less, mask, a, b);
    case Comparison::less_equal: return run(tests.less_equal, mask, a, b);
    case Comparison::greater: return run(tests.less, mask, b, a);
    case Comparison::greater_equal: return run(tests.less_equal, mask, b, a);
    case Comparison::equal: return run(tests.equal, mask, a, b);
    case Comparison::not_equal: return run(tests.not_equal, mask, a, b);
    }
    return Status::invalid_argument;
}

Status mask_and(MaskView a, MaskView b, MaskSpan out) noexcept {
    return combine(a, b, {.a = false, .b = false, .result = false}, out);
}

Status mask_or(MaskView a, MaskView b, MaskSpan out) noexcept {
    return combine(a, b, {.a = true, .b = true, .result = true}, out);
}

Status mask_and_not(MaskView a, MaskView b, MaskSpan out) noexcept {
    return combine(a, b, {.a = false, .b = true, .result = false}, out);
}

Status mask_not(MaskView a, MaskSpan out) noexcept {
    return combine(a, a, {.a = false, .b = false, .result = true}, out);
}

Status to_indices(MaskView mask, std::span<std::uint32_t> out, std::size_t& count) noexcept {
    if (!mask.empty()) {
        if (mask.words() == nullptr || mask.size() - 1 > UINT32_MAX ||
            (out.data() == nullptr && !out.empty()))
            return Status::invalid_argument;
        if (!out.empty() && intersect(bytes_of(mask), {out.data(), out.size_bytes()}))
            return Status::overlap;
    }
    const std::size_t set = mask.count();
    if (set > out.size())
        return Status::size_mismatch;
    if (set != 0)
        active(kernels::selection_tables).list(mask.words(), mask.size(), out.data(), set);
    count = set;
    return Status::ok;
}

Status select(MaskView mask, const FloatIn& if_set, const FloatIn& if_clear, std::span<float> out) noexcept {
    return steer(active(kernels::selection_tables).select1, SteerOptions{mask}, out, if_set, if_clear);
}

Status select(MaskView mask, const Vec2In& if_set, const Vec2In& if_clear, Vec2Span out) noexcept {
    return steer(active(kernels::selection_tables).select2, SteerOptions{mask}, out, if_set, if_clear);
}

Status select(MaskView mask, const Vec3In& if_set, const Vec3In& if_clear, Vec3Span out) noexcept {
    return steer(active(kernels::selection_tables).select3, SteerOptions{mask}, out, if_set, if_clear);
}

Status gather(const FloatIn& source, Indices indices, std::span<float> out) noexcept {
    return gather_into(components_of(source), indices, out);
}

Status gather(const Vec2In& source, Indices indices, Vec2Span out) noexcept {
    return gather_into(components_of(source), indices, out);
}

Status gather(const Vec3In& source, Indices indices, Vec3Span out) noexcept {
    return gather_into(components_of(source), indices, out);
}

Status scatter(const FloatIn& values, Indices indices, std::span<float> out) noexcept {
    return scatter_into(components_of(values), indices, out);
}

Status scatter(const Vec2In& values, Indices indices, Vec2Span out) noexcept {
    return scatter_into(components_of(values), indices, out);
}

Status scatter(const Vec3In& values, Indices indices, Vec3Span out) noexcept {
    return scatter_into(components_of(values), indices, out);
}

} // namespace sightlane
