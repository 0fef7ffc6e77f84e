// Statuses, back ends, the version, and the engine's threads and memory.
#ifndef SIGHTLANE_C_RUNTIME_H
#define SIGHTLANE_C_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Only the build of the shared library defines SIGHTLANE_EXPORTS. Its users need no macro, and a plug-in that
// links the static library exports none of it.
#if !defined(SIGHTLANE_EXPORTS)
#define SL_VISIBILITY
#elif defined(_WIN32)
#define SL_VISIBILITY __declspec(dllexport)
#else
#define SL_VISIBILITY __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define SL_API extern "C" SL_VISIBILITY
#define SL_NOEXCEPT noexcept
#else
#define SL_API
#define SL_NOEXCEPT
#endif

// Enumerations are passed as int32_t, because the size of a C enum is the compiler's choice.

/// Anything but SL_STATUS_OK means that the call has written nothing, and sl_last_failure then says why.
typedef int32_t SlStatus;
enum {
    SL_STATUS_OK,
    SL_STATUS_SIZE_MISMATCH,
    SL_STATUS_OVERLAP,
    SL_STATUS_INVALID_ARGUMENT,
    SL_STATUS_UNSUPPORTED_BACKEND,
    SL_STATUS_OUT_OF_MEMORY,
    SL_STATUS_TOO_MANY_PAIRS
};

/// The status's name and what it means. Every string that the library returns is static.
SL_API const char* sl_status_to_string(SlStatus status) SL_NOEXCEPT;

#define SL_NO_INDEX UINT32_MAX

/// Why a call failed.
typedef struct SlFailure {
    SlStatus status;
    /// A sentence that names the argument and the cure. Its wording may change between releases.
    const char* cause;
    size_t index; ///< The element at fault, or SL_NO_INDEX if it is not about one element.
} SlFailure;

/// The last call that failed on this thread. A call that succeeds leaves it as it is.
SL_API SlFailure sl_last_failure(void) SL_NOEXCEPT;

/// For a job or a binding that refuses something by itself: makes this the thread's last failure, and returns
/// `status`. `cause` is not copied, so give a string literal. SL_STATUS_OK records nothing.
SL_API SlStatus sl_refuse(SlStatus status, const char* cause, size_t index) SL_NOEXCEPT;

// version.hpp

SL_API int32_t sl_version(void) SL_NOEXCEPT;
SL_API const char* sl_version_string(void) SL_NOEXCEPT;

// backend.hpp

typedef int32_t SlBackend;
enum {
    SL_BACKEND_SCALAR,
    SL_BACKEND_SSE2,
    SL_BACKEND_AVX2,
    SL_BACKEND_AVX512,
    SL_BACKEND_NEON,
    SL_BACKEND_WASM
};

/// Returns how many back ends this CPU can run, and writes as many as fit, narrowest first.
SL_API size_t sl_available_backends(SlBackend* backends, size_t capacity) SL_NOEXCEPT;
SL_API SlBackend sl_active_backend(void) SL_NOEXCEPT;
SL_API SlStatus sl_set_backend(SlBackend backend) SL_NOEXCEPT;
SL_API const char* sl_backend_to_string(SlBackend backend) SL_NOEXCEPT;
SL_API bool sl_float_mode_is_default(void) SL_NOEXCEPT;

// tasks.hpp

typedef void (*SlTask)(void* data, uint32_t index);

/// `run` calls `task(data, i)` once for each `i < task_count`, on any threads, and returns when all are done.
/// A null `run` keeps everything on the calling thread.
typedef struct SlExecutor {
    void (*run)(void* context, uint32_t task_count, SlTask task, void* data);
    void* context;
    uint32_t thread_count;
} SlExecutor;

/// `task(data, index)`, for a language that cannot call a function pointer without allocating.
SL_API void sl_task_run(SlTask task, void* data, uint32_t index) SL_NOEXCEPT;

typedef struct SlRange {
    size_t first;
    size_t count;
} SlRange;

typedef SlStatus (*SlJob)(void* data, SlRange range);

SL_API SlRange sl_split(size_t count, size_t parts, size_t i) SL_NOEXCEPT;

/// Runs `job` over disjoint ranges that cover `count` elements, and returns the status of the lowest range
/// that failed. The other ranges still run. That range's failure becomes the calling thread's last, and an
/// index into the range becomes one into the whole arrays.
SL_API SlStatus sl_for_each_range(SlExecutor executor, size_t count, SlJob job, void* data) SL_NOEXCEPT;

// allocator.hpp

/// Give both functions, or neither for the default.
typedef struct SlAllocator {
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*deallocate)(void* context, void* block, size_t size, size_t alignment);
    void* context;
} SlAllocator;

#endif
