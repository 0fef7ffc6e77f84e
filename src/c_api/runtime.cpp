// Everything that is neither a kernel nor an object: failures, back ends, tasks, masks and cones.
#include "src/c_api/convert.hpp"

#include <sightlane/version.hpp>

using namespace sightlane;
using namespace sightlane::c_api;

const char* sl_status_to_string(SlStatus status) noexcept { return to_string(static_cast<Status>(status)); }

SlFailure sl_last_failure() noexcept {
    const Failure failure = last_failure();
    return {to_c(failure.status), failure.cause, failure.index};
}

SlStatus sl_refuse(SlStatus status, const char* cause, size_t index) noexcept {
    if (status == SL_STATUS_OK)
        return status;
    if (cause == nullptr)
        return refuse_argument("cause is null in sl_refuse; give a string literal");
    return to_c(refuse(static_cast<Status>(status), cause, index));
}

int32_t sl_version() noexcept { return version(); }
const char* sl_version_string() noexcept { return version_string(); }

size_t sl_available_backends(SlBackend* backends, size_t capacity) noexcept {
    const std::span<const Backend> available = available_backends();
    for (std::size_t i = 0; backends != nullptr && i < capacity && i < available.size(); ++i)
        backends[i] = static_cast<SlBackend>(available[i]);
    return available.size();
}

SlBackend sl_active_backend() noexcept { return static_cast<SlBackend>(active_backend()); }
SlStatus sl_set_backend(SlBackend backend) noexcept {
    return to_c(set_backend(static_cast<Backend>(backend)));
}
const char* sl_backend_to_string(SlBackend backend) noexcept {
    return to_string(static_cast<Backend>(backend));
}
bool sl_float_mode_is_default() noexcept { return float_mode_is_default(); }

void sl_task_run(SlTask task, void* data, uint32_t index) noexcept {
    if (task != nullptr)
        task(data, index);
}

SlRange sl_split(size_t count, size_t parts, size_t i) noexcept { return to_c(split(count, parts, i)); }

SlStatus sl_for_each_range(SlExecutor executor, size_t count, SlJob job, void* data) noexcept {
    if (job == nullptr)
        return refuse_argument("job is null in sl_for_each_range; give the function that does one range");
    const auto call = [&](Range range) { return static_cast<Status>(job(data, to_c(range))); };
    return to_c(for_each_range(to_cpp(executor), count, call));
}

size_t sl_mask_view_count(SlMaskView mask) noexcept { return to_cpp(mask).count(); }
bool sl_mask_view_any(SlMaskView mask) noexcept { return to_cpp(mask).any(); }
bool sl_mask_view_all(SlMaskView mask) noexcept { return to_cpp(mask).all(); }

SlCone sl_cone_default() noexcept { return to_c(Cone()); }
SlCone sl_cone_from_fov_degrees(float full_angle, float range) noexcept {
    return to_c(Cone::from_fov_degrees(full_angle, range));
}

SlCone sl_cone_from_fov_radians(float full_angle, float range) noexcept {
    return to_c(Cone::from_fov_radians(full_angle, range));
}

SlCone sl_cone_from_cosine(float min_cosine, float range) noexcept {
    return to_c(Cone::from_cosine(min_cosine, range));
}

SlCone sl_cone_with_near_radius(SlCone cone, float radius) noexcept {
    return to_c(to_cpp(cone).with_near_radius(radius));
}

bool sl_cone_valid(SlCone cone) noexcept { return to_cpp(cone).valid(); }
float sl_cone_min_cosine(SlCone cone) noexcept { return to_cpp(cone).min_cosine(); }
float sl_cone_range(SlCone cone) noexcept { return to_cpp(cone).range(); }
float sl_cone_near_radius(SlCone cone) noexcept { return to_cpp(cone).near_radius(); }

SlStatus sl_cone_span_set(SlConeSpan cones, size_t i, SlCone cone) noexcept {
    return to_c(to_cpp(cones).set(i, to_cpp(cone)));
}
