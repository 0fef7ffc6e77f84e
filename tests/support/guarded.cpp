#include "guarded.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace support {
namespace {

#ifdef _WIN32
std::size_t page_bytes() {
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwPageSize;
}
void* reserve(std::size_t size) { return VirtualAlloc(nullptr, size, MEM_RESERVE, PAGE_NOACCESS); }
bool make_writable(void* start, std::size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}
void release(void* start, std::size_t) { VirtualFree(start, 0, MEM_RELEASE); }
#elif defined(__wasm__)
// WebAssembly cannot protect a page, so these guard nothing.
std::size_t page_bytes() { return 4096; }
void* reserve(std::size_t size) { return std::aligned_alloc(page_bytes(), size); }
bool make_writable(void* start, std::size_t size) { return std::memset(start, 0, size) != nullptr; }
void release(void* start, std::size_t) { std::free(start); }
#else
std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
void* reserve(std::size_t size) {
    void* start = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? nullptr : start;
}
bool make_writable(void* start, std::size_t size) {
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}
void release(void* start, std::size_t size) { munmap(start, size); }
#endif

} // namespace

GuardedPages::GuardedPages(std::size_t least_bytes) {
    const std::size_t page = page_bytes();
    const std::size_t size = (least_bytes / page + 1) * page;
    auto* start = static_cast<std::byte*>(reserve(size + 2 * page));
    if (start == nullptr || !make_writable(start + page, size)) {
        std::fprintf(stderr, "Cannot map %llu guarded bytes\n", static_cast<unsigned long long>(size));
        std::abort();
    }
    bytes_ = {start + page, size};
}

GuardedPages::~GuardedPages() { release(bytes_.data() - page_bytes(), bytes_.size() + 2 * page_bytes()); }

} // namespace support
