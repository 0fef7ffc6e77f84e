#include <sightlane/status.hpp>

namespace sightlane {

const char* to_string(Status status) noexcept {
    switch (status) {
    case Status::ok: return "ok";
    case Status::size_mismatch: return "size_mismatch: arrays differ in length; see last_failure()";
    case Status::overlap: return "overlap: an output shares memory with another array; see last_failure()";
    case Status::invalid_argument: return "invalid_argument: an argument is not allowed; see last_failure()";
    case Status::unsupported_backend: return "unsupported_backend: it cannot run here; see last_failure()";
    case Status::out_of_memory: return "out_of_memory: the allocator returned null; see last_failure()";
    case Status::too_many_pairs: return "too_many_pairs: over max_pairs or max_rays; see last_failure()";
    }
    return "unknown status";
}

} // namespace sightlane
