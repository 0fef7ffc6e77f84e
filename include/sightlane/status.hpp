// What a call returns.
#pragma once

#include <sightlane/vectors.hpp>

namespace sightlane {

/// Anything but `ok` means that the call has written nothing, and `last_failure` then says why.
enum class [[nodiscard]] Status{
    ok,
    size_mismatch,       ///< Two arrays of one call differ in length.
    overlap,             ///< An output shares memory with another array without being that very array.
    invalid_argument,    ///< A null array with a count, an invalid cone or subspan, an index out of range.
    unsupported_backend, ///< This CPU or this build lacks the back end.
    out_of_memory,       ///< The allocator returned null.
    too_many_pairs,      ///< The result would exceed `max_pairs`, or its rays `max_rays`.
};

/// The status's name and what it means, as a static string.
[[nodiscard]] const char* to_string(Status status) noexcept;

/// Why a call failed.
struct Failure {
    Status status = Status::ok;
    /// A static sentence that names the argument and the cure. Its wording may change between releases.
    const char* cause = "no call has failed on this thread";
    std::size_t index = no_index; ///< The element at fault, or `no_index` if it is not about one element.
};

/// The last call that failed on this thread. A call that succeeds leaves it as it is.
[[nodiscard]] Failure last_failure() noexcept;

namespace detail {

void record_failure(Status status, const char* cause, std::size_t index) noexcept;

/// Records this thread's last failure, and returns `status`. Each place that refuses has its own `cause`. It
/// is inline so that the compiler knows the result, and keeps the path of success free of it.
inline Status refuse(Status status, const char* cause, std::size_t index = no_index) noexcept {
    record_failure(status, cause, index);
    return status;
}

} // namespace detail

} // namespace sightlane
