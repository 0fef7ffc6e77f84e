#include <sightlane/mask.hpp>

namespace sightlane {

std::size_t MaskView::count() const noexcept {
    std::size_t total = 0;
    if (words_ == nullptr)
        return total;
    for (std::size_t word = 0; word < size_ / 64; ++word)
        total += static_cast<std::size_t>(std::popcount(words_[word]));
    if (size_ % 64 != 0)
        total += static_cast<std::size_t>(std::popcount(words_[size_ / 64] << (64 - size_ % 64)));
    return total;
}

bool MaskView::any() const noexcept { return begin() != end(); }
bool MaskView::all() const noexcept { return count() == size_; }

} // namespace sightlane
