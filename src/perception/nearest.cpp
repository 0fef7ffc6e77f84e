#include "src/perception/nearest.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sightlane::perception {
namespace {

constexpr auto nearer = [](const Nearest::Candidate& a, const Nearest::Candidate& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.target < b.target;
};

/// A sort of a dozen spends its time on mispredicted branches. This one has none: each distance passes
/// through a chain of minimums and maximums, with its place in its lowest bits. It declines where those bits
/// could decide.
template <std::uint32_t most>
bool take_few(std::span<const Nearest::Candidate> candidates, std::span<std::uint32_t> slots) {
    constexpr std::uint64_t place_bits = 0x3f;
    static_assert(Nearest::capacity(most) <= place_bits);
    double best[most + 1];
    for (double& key : best)
        key = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        // Far below the square of any float, and keeps a zero distance's key from being subnormal.
        const double squared = candidates[i].squared_distance + 0x1p-900;
        auto key = std::bit_cast<double>((std::bit_cast<std::uint64_t>(squared) & ~place_bits) | i);
        SIGHTLANE_UNROLL(9)
        for (double& held : best) {
            const double further = key > held ? key : held;
            held = key < held ? key : held;
            key = further;
        }
    }
    std::uint64_t keys[most + 1];
    std::memcpy(keys, best, sizeof keys);
    bool distinct = true;
    for (std::size_t rank = 0; rank < slots.size(); ++rank) {
        slots[rank] = candidates[keys[rank] & place_bits].slot;
        distinct &= (keys[rank] ^ keys[rank + 1]) > place_bits;
    }
    return distinct;
}

} // namespace

std::size_t Nearest::offer(std::uint32_t observer, const std::uint32_t* slots, const std::uint16_t* seen,
                           std::uint32_t hits) noexcept {
    const bool has_z = request_.dimension == 3;
    const double eye[3] = {request_.eye.at(0, observer), request_.eye.at(1, observer),
                           has_z ? request_.eye.at(2, observer) : 0};
    const kernels::SortedTargets targets = targets_;
    const std::size_t full = room_;
    std::size_t count = count_;
    std::size_t probe = 0;
    // One flat loop, since no predictor can learn how many hits a probe has.
    for (std::uint32_t taken = 0; hits != 0; --hits) {
        const std::uint32_t bits = seen[probe] & ~taken;
        const std::uint32_t slot =
            slots[probe] + static_cast<std::uint32_t>(std::countr_zero(bits | 0x10000U));
        const std::uint32_t last = (bits & (bits - 1)) == 0 ? 1 : 0;
        taken = (bits ^ (bits - 1)) & (last - 1);
        probe += last;

        const auto square = [&](int c) {
            return (targets.position[c][slot] - eye[c]) * (targets.position[c][slot] - eye[c]);
        };
        const double squared = square(0) + square(1) + (has_z ? square(2) : 0);
        candidates_[count] = {squared, targets.index[slot], slot};
        count += squared <= cutoff_ ? 1 : 0;
        if (count == full && full < capacity(k_)) [[unlikely]] {
            outgrown_ = true;
            count = 0;
        } else if (count == full) [[unlikely]] {
            std::nth_element(candidates_, candidates_ + k_ - 1, candidates_ + count, nearer);
            count = k_;
            cutoff_ = candidates_[k_ - 1].squared_distance;
        }
    }
    count_ = count;
    return probe;
}

void Nearest::take(std::uint32_t* slots) noexcept {
    const std::span<const Candidate> all(candidates_, count_);
    const std::span<std::uint32_t> out(slots, size());
    const bool done = k_ == 1   ? take_few<1>(all, out)
                      : k_ <= 4 ? take_few<4>(all, out)
                                : k_ <= 8 && take_few<8>(all, out);
    if (!done) {
        std::sort(candidates_, candidates_ + count_, nearer);
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = candidates_[i].slot;
    }
    clear();
}

void Nearest::clear() noexcept {
    count_ = 0;
    cutoff_ = std::numeric_limits<double>::infinity();
}

} // namespace sightlane::perception
