#include "src/perception/nearest.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::perception {
namespace {

constexpr auto nearer = [](const Nearest::Candidate& a, const Nearest::Candidate& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.target < b.target;
};

} // namespace

std::size_t Nearest::offer(std::uint32_t observer, const std::uint32_t* slots, const std::uint16_t* seen,
                           std::uint32_t hits) noexcept {
    double eye[3] = {};
    for (int c = 0; c < world_.dimension; ++c)
        eye[c] = world_.eye.at(c, observer);
    std::size_t probe = 0;
    for (; hits != 0; ++probe)
        for (std::uint32_t bits = seen[probe]; bits != 0; bits &= bits - 1, --hits) {
            const std::uint32_t slot = slots[probe] + static_cast<std::uint32_t>(std::countr_zero(bits));
            double squared = 0;
            for (int c = 0; c < world_.dimension; ++c) {
                const double d = targets_.position[c][slot] - eye[c];
                squared += d * d;
            }
            candidates_[count_] = {squared, targets_.index[slot], slot};
            count_ += squared <= cutoff_ ? 1 : 0;
            if (count_ == capacity(k_)) {
                std::nth_element(candidates_, candidates_ + k_ - 1, candidates_ + count_, nearer);
                count_ = k_;
                cutoff_ = candidates_[k_ - 1].squared_distance;
            }
        }
    return probe;
}

void Nearest::take(std::uint32_t* slots) noexcept {
    std::sort(candidates_, candidates_ + count_, nearer);
    for (std::uint32_t i = 0; i < size(); ++i)
        slots[i] = candidates_[i].slot;
    clear();
}

void Nearest::clear() noexcept {
    count_ = 0;
    cutoff_ = std::numeric_limits<double>::infinity();
}

} // namespace sightlane::perception
