#pragma once

#include <sightlane/allocator.hpp>

#include <new>

namespace bench {

/// An allocator that keeps in `held` the bytes it has given out and not had back.
inline sightlane::Allocator counting_into(std::size_t& held) {
    const auto allocate = [](void* count, std::size_t size, std::size_t alignment) {
        *static_cast<std::size_t*>(count) += size;
        return ::operator new (size, std::align_val_t{alignment}, std::nothrow);
    };
    const auto deallocate = [](void* count, void* block, std::size_t size, std::size_t alignment) {
        *static_cast<std::size_t*>(count) -= size;
        ::operator delete (block, std::align_val_t{alignment});
    };
    return {allocate, deallocate, &held};
}

} // namespace bench
