// A queue whose elements keep their numbers, which count up for ever.
#pragma once

#include "src/core/memory.hpp"

#include <bit>
#include <cstdint>

namespace sightlane::tracking {

template <class T>
class Ring {
public:
    explicit Ring(const Allocator& allocator) noexcept : allocator_(allocator), storage_(allocator) {}

    [[nodiscard]] std::uint32_t first() const noexcept { return first_; }
    [[nodiscard]] std::uint32_t end() const noexcept { return end_; }
    [[nodiscard]] std::uint32_t size() const noexcept { return end_ - first_; }
    [[nodiscard]] T& operator[](std::uint32_t number) noexcept { return storage_[place_of(number)]; }
    [[nodiscard]] const T& operator[](std::uint32_t number) const noexcept {
        return storage_[place_of(number)];
    }

    /// Keeps the contents.
    [[nodiscard]] bool reserve(std::size_t count) noexcept {
        if (count <= storage_.capacity())
            return true;
        Storage<T> larger(allocator_);
        if (!larger.grow(std::bit_ceil(count + count / 4 + 8)))
            return false;
        for (std::uint32_t number = first_; number != end_; ++number)
            larger[number & (larger.capacity() - 1)] = (*this)[number];
        storage_.swap(larger);
        return true;
    }

    /// There is room.
    void push_back(const T& value) noexcept {
        assert(size() < storage_.capacity());
        (*this)[end_++] = value;
    }
    void drop_until(std::uint32_t number) noexcept { first_ = number; }
    void restart_at(std::uint32_t number) noexcept { first_ = end_ = number; }

private:
    [[nodiscard]] std::size_t place_of(std::uint32_t number) const noexcept {
        assert(number - first_ < size());
        return number & (storage_.capacity() - 1);
    }

    Allocator allocator_;
    Storage<T> storage_;
    std::uint32_t first_ = 0, end_ = 0;
};

} // namespace sightlane::tracking
