#include "src/perception/nearest.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

constexpr auto nearer = [](const Nearest::Candidate& a, const Nearest::Candidate& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.target < b.target;
};

} // namespace

void Nearest::offer(std::uint32_t observer, const std::uint32_t* slots, std::size_t count) noexcept {
    double eye[3] = {};
    for (int c = 0; c < world_.dimension; ++c)
        eye[c] = world_.eye.at(c, observer);
    for (std::size_t i = 0; i < count; ++i) {
        double squared = 0;
        for (int c = 0; c < world_.dimension; ++c) {
            const double d = targets_.position[c][slots[i]] - eye[c];
            squared += d * d;
        }
        candidates_[count_] = {squared, targets_.index[slots[i]]};
        count_ += squared <= cutoff_ ? 1 : 0;
        if (count_ == capacity(k_)) {
            std::nth_element(candidates_, candidates_ + k_ - 1, candidates_ + count_, nearer);
            count_ = k_;
            cutoff_ = candidates_[k_ - 1].squared_distance;
        }
    }
}

void Nearest::take(std::uint32_t* out) noexcept {
    if (out != nullptr) {
        std::sort(candidates_, candidates_ + count_, nearer);
        for (std::uint32_t i = 0; i < size(); ++i)
            out[i] = candidates_[i].target;
    }
    count_ = 0;
    cutoff_ = std::numeric_limits<double>::infinity();
}

} // namespace sightlane::perception
