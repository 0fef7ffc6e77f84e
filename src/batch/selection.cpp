#include "kernels/selection/selection_table.hpp"
#include "src/batch/call.hpp"
#include "src/batch/copy_call.hpp"

#include <sightlane/selection.hpp>

#include <algorithm>

namespace sightlane {
namespace {

using Indices = std::span<const std::uint32_t>;

Status combine(MaskView a, MaskView b, kernels::Negations negate, MaskSpan out) noexcept {
    const Causes* const* const causes = cause::of_call<"out", "a", "b">;
    if (a.size() != out.size() || b.size() != out.size())
        return refuse(Status::size_mismatch, causes[a.size() != out.size() ? 1 : 2]->length);
    if (out.empty())
        return Status::ok;
    if (a.words() == nullptr || b.words() == nullptr)
        return refuse(Status::invalid_argument, causes[a.words() == nullptr ? 1 : 2]->null);
    if (out.words() == nullptr)
        return refuse(Status::invalid_argument, causes[0]->null);
    const auto is_partly_out = [&](MaskView in) {
        return in.words() != out.words() && intersect(bytes_of(in), bytes_of(out));
    };
    if (is_partly_out(a) || is_partly_out(b))
        return refuse(Status::overlap, causes[is_partly_out(a) ? 1 : 2]->overlap);
    active(kernels::selection_tables).combine(a.words(), b.words(), negate, out.words(), out.size());
    return Status::ok;
}

FloatIn as_float_input(const Uint32In& in) noexcept {
    if (in.is_single())
        return std::bit_cast<float>(in.value());
    return std::span<const float>(as_floats(in.view().data()), in.view().size());
}

/// Whether each index is below `size`, or is `no_index` where that is allowed.
bool all_in_range(Indices indices, std::size_t size, bool allows_no_index) noexcept {
    const std::uint32_t shift = allows_no_index ? 1 : 0;
    const std::size_t last = size - (1 - shift);
    return last >= UINT32_MAX ||
           !active(kernels::selection_tables)
                .any_index_above(indices.data(), indices.size(), shift, static_cast<std::uint32_t>(last));
}

/// For indices that are not `all_in_range`.
SIGHTLANE_NOINLINE Status refuse_index(const char* why, Indices indices, std::size_t size,
                                       bool allows_no_index) noexcept {
    std::size_t i = 0;
    while (i + 1 < indices.size() && (indices[i] < size || (allows_no_index && indices[i] == no_index)))
        ++i;
    return refuse(Status::invalid_argument, why, i);
}

/// `name` is that of `in`, and `indexed_size` is the length of the arrays that the indices point into.
template <Wording name, int N, class Output>
Status move_by_index(kernels::IndexedKernel kernel, const Components<float, N>& in, Indices indices,
                     std::size_t indexed_size, const Output& out, const char* past_the_end,
                     bool allows_no_index = false) noexcept {
    if (indices.empty())
        return Status::ok;
    if (indexed_size == 0 && indices.data() != nullptr)
        return allows_no_index && all_in_range(indices, 0, true)
                   ? Status::ok
                   : refuse_index(past_the_end, indices, 0, allows_no_index);
    CopyCall call(indices.size());
    call.write(out);
    call.read<name>(in);
    call.read<"indices">(Bytes{indices.data(), indices.size_bytes()});
    if (!call.is_sound())
        return call.refusal();
    if (!all_in_range(indices, indexed_size, allows_no_index))
        return refuse_index(past_the_end, indices, indexed_size, allows_no_index);
    kernel(call.arguments(), indices.data());
    return Status::ok;
}

Status refuse_count_of_indices() noexcept {
    return refuse(Status::size_mismatch,
                  "indices differs in length from out; give an index for each element of out");
}

Status refuse_count_of_values() noexcept {
    return refuse(Status::size_mismatch,
                  "values differs in length from indices; give one value, or one for each index");
}

template <int N, class Output>
Status gather_into(const Components<float, N>& source, Indices indices, const Output& out) noexcept {
    if (indices.size() != out.size())
        return refuse_count_of_indices();
    return move_by_index<"source">(
        active(kernels::selection_tables).gather[N - 1], source, indices,
        source.single ? SIZE_MAX : source.size, out,
        "indices holds an index past the end of source; correct it, or call gather_or if it is no_index");
}

template <int N, class Output>
Status scatter_into(const Components<float, N>& values, Indices indices, const Output& out) noexcept {
    if (!values.single && values.size != indices.size())
        return refuse_count_of_values();
    return move_by_index<"values">(active(kernels::selection_tables).scatter[N - 1], values, indices,
                                   out.size(), out,
                                   "indices holds an index past the end of out; keep each below its size");
}

template <int N, class Output>
Status add_into(const Components<float, N>& values, Indices indices, const Output& out) noexcept {
    if (!values.single && values.size != indices.size())
        return refuse_count_of_values();
    return move_by_index<"values">(
        active(kernels::selection_tables).scatter_add[N - 1], values, indices, out.size(), out,
        "indices holds an index past the end of out; give no_index to skip an element", true);
}

template <int N, class Output>
Status gather_or_into(Components<float, N> source, Indices indices, const Components<float, N>& fallback,
                      const Output& out) noexcept {
    if (indices.size() != out.size())
        return refuse_count_of_indices();
    if (!fallback.single && fallback.size != out.size())
        return refuse(Status::size_mismatch, cause::not_as_long_as_output<"fallback">.text);
    if (indices.empty())
        return Status::ok;
    const std::size_t source_size = source.single ? SIZE_MAX : source.size;
    if (source_size == 0) {
        // The kernel reads element 0 for `no_index`.
        static constexpr float nothing = 0.0F;
        source.single = true;
        for (const float*& array : source.arrays)
            array = &nothing;
    }
    CopyCall checks(indices.size());
    checks.write(out);
    checks.read<"source">(source);
    checks.read<"indices">(Bytes{indices.data(), indices.size_bytes()});
    kernels::Call call = checks.arguments();
    call.singles |= fallback.single ? 2U : 0U;
    for (int c = 0; c < N; ++c) {
        call.inputs[1][c] = fallback.arrays[c];
        const bool is_output =
            std::find(call.outputs, call.outputs + N, fallback.arrays[c]) != call.outputs + N;
        if (!fallback.single && !is_output)
            checks.read<"fallback">(Bytes{fallback.arrays[c], fallback.size * sizeof(float)});
    }
    if (!checks.is_sound())
        return checks.refusal();
    if (!all_in_range(indices, source_size, true))
        return refuse_index("indices holds an index past the end of source; give no_index for the fallback",
                            indices, source_size, true);
    active(kernels::selection_tables).gather_or[N - 1](call, indices.data());
    return Status::ok;
}

} // namespace

Status compare(const FloatIn& a, Comparison comparison, const FloatIn& b, MaskSpan mask) noexcept {
    const kernels::SelectionKernels& tests = active(kernels::selection_tables);
    switch (comparison) {
    case Comparison::less: return run<"mask", "a", "b">(tests.less, mask, a, b);
    case Comparison::less_equal: return run<"mask", "a", "b">(tests.less_equal, mask, a, b);
    case Comparison::greater: return run<"mask", "b", "a">(tests.less, mask, b, a);
    case Comparison::greater_equal: return run<"mask", "b", "a">(tests.less_equal, mask, b, a);
    case Comparison::equal: return run<"mask", "a", "b">(tests.equal, mask, a, b);
    case Comparison::not_equal: return run<"mask", "a", "b">(tests.not_equal, mask, a, b);
    }
    return refuse(Status::invalid_argument,
                  "comparison is out of range; give one of the values of Comparison");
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
        if (mask.words() == nullptr)
            return refuse(Status::invalid_argument, cause::null_array<"mask">.text);
        if (mask.size() - 1 > UINT32_MAX)
            return refuse(Status::invalid_argument, "mask has more than 2^32 bits; list a subspan at a time");
        if (out.data() == nullptr && !out.empty())
            return refuse(Status::invalid_argument, cause::null_array<"out">.text);
        if (!out.empty() && intersect(bytes_of(mask), {out.data(), out.size_bytes()}))
            return refuse(Status::overlap, cause::not_in_place<"mask">.text);
    }
    const std::size_t set = mask.count();
    if (set > out.size())
        return refuse(Status::size_mismatch,
                      "out is too short for the set bits; give it room for mask.count() indices");
    if (set != 0)
        active(kernels::selection_tables).list(mask.words(), mask.size(), out.data(), set);
    count = set;
    return Status::ok;
}

Status select(MaskView mask, const FloatIn& if_set, const FloatIn& if_clear, std::span<float> out) noexcept {
    return steer<"out", "if_set", "if_clear", "mask">(active(kernels::selection_tables).select1,
                                                      SteerOptions{mask}, out, if_set, if_clear);
}

Status select(MaskView mask, const Vec2In& if_set, const Vec2In& if_clear, Vec2Span out) noexcept {
    return steer<"out", "if_set", "if_clear", "mask">(active(kernels::selection_tables).select2,
                                                      SteerOptions{mask}, out, if_set, if_clear);
}

Status select(MaskView mask, const Vec3In& if_set, const Vec3In& if_clear, Vec3Span out) noexcept {
    return steer<"out", "if_set", "if_clear", "mask">(active(kernels::selection_tables).select3,
                                                      SteerOptions{mask}, out, if_set, if_clear);
}

Status select(MaskView mask, const Uint32In& if_set, const Uint32In& if_clear,
              std::span<std::uint32_t> out) noexcept {
    return select(mask, as_float_input(if_set), as_float_input(if_clear),
                  std::span(as_floats(out.data()), out.size()));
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

Status gather_or(const FloatIn& source, Indices indices, const FloatIn& fallback,
                 std::span<float> out) noexcept {
    return gather_or_into(components_of(source), indices, components_of(fallback), out);
}

Status gather_or(const Vec2In& source, Indices indices, const Vec2In& fallback, Vec2Span out) noexcept {
    return gather_or_into(components_of(source), indices, components_of(fallback), out);
}

Status gather_or(const Vec3In& source, Indices indices, const Vec3In& fallback, Vec3Span out) noexcept {
    return gather_or_into(components_of(source), indices, components_of(fallback), out);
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

Status scatter_add(const FloatIn& values, Indices indices, std::span<float> out) noexcept {
    return add_into(components_of(values), indices, out);
}

Status scatter_add(const Vec2In& values, Indices indices, Vec2Span out) noexcept {
    return add_into(components_of(values), indices, out);
}

Status scatter_add(const Vec3In& values, Indices indices, Vec3Span out) noexcept {
    return add_into(components_of(values), indices, out);
}

} // namespace sightlane
