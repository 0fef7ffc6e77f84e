#include "src/pairs/pair_block.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::pairs {

bool Records::pack(std::initializer_list<Input<float>> inputs, std::size_t count,
                   const std::uint32_t* places) noexcept {
    width_ = 0;
    for (const Input<float>& input : inputs)
        for (int c = 0; c < input.width && !input.single; ++c) {
            assert(width_ < most_spread);
            sources_[width_++] = input.arrays[c];
        }
    const std::size_t stride = in_whole_units(width_);
    if (std::uint64_t{count} * stride > ~std::size_t{0} / 2 || !floats_.resize(count * stride))
        return false;
    for (std::size_t first = 0; first < width_ && count != 0; first += kernels::record_unit) {
        const float* from[kernels::record_unit];
        for (std::size_t c = 0; c < kernels::record_unit; ++c)
            from[c] = sources_[std::min(first + c, width_ - 1)];
        active(kernels::pair_block_tables).pack(from, count, places, floats_.data() + first, stride);
    }
    return true;
}

Input<float> PairBlock::columns_of(Input<float> input, const Records& records,
                                   const Column* columns) noexcept {
    for (int c = 0; c < input.width && !input.single; ++c) {
        const auto* source = std::find(records.sources_, records.sources_ + records.width_, input.arrays[c]);
        assert(source != records.sources_ + records.width_);
        input.arrays[c] = columns[source - records.sources_];
    }
    return input;
}

void PairBlock::fill(const std::uint32_t* observers, const std::uint32_t* targets,
                     std::size_t count) noexcept {
    assert(count <= capacity);
    const auto gather = [&](const Records& records, const std::uint32_t* indices, Column* columns) {
        for (std::size_t first = 0; first < records.width_; first += kernels::record_unit)
            active(kernels::pair_block_tables)
                .gather(records.floats_.data() + first, in_whole_units(records.width_), indices, count,
                        columns[first], capacity);
    };
    gather(observers_, observers, by_observer_);
    gather(targets_, targets, by_target_);
}

} // namespace sightlane::pairs
