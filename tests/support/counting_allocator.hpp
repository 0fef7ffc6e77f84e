// An `Allocator` that counts, fails on request, and fails the test on a leak or a mismatched release.
#pragma once

#include <sightlane/allocator.hpp>

#include <cstddef>
#include <vector>

namespace support {

/// Must outlive whatever it is given to. Blocks are filled with junk, and aligned no better than was asked.
class CountingAllocator {
public:
    static constexpr std::size_t never = ~std::size_t{0};

    CountingAllocator() = default;
    CountingAllocator(const CountingAllocator&) = delete;
    CountingAllocator& operator=(const CountingAllocator&) = delete;
    ~CountingAllocator();

    [[nodiscard]] sightlane::Allocator allocator() { return {allocate, deallocate, this}; }

    /// Grants `grants` more requests, then refuses all until this is called again.
    void fail_after(std::size_t grants) { grants_left_ = grants; }

    [[nodiscard]] std::size_t requests() const { return requests_; } ///< Granted or not.
    [[nodiscard]] std::size_t refusals() const { return refusals_; }
    [[nodiscard]] std::size_t live_bytes() const { return live_bytes_; }
    [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

private:
    struct Block {
        std::byte* start;
        std::size_t size;
        std::size_t alignment;
    };

    static void* allocate(void* context, std::size_t size, std::size_t alignment);
    static void deallocate(void* context, void* start, std::size_t size, std::size_t alignment);

    std::vector<Block> blocks_;
    std::size_t grants_left_ = never;
    std::size_t requests_ = 0;
    std::size_t refusals_ = 0;
    std::size_t live_bytes_ = 0;
    std::size_t peak_bytes_ = 0;
};

} // namespace support
