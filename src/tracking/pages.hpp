// An array that grows a page at a time, so that growing never copies it.
#pragma once

#include "src/tracking/queue.hpp"

#include <algorithm>

namespace sightlane::tracking {

template <class T>
class Pages {
public:
    explicit Pages(const Allocator& allocator) noexcept : allocator_(allocator), pages_(allocator) {}
    Pages(const Pages&) = delete;
    Pages& operator=(const Pages&) = delete;
    ~Pages() {
        for (T* page : pages_)
            deallocate(allocator_, page, page_size * sizeof(T));
    }

    [[nodiscard]] T& operator[](std::size_t i) const noexcept {
        assert(i / page_size < pages_.size());
        return pages_[i / page_size][i % page_size];
    }

    [[nodiscard]] bool reserve(std::size_t count) noexcept {
        while (pages_.size() * page_size < count) {
            void* const page =
                reserve_more(pages_, 1) ? allocate(allocator_, page_size * sizeof(T)) : nullptr;
            if (page == nullptr)
                return false;
            pages_.push_back(static_cast<T*>(page));
        }
        return true;
    }

    /// Both have room for `count`.
    void copy(const Pages& other, std::size_t count) noexcept {
        for (std::size_t i = 0; i < count; i += page_size)
            std::memcpy(&(*this)[i], &other[i], std::min(page_size, count - i) * sizeof(T));
    }

private:
    static constexpr std::size_t page_size = 512;

    Allocator allocator_;
    List<T*> pages_;
};

} // namespace sightlane::tracking
