#include "kernels/layouts/layout_table.hpp"
#include "src/batch/copy_call.hpp"

#include <sightlane/layouts.hpp>

#include <cstring>

namespace sightlane {
namespace {

/// Finds the stretch from the first element's start to the last one's end.
SIGHTLANE_INLINE Status find_extent(StridedView structs, std::size_t element_bytes, Bytes& extent) noexcept {
    if (structs.element_bytes != 0 && structs.element_bytes < element_bytes) [[unlikely]]
        return refuse(Status::invalid_argument, "the copy is wider than the member, or than element_bytes; "
                                                "copy as many components as the member has");
    if (structs.stride_bytes < element_bytes) [[unlikely]]
        return refuse(Status::invalid_argument,
                      "the copy is wider than stride_bytes; give the distance between elements, in bytes");
    constexpr auto largest = static_cast<std::size_t>(PTRDIFF_MAX);
    extent = {structs.first, (structs.size - 1) * structs.stride_bytes + element_bytes};
    if (structs.size - 1 > (largest - element_bytes) / structs.stride_bytes ||
        extent.size > UINTPTR_MAX - reinterpret_cast<std::uintptr_t>(structs.first)) [[unlikely]]
        return refuse(Status::invalid_argument,
                      "the strided elements run past the end of memory; check their size and stride_bytes");
    return Status::ok;
}

template <class Kernel, class Output, class... Origin>
Status load(Kernel kernel, StridedView source, std::size_t element_bytes, const Output& out,
            Origin... origin) noexcept {
    if (source.size != out.size())
        return refuse(Status::size_mismatch,
                      "source differs in length from out; give out an element for each struct");
    if (source.size == 0)
        return Status::ok;
    Bytes extent{};
    if (const Status status = find_extent(source, element_bytes, extent); status != Status::ok)
        return status;
    CopyCall call(source.size);
    call.write(out);
    call.read<"source">(extent);
    if (!call.is_sound())
        return call.refusal();
    kernel(call.arguments(), static_cast<const char*>(source.first), source.stride_bytes, origin...);
    return Status::ok;
}

template <int N>
Status store(const Components<float, N>& source, StridedSpan out) noexcept {
    if (!source.single && source.size != out.size)
        return refuse(Status::size_mismatch,
                      "source differs in length from out; give one value, or one for each struct");
    if (out.size == 0)
        return Status::ok;
    Bytes extent{};
    if (const Status status = find_extent(out, N * sizeof(float), extent); status != Status::ok)
        return status;
    CopyCall call(out.size);
    call.write(extent);
    call.read<"source">(source);
    if (!call.is_sound())
        return call.refusal();
    active(kernels::layout_tables)
        .store[N - 1](call.arguments(), static_cast<char*>(out.first), out.stride_bytes);
    return Status::ok;
}

bool is_valid_cone_at(StridedView cones, std::size_t i) noexcept {
    static_assert(sizeof(Cone) == 3 * sizeof(float) && std::is_trivially_copyable_v<Cone>);
    Cone cone;
    std::memcpy(&cone, static_cast<const char*>(cones.first) + i * cones.stride_bytes, sizeof cone);
    return ConeAccess::valid(cone);
}

bool all_cones_valid(StridedView cones) noexcept {
    bool valid = true;
    for (std::size_t i = 0; i < cones.size; ++i)
        valid &= is_valid_cone_at(cones, i);
    return valid;
}

} // namespace

Status load_strided(StridedView source, std::span<float> out) noexcept {
    return load(active(kernels::layout_tables).load[0], source, sizeof(float), out);
}

Status load_strided(StridedView source, Vec2Span out) noexcept {
    return load(active(kernels::layout_tables).load[1], source, 2 * sizeof(float), out);
}

Status load_strided(StridedView source, Vec3Span out) noexcept {
    return load(active(kernels::layout_tables).load[2], source, 3 * sizeof(float), out);
}

Status load_strided(StridedView source, QuatSpan out) noexcept {
    return load(active(kernels::layout_tables).load[3], source, 4 * sizeof(float), out);
}

Status load_strided(StridedView source, std::span<std::uint32_t> out) noexcept {
    return load_strided(source, detail::unchecked_span(as_floats(out.data()), out.size()));
}

Status load_strided(StridedView source, ConeSpan out) noexcept {
    bool valid = true;
    // The cones may be read only once their addresses have passed the checks.
    const auto kernel = [&](const kernels::Call& call, const char* first, std::size_t stride_bytes) {
        valid = all_cones_valid(source);
        if (valid)
            active(kernels::layout_tables).load[2](call, first, stride_bytes);
    };
    // A span is only ever made from writable arrays.
    const Vec3Span storage(const_cast<float* const*>(out.storage().arrays()), out.size());
    const Status status = load(kernel, source, sizeof(Cone), storage);
    if (valid)
        return status;
    std::size_t i = 0;
    while (is_valid_cone_at(source, i))
        ++i;
    return refuse(Status::invalid_argument, cause::invalid_cone<"an element of source">.text, i);
}

Status detail::store_strided(const Uint32In& source, StridedSpan out) noexcept {
    const Components<std::uint32_t, 1> integers = components_of(source);
    return store<1>({{as_floats(integers.arrays[0])}, integers.size, integers.single}, out);
}

Status store_strided(const FloatIn& source, StridedSpan out) noexcept {
    return store(components_of(source), out);
}

Status store_strided(const Vec2In& source, StridedSpan out) noexcept {
    return store(components_of(source), out);
}

Status store_strided(const Vec3In& source, StridedSpan out) noexcept {
    return store(components_of(source), out);
}

Status store_strided(const QuatIn& source, StridedSpan out) noexcept {
    return store(components_of(source), out);
}

Status load_relative(StridedView source, const Origin2& origin, Vec2Span out) noexcept {
    const double axes[] = {origin.x, origin.y};
    return load(active(kernels::layout_tables).load_relative[0], source, sizeof axes, out, axes);
}

Status load_relative(StridedView source, const Origin3& origin, Vec3Span out) noexcept {
    const double axes[] = {origin.x, origin.y, origin.z};
    return load(active(kernels::layout_tables).load_relative[1], source, sizeof axes, out, axes);
}

} // namespace sightlane
