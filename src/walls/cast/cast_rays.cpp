#include "src/core/input.hpp"
#include "src/walls/cast/ray_blocks.hpp"

#include <sightlane/casts.hpp>

#include <cmath>

namespace sightlane {
namespace {

using kernels::max_casts;

/// Null for those that were not asked for.
struct CastOutputs {
    float* fraction;
    float* normal[3];
    std::uint32_t *occluder, *element;
};

/// In doubles, since a kind's normal may have any length.
void write_normal(const kernels::Hit& hit, const kernels::Fans& rays, std::size_t ray, int dimension,
                  float* const* out, std::size_t i) {
    double normal[] = {hit.normal[0], hit.normal[1], hit.normal[2]};
    const auto squared = [&] {
        return normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    };
    // Whether a ray has hit cannot be predicted, so nothing branches on that.
    const double has_hit = static_cast<double>(hit.element != no_index);
    normal[0] += 1 - has_hit;
    if (SIGHTLANE_RARELY(!(squared() > 0 && squared() < 1e100)))
        for (int c = 0; c < 3; ++c)
            normal[c] = c < dimension ? double{rays.eye[c][ray]} - double{rays.to[c][ray]} : 0;
    const double scale = has_hit / ::sqrt(squared());
    for (int c = 0; c < dimension; ++c)
        out[c][i] = static_cast<float>(normal[c] * scale) + 0.0F;
}

void cast_block(const walls::OccluderList& occluders, const walls::NamedFans& rays, std::size_t first,
                const CastOutputs& out) {
    kernels::Hits hits;
    std::fill_n(hits.nearest, rays.count, kernels::Hit{1, no_index, {}});
    std::fill_n(hits.occluder, rays.count, std::uint8_t{0});
    active(kernels::fan_tables).keep_with_length[occluders.dimension() - 2](rays, rays.clear);
    occluders.cast(rays, hits);
    for (std::size_t ray = 0, i = first; ray < rays.count; ++ray, ++i) {
        const kernels::Hit& hit = hits.nearest[ray];
        out.fraction[i] = hit.fraction;
        if (out.occluder != nullptr)
            out.occluder[i] = hit.element != no_index ? hits.occluder[ray] : no_index;
        if (out.element != nullptr)
            out.element[i] = hit.element;
        if (out.normal[0] != nullptr)
            write_normal(hit, rays, ray, occluders.dimension(), out.normal, i);
    }
}

/// The arrays of a call, to check each output against all that came before it.
class CastArrays {
public:
    explicit CastArrays(std::size_t count) noexcept : count_(count) {}

    template <int D>
    void read(const VecIn<D>& in) noexcept {
        for (int c = 0; c < D && !in.is_single(); ++c)
            arrays_[size_++] = in.view().arrays()[c];
    }

    template <Wording name>
    Status write(const void* array, std::size_t length) noexcept {
        if (length != count_)
            return refuse(Status::size_mismatch, cause::other_length<name>.text);
        if (count_ == 0)
            return Status::ok;
        if (array == nullptr)
            return refuse(Status::invalid_argument, cause::null_array<name>.text);
        for (std::size_t i = 0; i < size_; ++i)
            if (intersect({array, 4 * count_}, {arrays_[i], 4 * count_}))
                return refuse(Status::overlap, cause::over_another<name>.text);
        arrays_[size_++] = array;
        return Status::ok;
    }

private:
    const void* arrays_[12] = {};
    std::size_t count_, size_ = 0;
};

template <int D>
Status check_outputs(const VecIn<D>& from, const VecIn<D>& to, std::span<float> fraction,
                     const CastOptions<D>& options, CastOutputs& out) {
    CastArrays arrays(fraction.size());
    arrays.read(from);
    arrays.read(to);
    Status status = arrays.write<"fraction">(out.fraction = fraction.data(), fraction.size());
    for (int c = 0; c < D && options.normal && status == Status::ok; ++c)
        status = arrays.write<"options.normal">(out.normal[c] = options.normal->arrays()[c],
                                                options.normal->size());
    if (options.occluder && status == Status::ok)
        status = arrays.write<"options.occluder">(out.occluder = options.occluder->data(),
                                                  options.occluder->size());
    if (options.element && status == Status::ok)
        status =
            arrays.write<"options.element">(out.element = options.element->data(), options.element->size());
    return status;
}

template <int D>
Status cast_all(const VecIn<D>& from, const VecIn<D>& to, const Occluders<D>& list, std::span<float> fraction,
                const CastOptions<D>& options) {
    const walls::OccluderList occluders(list);
    CastOutputs out{};
    Status status = walls::check_rays(list, fraction.size());
    if (status == Status::ok)
        status = check_inputs<"from", "to">(fraction.size(), from, to);
    if (status == Status::ok)
        status = check_outputs(from, to, fraction, options, out);
    if (status != Status::ok)
        return status;
    if (const std::size_t entry = occluders.first_callback(); entry != no_index)
        return refuse(
            Status::invalid_argument,
            "occluders holds a callback, which cannot say where a ray hits; cast at built-in kinds alone",
            entry);
    kernels::Call call{};
    call.count = fraction.size();
    bind(call, 0, components_of(from), 0);
    bind(call, 1, components_of(to), 0);
    walls::for_ray_blocks<max_casts>(
        call, D, /*as_fan=*/false, options.executor,
        [&](const walls::NamedFans& rays, std::size_t first) { cast_block(occluders, rays, first, out); });
    return Status::ok;
}

} // namespace

Status cast_rays(const Vec2In& from, const Vec2In& to, const Occluders2& occluders, std::span<float> fraction,
                 const CastOptions2& options) noexcept {
    return cast_all(from, to, occluders, fraction, options);
}

Status cast_rays(const Vec3In& from, const Vec3In& to, const Occluders3& occluders, std::span<float> fraction,
                 const CastOptions3& options) noexcept {
    return cast_all(from, to, occluders, fraction, options);
}

} // namespace sightlane
