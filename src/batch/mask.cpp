#include "kernels/selection/selection_table.hpp"
#include "src/core/backend.hpp"

#include <sightlane/mask.hpp>

namespace sightlane {

std::size_t MaskView::count() const noexcept {
    return words_ != nullptr && size_ != 0 ? active(kernels::selection_tables).count(words_, size_) : 0;
}

bool MaskView::any() const noexcept {
    return words_ != nullptr && size_ != 0 && active(kernels::selection_tables).holds(words_, size_, true);
}

bool MaskView::all() const noexcept {
    return size_ == 0 ||
           (words_ != nullptr && !active(kernels::selection_tables).holds(words_, size_, false));
}

} // namespace sightlane
