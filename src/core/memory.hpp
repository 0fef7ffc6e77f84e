// Arrays from the engine's allocator, which may fail.
#pragma once

#include "kernels/isa/compiler.hpp"

#include <sightlane/allocator.hpp>

#include <cassert>
#include <cstring>
#include <type_traits>
#include <utility>

namespace sightlane {

/// Both functions or neither.
inline bool is_valid(const Allocator& allocator) noexcept {
    return (allocator.allocate == nullptr) == (allocator.deallocate == nullptr);
}

/// 64-byte aligned; null on failure.
void* allocate(const Allocator& allocator, std::size_t size) noexcept;
void deallocate(const Allocator& allocator, void* block, std::size_t size) noexcept;

/// Uninitialised storage that only grows. It keeps no size: its owner knows how much is in use.
template <class T>
class Storage {
    static_assert(std::is_trivially_copyable_v<T>);
    static constexpr std::size_t element_size =
        sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer

public:
    explicit Storage(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    ~Storage() { release(); }

    [[nodiscard]] T* data() const noexcept { return data_; }
    [[nodiscard]] std::size_t capacity() const noexcept { return capacity_; }
    [[nodiscard]] T& operator[](std::size_t i) const noexcept {
        assert(i < capacity_);
        return data_[i];
    }

    void swap(Storage& other) noexcept {
        std::swap(allocator_, other.allocator_);
        std::swap(data_, other.data_);
        std::swap(capacity_, other.capacity_);
    }

    void release() noexcept {
        deallocate(allocator_, std::exchange(data_, nullptr), std::exchange(capacity_, 0) * element_size);
    }

    /// Makes room for `count` elements and keeps the first `kept`; on failure nothing changes. It takes an
    /// eighth more, so that a count that wavers from frame to frame settles at once.
    [[nodiscard]] bool reserve(std::size_t count, std::size_t kept = 0) noexcept {
        return count <= capacity_ || grow(count + count / 8, kept);
    }

    /// `reserve` with no slack of its own.
    [[nodiscard]] bool grow(std::size_t capacity, std::size_t kept = 0) noexcept {
        return capacity <= capacity_ || reallocate(capacity, kept);
    }

private:
    /// Out of line, so that a call that has its room already is a comparison.
    SIGHTLANE_NOINLINE bool reallocate(std::size_t capacity, std::size_t kept) noexcept {
        if (capacity > ~std::size_t{0} / 2 / element_size)
            return false;
        auto* const block = static_cast<T*>(allocate(allocator_, capacity * element_size));
        if (block == nullptr)
            return false;
        assert(kept <= capacity_);
        if (kept != 0)
            std::memcpy(block, data_, kept * element_size);
        deallocate(allocator_, data_, capacity_ * element_size);
        data_ = block;
        capacity_ = capacity;
        return true;
    }

    Allocator allocator_;
    T* data_ = nullptr;
    std::size_t capacity_ = 0;
};

} // namespace sightlane
