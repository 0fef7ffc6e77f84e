#include "kernels/layouts/table.hpp"
#include "src/batch/copy_call.hpp"

#include <sightlane/layouts.hpp>

#include <cstring>

namespace sightlane {
namespace {

/// From the first element's start to the last one's end; empty if there can be no such elements.
Bytes extent_of(StridedView structs, std::size_t element_bytes) noexcept {
    if (structs.element_bytes != 0 && structs.element_bytes < element_bytes)
        return {};
    constexpr auto largest = static_cast<std::size_t>(PTRDIFF_MAX);
    if (structs.stride_bytes < element_bytes ||
        structs.size - 1 > (largest - element_bytes) / structs.stride_bytes)
        return {};
    const std::size_t size = (structs.size - 1) * structs.stride_bytes + element_bytes;
    if (size > UINTPTR_MAX - reinterpret_cast<std::uintptr_t>(structs.first))
        return {};
    return {structs.first, size};
}

template <class Kernel, class Output, class... Origin>
Status load(Kernel kernel, StridedView source, std::size_t element_bytes, const Output& out,
            Origin... origin) noexcept {
    if (source.size != out.size())
        return Status::size_mismatch;
    if (source.size == 0)
        return Status::ok;
    CopyCall call(source.size);
    call.write(out);
    call.read(extent_of(source, element_bytes));
    if (call.status() == Status::ok)
        kernel(call.arguments(), static_cast<const char*>(source.first), source.stride_bytes, origin...);
    return call.status();
}

template <int N>
Status store(const Components<float, N>& source, StridedSpan out) noexcept {
    if (!source.single && source.size != out.size)
        return Status::size_mismatch;
    if (out.size == 0)
        return Status::ok;
    CopyCall call(out.size);
    call.write(extent_of(out, N * sizeof(float)));
    call.read(source);
    if (call.status() == Status::ok)
        active(kernels::layout_tables)
            .store[N - 1](call.arguments(), static_cast<char*>(out.first), out.stride_bytes);
    return call.status();
}

bool all_cones_valid(StridedView cones) noexcept {
    static_assert(sizeof(Cone) == 3 * sizeof(float) && std::is_trivially_copyable_v<Cone>);
    bool valid = true;
    for (std::size_t i = 0; i < cones.size; ++i) {
        Cone cone;
        std::memcpy(&cone, static_cast<const char*>(cones.first) + i * cones.stride_bytes, sizeof cone);
        valid &= ConeAccess::valid(cone);
    }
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
    return valid ? status : Status::invalid_argument;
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
