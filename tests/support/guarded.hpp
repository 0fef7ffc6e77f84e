// Arrays against a page that faults when touched, so that one byte read or written too far ends the test.
#pragma once

#include <cstddef>
#include <span>

namespace support {

enum class Edge { front, back };

/// Zeroed, writable pages between two inaccessible ones. Mapping is slow under an emulator: keep one and
/// place many arrays in it, one at a time.
class GuardedPages {
public:
    explicit GuardedPages(std::size_t least_bytes = 1);
    GuardedPages(const GuardedPages&) = delete;
    GuardedPages& operator=(const GuardedPages&) = delete;
    ~GuardedPages();

    [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

    /// `count` elements that lie `gap` elements from the guard at `edge`.
    template <class T>
    [[nodiscard]] std::span<T> place(std::size_t count, Edge edge, std::size_t gap = 0) const {
        const std::size_t first = edge == Edge::front ? gap : bytes_.size() / sizeof(T) - gap - count;
        return {reinterpret_cast<T*>(bytes_.data()) + first, count};
    }

private:
    std::span<std::byte> bytes_;
};

} // namespace support
