// What a call returns.
#pragma once

#include <sightlane/requirements.hpp>

namespace sightlane {

/// Anything but `ok` means that the call has written nothing.
enum class [[nodiscard]] Status{
    ok,
    size_mismatch,       ///< Two arrays of one call differ in length.
    overlap,             ///< An output shares memory with another array without being that very array.
    invalid_argument,    ///< A null array with a count, an invalid cone or subspan, an index out of range.
    unsupported_backend, ///< This CPU or this build lacks the back end.
    out_of_memory,       ///< The allocator returned null.
    too_many_pairs,      ///< The result would exceed `max_pairs`, or its rays `max_rays`.
};

/// The status's name, its cause and its cure, as a static string.
[[nodiscard]] const char* to_string(Status status) noexcept;

} // namespace sightlane
