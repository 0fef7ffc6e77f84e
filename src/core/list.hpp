// Storage that knows its size.
#pragma once

#include "kernels/isa/tables.hpp"
#include "src/core/memory.hpp"

#include <cassert>
#include <cstdint>
#include <span>

namespace sightlane {

/// Once sized, it has `kernels::max_lanes` spare elements past its end.
template <class T>
class List {
public:
    List(const Allocator& allocator) noexcept : storage_(allocator) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] bool has_room_for(std::size_t count) const noexcept {
        return count + kernels::max_lanes <= storage_.capacity();
    }
    [[nodiscard]] T* data() noexcept { return storage_.data(); }
    [[nodiscard]] T* begin() noexcept { return data(); }
    [[nodiscard]] T* end() noexcept { return data() + size_; }
    [[nodiscard]] T& operator[](std::size_t i) noexcept { return storage_[i]; }
    [[nodiscard]] const T* data() const noexcept { return storage_.data(); }
    [[nodiscard]] const T* begin() const noexcept { return data(); }
    [[nodiscard]] const T* end() const noexcept { return data() + size_; }
    [[nodiscard]] const T& operator[](std::size_t i) const noexcept { return storage_[i]; }
    [[nodiscard]] std::span<const T> view() const noexcept { return {data(), size_}; }

    /// Keeps the contents.
    [[nodiscard]] bool reserve(std::size_t count) noexcept {
        return storage_.reserve(count + kernels::max_lanes, size_);
    }

    /// The same for a count that does not waver.
    [[nodiscard]] bool reserve_exactly(std::size_t count) noexcept {
        return storage_.grow(count + kernels::max_lanes, size_);
    }

    /// Makes room to add to a list that grows a little at a time.
    [[nodiscard]] bool reserve_more(std::size_t more) noexcept {
        return has_room_for(size_ + more) || reserve(2 * size_ + more);
    }

    /// Loses the contents if it has to grow.
    [[nodiscard]] bool resize(std::size_t count) noexcept {
        size_ = 0;
        if (!reserve(count))
            return false;
        size_ = count;
        return true;
    }

    /// Empties the list, with room for a count of events, which swings far more than a count of pairs.
    /// Very many get little more than they need, since they come in a rare burst.
    [[nodiscard]] bool make_room(std::size_t count) noexcept {
        size_ = 0;
        return has_room_for(count) ||
               storage_.grow(count + (count < 4096 ? count : 4096) + count / 32 + kernels::max_lanes);
    }

    /// The same, with a size of `count`.
    [[nodiscard]] bool resize_roomily(std::size_t count) noexcept {
        if (!make_room(count))
            return false;
        size_ = count;
        return true;
    }

    [[nodiscard]] bool assign(std::span<const T> values) noexcept {
        if (!resize(values.size()))
            return false;
        refill(values);
        return true;
    }

    void swap(List& other) noexcept {
        storage_.swap(other.storage_);
        std::swap(size_, other.size_);
    }

    /// Empties the list, and gives its room back.
    void release() noexcept {
        storage_.release();
        size_ = 0;
    }

    /// These use room that is already there.
    void refill(std::span<const T> values) noexcept {
        set_size(values.size());
        if (size_ != 0)
            std::memcpy(data(), values.data(), values.size_bytes());
    }
    void set_size(std::size_t count) noexcept {
        assert(count == 0 || count <= storage_.capacity());
        size_ = count;
    }
    void push_back(const T& value) noexcept { storage_[size_++] = value; }
    /// With no branch: the value is written either way.
    void push_back_if(bool wanted, const T& value) noexcept {
        storage_[size_] = value;
        size_ += wanted ? 1 : 0;
    }

private:
    Storage<T> storage_;
    std::size_t size_ = 0;
};

using Indices = List<std::uint32_t>;

/// Copies the members that are named. After a failure some of them are lost.
template <class Owner, class... Members>
[[nodiscard]] bool assign_lists(Owner& to, const Owner& from, Members... lists) noexcept {
    return ((to.*lists).assign((from.*lists).view()) && ...);
}

} // namespace sightlane
