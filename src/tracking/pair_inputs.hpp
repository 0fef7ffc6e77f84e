// Fills a block's columns from the user's arrays.
#pragma once

#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

/// As the `step` kernel asks.
inline void clear_past_count(kernels::PairBlock& block) noexcept {
    const std::uint32_t count = block.count;
    std::fill_n(block.state + count, kernels::max_lanes, 0U);
    std::fill_n(block.gainable + count, kernels::max_lanes, 0U);
    std::fill_n(block.distance_squared + count, kernels::max_lanes, 0.0F);
}

class PairInputs {
public:
    /// For a frame's pairs. Writes the inputs that are one value, which then serve every block.
    PairInputs(const Draft& draft, const Frame& frame, kernels::PairBlock& block) noexcept;

    /// Writes the others, from this pair on. The block has their targets, and their cones
    /// if the frame keeps any.
    void fill(std::uint32_t first_pair) const noexcept;

private:
    /// The inputs of one side that are arrays, and the column that each goes to.
    struct Columns {
        const float* arrays[kernels::PairBlock::input_count];
        kernels::PairBlock::Floats* columns[kernels::PairBlock::input_count];
        std::size_t count = 0;
    };

    SIGHTLANE_INLINE void add(Columns& side, const Input<float>& input,
                              kernels::PairBlock::Floats* columns) noexcept;

    const Frame& frame_;
    kernels::PairBlock& block_;
    Columns of_observers_, of_targets_;
};

} // namespace sightlane::tracking
