#include "counting_allocator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace support {
namespace {

constexpr std::align_val_t base_alignment{128};

} // namespace

CountingAllocator::~CountingAllocator() { EXPECT_TRUE(blocks_.empty()) << live_bytes_ << " bytes leaked"; }

void* CountingAllocator::allocate(void* context, std::size_t size, std::size_t alignment) {
    auto& self = *static_cast<CountingAllocator*>(context);
    EXPECT_TRUE(std::has_single_bit(alignment) && alignment <= 64) << "alignment " << alignment;
    ++self.requests_;
    if (self.grants_left_ == 0) {
        ++self.refusals_;
        return nullptr;
    }
    if (self.grants_left_ != never)
        --self.grants_left_;
    std::byte* start = static_cast<std::byte*>(::operator new(size + alignment, base_alignment)) + alignment;
    std::memset(start, 0xa5, size);
    self.blocks_.push_back({start, size, alignment});
    self.live_bytes_ += size;
    self.peak_bytes_ = std::max(self.peak_bytes_, self.live_bytes_);
    return start;
}

void CountingAllocator::deallocate(void* context, void* start, std::size_t size, std::size_t alignment) {
    auto& self = *static_cast<CountingAllocator*>(context);
    const auto block = std::find_if(self.blocks_.begin(), self.blocks_.end(),
                                    [start](const Block& live) { return live.start == start; });
    ASSERT_TRUE(block != self.blocks_.end()) << "released a block that is not live";
    EXPECT_EQ(size, block->size);
    EXPECT_EQ(alignment, block->alignment);
    self.live_bytes_ -= block->size;
    ::operator delete(block->start - block->alignment, base_alignment);
    self.blocks_.erase(block);
}

} // namespace support
