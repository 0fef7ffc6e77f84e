// The storage under the float buffers. Not part of the API: use buffers.hpp.
#pragma once

#include <cstddef>
#include <vector>

namespace sightlane::detail {

/// Up to four float arrays of one length, each 64-byte aligned, in one allocation.
class Columns {
public:
    explicit Columns(int count) noexcept : count_(count) {}
    Columns(const Columns& other);
    Columns(Columns&& other) noexcept;
    Columns& operator=(const Columns& other);
    Columns& operator=(Columns&& other) noexcept;
    ~Columns();

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] float* const* arrays() const noexcept { return arrays_; }

    void reserve(std::size_t capacity);
    void resize(std::size_t size);
    void swap_remove(std::size_t i) noexcept;

private:
    std::vector<float> storage_;
    float* arrays_[4] = {};
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    int count_;
};

} // namespace sightlane::detail
