#include "src/core/causes.hpp"
#include "src/core/refuse.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>
#include <utility>

namespace sightlane {
namespace detail {
namespace {

constexpr std::size_t line_floats = 64 / sizeof(float);

/// Whole cache lines, and an odd number of them: arrays a multiple of 4 KB apart would share cache sets.
std::size_t pitch_for(std::size_t capacity) {
    return ((capacity + line_floats - 1) / line_floats | 1) * line_floats;
}

} // namespace

Columns::Columns(const Columns& other) : count_(other.count_) { *this = other; }
Columns::Columns(Columns&& other) noexcept : count_(other.count_) { *this = std::move(other); }
Columns::~Columns() = default;

Columns& Columns::operator=(const Columns& other) {
    if (this != &other) {
        reserve(other.size_);
        size_ = other.size_;
        for (int c = 0; c < count_; ++c)
            std::copy_n(other.arrays_[c], size_, arrays_[c]);
    }
    return *this;
}

Columns& Columns::operator=(Columns&& other) noexcept {
    storage_ = std::exchange(other.storage_, {});
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    for (int c = 0; c < count_; ++c)
        arrays_[c] = std::exchange(other.arrays_[c], nullptr);
    return *this;
}

void Columns::reserve(std::size_t capacity) {
    if (capacity <= capacity_)
        return;
    const auto columns = static_cast<std::size_t>(count_);
    const std::size_t pitch = pitch_for(capacity);
    // A size that would wrap becomes one that the vector refuses.
    const bool fits = capacity <= storage_.max_size() / columns;
    std::vector<float> storage(fits ? pitch * columns + line_floats - 1 : ~std::size_t{0});
    const std::size_t past_line =
        reinterpret_cast<std::uintptr_t>(storage.data()) / sizeof(float) % line_floats;
    float* const first = storage.data() + (line_floats - past_line) % line_floats;
    for (std::size_t c = 0; c < columns; ++c) {
        std::copy_n(arrays_[c], size_, first + c * pitch);
        arrays_[c] = first + c * pitch;
    }
    storage_ = std::move(storage);
    capacity_ = pitch;
}

void Columns::resize(std::size_t size) {
    if (size > capacity_)
        reserve(std::max(size, 2 * size_));
    if (size > size_)
        for (int c = 0; c < count_; ++c)
            std::fill(arrays_[c] + size_, arrays_[c] + size, 0.0F);
    size_ = size;
}

void Columns::swap_remove(std::size_t i) noexcept {
    --size_;
    for (int c = 0; c < count_; ++c)
        arrays_[c][i] = arrays_[c][size_];
}

} // namespace detail

void ConeBuffer::resize(std::size_t size) {
    const std::size_t old_size = storage_.size();
    storage_.resize(size);
    for (std::size_t i = old_size; i < size; ++i)
        static_cast<void>(set(i, Cone()));
}

Status ConeBuffer::push_back(Cone cone) {
    if (!cone.valid())
        return refuse(Status::invalid_argument, cause::invalid_cone<"the cone for push_back">.text);
    storage_.resize(size() + 1);
    return set(size() - 1, cone);
}

MaskBuffer::MaskBuffer(MaskBuffer&& other) noexcept { *this = std::move(other); }

MaskBuffer& MaskBuffer::operator=(MaskBuffer&& other) noexcept {
    words_ = std::exchange(other.words_, {});
    size_ = std::exchange(other.size_, 0);
    return *this;
}

void MaskBuffer::resize(std::size_t size) {
    const std::size_t kept = std::min(size, size_);
    words_.resize(mask_words(size));
    if (kept % 64 != 0)
        words_[kept / 64] &= (std::uint64_t{1} << kept % 64) - 1;
    size_ = size;
}

void MaskBuffer::push_back(bool value) {
    resize(size_ + 1);
    set(size_ - 1, value);
}

void MaskBuffer::swap_remove(std::size_t i) noexcept {
    set(i, (*this)[size_ - 1]);
    resize(size_ - 1);
}

} // namespace sightlane
