// A uniform grid, built anew in each frame: the targets are counting-sorted by the key of their cell, and
// their columns copied in that order. A target's position in the copy is its slot.
//
// The observers get an order too, in which one after another reads the same slots. An observer's position in
// that order is its place.
#pragma once

#include "src/core/memory.hpp"
#include "src/search/plan.hpp"

namespace sightlane::search {

/// For arrays of this many 32-bit values side by side, with padding. An odd number of cache lines keeps them
/// in different cache sets.
inline std::size_t column_pitch_bytes(std::size_t count) noexcept {
    return ((count + 2 * kernels::max_lanes) / 16 | 1) * 64;
}

class Index {
public:
    explicit Index(const Allocator& allocator) noexcept
        : columns_(allocator), records_(allocator), starts_(allocator), observer_order_(allocator) {}

    /// False if memory ran out. What it allocates follows the counts alone, not where the agents are.
    [[nodiscard]] bool build(const Request& request) noexcept;

    [[nodiscard]] const kernels::Grids& grids() const noexcept { return grids_; }
    [[nodiscard]] const kernels::SortedTargets& targets() const noexcept { return targets_; }

    /// By key: its first sorted target.
    [[nodiscard]] const std::uint32_t* starts() const noexcept { return starts_.data(); }

    /// The sorted targets from here on are those that nobody could see.
    [[nodiscard]] std::uint32_t seeable_count() const noexcept { return starts_[grids_.unseeable_key]; }

    /// Null to take them as they come. If it is `targets().index`, the sorted positions are the eyes.
    [[nodiscard]] const std::uint32_t* observer_order() const noexcept { return order_; }

    /// With an order, the observers' forwards as `interleave` leaves them, unless all have the same. Else
    /// null.
    [[nodiscard]] const float* forward_records() const noexcept {
        return has_forwards_ ? records_.data() : nullptr;
    }

private:
    template <class T>
    [[nodiscard]] T* column(std::size_t i) const noexcept {
        return reinterpret_cast<T*>(columns_.data() + i * pitch_bytes_);
    }

    void find_keys(const Request& request, const Input<float>& position, const Input<float>& radius,
                   Range range) noexcept;
    /// Calls `sorted_strip(range)` on the task that has sorted that stretch.
    template <class Then>
    void sort(const Request& request, std::uint32_t count, std::uint32_t* sorted, Then sorted_strip) noexcept;
    void sort_observers(const Request& request) noexcept;
    void sort_targets(const Request& request) noexcept;
    void lay_out_targets(const Request& request) noexcept;
    void copy_targets(const Request& request, const std::uint32_t* order, Range slots) const noexcept;

    kernels::Grids grids_{};
    kernels::SortedTargets targets_{};
    const std::uint32_t* order_ = nullptr;
    bool has_forwards_ = false;
    std::size_t pitch_bytes_ = 0;
    Storage<std::byte> columns_;
    Storage<float> records_; ///< The positions on their way to the columns, and then the forwards.
    Storage<std::uint32_t> starts_, observer_order_;
};

/// `to[i] = from[order[first + i]]` for one component; a null order is 0, 1, 2 and so on.
template <class T>
void gather(const Input<T>& input, int component, const std::uint32_t* order, std::size_t first,
            std::size_t count, T* to) noexcept {
    const T* const from = input.arrays[component];
    if (input.single) {
        const T value = *from;
        for (std::size_t i = 0; i < count; ++i)
            to[i] = value;
    } else if (order == nullptr) {
        std::memcpy(to, from + first, count * sizeof(T));
    } else {
        SIGHTLANE_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i)
            to[i] = from[order[first + i]];
    }
}

} // namespace sightlane::search
