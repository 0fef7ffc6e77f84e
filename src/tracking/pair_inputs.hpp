// Fills a block's columns from the user's arrays.
#pragma once

#include "src/tracking/update.hpp"

namespace sightlane::tracking {

class PairInputs {
public:
    /// Writes the inputs that are one value, which then serve every block.
    PairInputs(const Update& update, kernels::PairBlock& block) noexcept;

    /// Writes the others, for the pairs from this next slot on. The block has their targets, and their cones
    /// if the frame keeps any.
    void fill(std::uint32_t first_slot) const noexcept;

private:
    struct Columns {
        static constexpr std::size_t most = kernels::PairBlock::input_count;

        void add(const float* array, std::size_t stride, kernels::PairBlock::Floats* column) noexcept;

        const float* arrays[most];
        kernels::PairBlock::Floats* columns[most];
        std::size_t strides[most]; ///< In floats.
        std::size_t count = 0;
    };

    void add(Columns& side, const Input<float>& input, kernels::PairBlock::Floats* columns) noexcept;
    /// Reads the records in place of the input, if there are any.
    void add_vector(const Input<float>& input, const float* records, int stride,
                    kernels::PairBlock::Floats* columns) noexcept;

    const Update& update_;
    kernels::PairBlock& block_;
    Columns of_observers_, of_targets_;
};

} // namespace sightlane::tracking
