// A C++ object behind an opaque pointer, in memory from the object's own allocator.
#pragma once

#include "src/c_api/convert.hpp"
#include "src/core/memory.hpp"

#include <new>

namespace sightlane::c_api {

/// The object comes first, so that a record's pointer to a handle is also its C++ twin's pointer to the
/// object.
template <class Object>
struct Handle {
    Object object;
    Allocator allocator;
};

/// `handle` is not null.
template <class C>
SlStatus create(const SlAllocator* c_allocator, C** handle) noexcept {
    static_assert(std::is_standard_layout_v<C> && offsetof(C, object) == 0);
    const Allocator allocator = c_allocator != nullptr ? to_cpp(*c_allocator) : Allocator{};
    if (!is_valid(allocator))
        return refuse_argument(
            "a create function's allocator has only one of allocate and deallocate; give both, or neither");
    void* const block = allocate(allocator, sizeof(C));
    if (block == nullptr)
        return to_c(refuse(Status::out_of_memory,
                           "the allocator gave no memory for the object itself; give it more"));
    *handle = new (block) C{{decltype(C::object)(allocator), allocator}};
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
