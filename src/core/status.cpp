#include <sightlane/status.hpp>

namespace sightlane {

const char* to_string(Status status) noexcept {
    switch (status) {
    case Status::ok: return "ok";
    case Status::size_mismatch:
        return "size_mismatch: the arrays of one call differ in length; give each as many elements as the "
               "output";
    case Status::overlap:
        return "overlap: an output shares memory with another array; pass the very same array or a separate "
               "one";
    case Status::invalid_argument:
        return "invalid_argument: a null array with a count, an invalid cone or subspan, a value out of "
               "range, a repeated id, time running backwards or a stale ticket; check the arguments against "
               "the declaration";
    case Status::unsupported_backend:
        return "unsupported_backend: this CPU or build lacks that back end; pick one from "
               "available_backends()";
    case Status::out_of_memory:
        return "out_of_memory: the allocator returned null; give it more memory or lower max_pairs";
    case Status::too_many_pairs:
        return "too_many_pairs: there are more pairs than max_pairs, or more rays than max_rays; raise that "
               "limit or shorten the ranges, or for fewer pairs set nearest";
    }
    return "unknown status";
}

} // namespace sightlane
