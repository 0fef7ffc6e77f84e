// A C++ object behind an opaque pointer, in memory from the object's own allocator.
#pragma once

#include "src/c_api/convert.hpp"
#include "src/core/memory.hpp"

#include <new>

namespace sightlane::c_api {

template <class Object>
struct Handle {
    Allocator allocator;
    Object object{allocator};
};

template <class C>
SlStatus create(const SlAllocator* c_allocator, C** handle) noexcept {
    const Allocator allocator = c_allocator != nullptr ? to_cpp(*c_allocator) : Allocator{};
    if (handle == nullptr || !is_valid(allocator))
        return refused;
    void* const block = allocate(allocator, sizeof(C));
    if (block == nullptr)
        return SL_STATUS_OUT_OF_MEMORY;
    *handle = new (block) C{{allocator}};
    return SL_STATUS_OK;
}

template <class C>
void destroy(C* handle) noexcept {
    if (handle == nullptr)
        return;
    const Allocator allocator = handle->allocator;
    handle->~C();
    deallocate(allocator, handle, sizeof(C));
}

} // namespace sightlane::c_api
