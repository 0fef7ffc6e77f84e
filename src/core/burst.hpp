// Tells when an object holds much more memory than it has needed for a long time.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sightlane {

/// Follows a load, such as a count of pairs, that the object's memory grows with.
class Burst {
public:
    /// For a call that ran out of memory, and may have taken any amount first.
    static constexpr std::size_t unknown_load = ~std::size_t{0};

    void note(std::size_t load) noexcept {
        peak_ = load > peak_ ? load : peak_;
        quiet_calls_ = peak_ > least_peak && load < peak_ / 4 ? quiet_calls_ + 1 : 0;
    }

    /// True in every 256th call in a row whose load was under a quarter of the peak. So if the memory cannot
    /// be given back, there is another try later.
    [[nodiscard]] bool is_over() const noexcept { return quiet_calls_ != 0 && quiet_calls_ % 256 == 0; }

private:
    /// Less is not worth an allocation.
    static constexpr std::size_t least_peak = 16'384;

    std::size_t peak_ = 0;
    std::uint32_t quiet_calls_ = 0;
};

} // namespace sightlane
