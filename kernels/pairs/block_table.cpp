#include "kernels/pairs/block_table.hpp"

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP void gather_records(const float* records, std::size_t stride, const std::uint32_t* indices,
                                   std::size_t count, float* columns, std::size_t column_stride) {
    for (std::size_t i = 0; i < count; i += lane_count) {
        Vec<record_unit> values = load_apart<record_unit>([&](std::size_t lane) {
            return reinterpret_cast<const char*>(records + indices[i + lane] * stride);
        });
        SIGHTLANE_UNROLL(4)
        for (std::size_t c = 0; c < record_unit; ++c)
            store(columns + c * column_stride + i, values.axes[c]);
    }
}

} // namespace

SIGHTLANE_DEFINE_TABLE(PairBlockKernels, pair_block_tables){gather_records};

} // namespace sightlane::kernels
