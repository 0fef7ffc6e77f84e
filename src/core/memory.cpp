#include "src/core/memory.hpp"

#include <new>

namespace sightlane {
namespace {

constexpr std::size_t alignment = 64;

} // namespace

void* allocate(const Allocator& allocator, std::size_t size) noexcept {
    if (allocator.allocate != nullptr)
        return allocator.allocate(allocator.context, size, alignment);
    return ::operator new (size, std::align_val_t{alignment}, std::nothrow);
}

void deallocate(const Allocator& allocator, void* block, std::size_t size) noexcept {
    if (block == nullptr)
        return;
    if (allocator.deallocate != nullptr)
        allocator.deallocate(allocator.context, block, size, alignment);
    else
        ::operator delete (block, std::align_val_t{alignment});
}

} // namespace sightlane
