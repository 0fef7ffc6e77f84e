#include "heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZER_OWNS_HEAP
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define SANITIZER_OWNS_HEAP
#endif
#endif

namespace {

std::atomic<std::size_t> allocations{0};

} // namespace

#ifdef SANITIZER_OWNS_HEAP

extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                                         void (*)(const volatile void*));

std::size_t support::heap_allocations() {
    [[maybe_unused]] static const int installed = __sanitizer_install_malloc_and_free_hooks(
        [](const volatile void*, std::size_t) { allocations.fetch_add(1, std::memory_order_relaxed); },
        [](const volatile void*) {});
    return allocations;
}

#else

std::size_t support::heap_allocations() { return allocations; }

namespace {

// Windows has no aligned_alloc, so each block is aligned by hand and keeps malloc's pointer just before it.
void* allocate(std::size_t size, std::align_val_t wanted) noexcept {
    allocations.fetch_add(1, std::memory_order_relaxed);
    const std::size_t alignment = static_cast<std::size_t>(wanted);
    const std::size_t total = size + alignment + sizeof(void*);
    void* base = total > size ? std::malloc(total) : nullptr;
    if (base == nullptr)
        return nullptr;
    char* block = static_cast<char*>(base) + sizeof base;
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    std::memcpy(block - sizeof base, &base, sizeof base);
    return block;
}

void release(void* block) noexcept {
    void* base = nullptr;
    if (block != nullptr)
        std::memcpy(&base, static_cast<char*>(block) - sizeof base, sizeof base);
    std::free(base);
}

void* or_throw(void* block) { return block != nullptr ? block : throw std::bad_alloc(); }

} // namespace

void* operator new(std::size_t size) {
    allocations.fetch_add(1, std::memory_order_relaxed);
    return or_throw(std::malloc(std::max<std::size_t>(size, 1)));
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

void* operator new(std::size_t size, std::align_val_t alignment) {
    return or_throw(allocate(size, alignment));
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return allocate(size, alignment);
}
void operator delete(void* block, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { release(block); }
void operator delete(void* block, std::align_val_t, const std::nothrow_t&) noexcept { release(block); }

#endif
