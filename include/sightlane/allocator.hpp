// The engine's memory.
#pragma once

#include <cstddef>

namespace sightlane {

/// Give both functions, or neither for the default: aligned `operator new`, without exceptions. They are
/// called only on the thread that called the library, never from a task.
struct Allocator {
    /// `alignment` is a power of two, at most 64. Null makes the call return `out_of_memory`.
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
    /// Gets the size and alignment that the block was allocated with.
    void (*deallocate)(void* context, void* block, std::size_t size, std::size_t alignment) = nullptr;
    void* context = nullptr;
};

} // namespace sightlane
