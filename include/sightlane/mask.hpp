// Views of one bit per element: element i is bit i % 64 of word i / 64.
#pragma once

#include <sightlane/requirements.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace sightlane {

/// How many words a mask of `size` elements takes.
[[nodiscard]] constexpr std::size_t mask_words(std::size_t size) noexcept {
    return size / 64 + (size % 64 != 0 ? 1 : 0);
}

/// Walks the indices of a mask's set bits, in rising order.
class MaskIterator {
public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = std::size_t;

    MaskIterator() = default;
    explicit MaskIterator(const std::uint64_t* words, std::size_t size) noexcept
        : words_(words), size_(words != nullptr ? size : 0), bits_(size_ != 0 ? words[0] : 0) {
        settle();
    }

    std::size_t operator*() const noexcept { return index_; }
    bool operator==(const MaskIterator& other) const noexcept { return index_ == other.index_; }

    MaskIterator& operator++() noexcept {
        bits_ &= bits_ - 1;
        settle();
        return *this;
    }

    MaskIterator operator++(int) noexcept {
        const MaskIterator before = *this;
        ++*this;
        return before;
    }

private:
    static constexpr std::size_t past_the_end = ~std::size_t{0};

    void settle() noexcept {
        while (bits_ == 0 && (word_ + 1) * 64 < size_)
            bits_ = words_[++word_];
        index_ = word_ * 64 + static_cast<std::size_t>(std::countr_zero(bits_));
        if (index_ >= size_)
            index_ = past_the_end;
    }

    const std::uint64_t* words_ = nullptr;
    std::size_t size_ = 0;
    std::uint64_t bits_ = 0;
    std::size_t word_ = 0;
    std::size_t index_ = past_the_end;
};

/// Reads `mask_words(size)` words. The bits past the size are ignored.
class MaskView {
public:
    MaskView() = default;
    explicit MaskView(const std::uint64_t* words, std::size_t size) noexcept : words_(words), size_(size) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const std::uint64_t* words() const noexcept { return words_; }

    /// Bit `i < size()`.
    [[nodiscard]] bool operator[](std::size_t i) const noexcept {
        return (words_[i / 64] >> (i % 64) & 1) != 0;
    }

    /// How many bits are set. Null words count as clear.
    [[nodiscard]] std::size_t count() const noexcept;
    [[nodiscard]] bool any() const noexcept;
    [[nodiscard]] bool all() const noexcept; ///< True for an empty mask.

    /// `for (std::size_t i : mask)` visits the set indices.
    [[nodiscard]] MaskIterator begin() const noexcept { return MaskIterator(words_, size_); }
    [[nodiscard]] static MaskIterator end() noexcept { return {}; }

    /// `first` is a multiple of 64, as `split` gives. Any other, or a range that leaves the mask, gives null
    /// words, which every call refuses with `invalid_argument`.
    [[nodiscard]] MaskView subspan(std::size_t first, std::size_t count) const noexcept {
        const bool fits = words_ != nullptr && first % 64 == 0 && first <= size_ && count <= size_ - first;
        return MaskView(fits ? words_ + first / 64 : nullptr, count);
    }

private:
    const std::uint64_t* words_ = nullptr;
    std::size_t size_ = 0;
};

/// Writes `mask_words(size)` whole words: a kernel zeroes the bits past the size. So a subspan that is to
/// leave the rest of its mask alone also ends at a multiple of 64, or at the mask's end, as those from
/// `split` do.
class MaskSpan : public MaskView {
public:
    MaskSpan() = default;
    explicit MaskSpan(std::uint64_t* words, std::size_t size) noexcept : MaskView(words, size) {}

    [[nodiscard]] std::uint64_t* words() const noexcept {
        return const_cast<std::uint64_t*>(MaskView::words());
    }

    /// Writes bit `i < size()`.
    void set(std::size_t i, bool value) const noexcept {
        const std::uint64_t bit = std::uint64_t{1} << (i % 64);
        std::uint64_t& word = words()[i / 64];
        word = value ? word | bit : word & ~bit;
    }

    [[nodiscard]] MaskSpan subspan(std::size_t first, std::size_t count) const noexcept {
        return MaskSpan(const_cast<std::uint64_t*>(MaskView::subspan(first, count).words()), count);
    }
};

} // namespace sightlane
