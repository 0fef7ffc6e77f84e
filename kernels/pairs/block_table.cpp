#include "kernels/pairs/block_table.hpp"

#include "kernels/loops/copy_loop.hpp"
#include "kernels/math/lookups.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP void pack_records(const float* const* arrays, std::size_t count, const std::uint32_t* places,
                                 float* records, std::size_t stride) {
    const float* from[record_unit] = {arrays[0], arrays[1], arrays[2], arrays[3]};
    const auto pack = [&](auto place_of) {
        copy_loop(
            count,
            [&](std::size_t i) {
                store_apart(
                    [&](std::size_t k) {
                        return reinterpret_cast<char*>(records + place_of(i + k) * stride);
                    },
                    each<record_unit>([&](int c) { return load(from[c] + i); }));
            },
            [&](std::size_t i) {
                for (std::size_t c = 0; c < record_unit; ++c)
                    records[place_of(i) * stride + c] = from[c][i];
            });
    };
    if (places != nullptr)
        pack([&](std::size_t i) { return places[i]; });
    else
        pack([](std::size_t i) { return i; });
}

SIGHTLANE_LOOP void gather_records(const float* records, std::size_t stride, const std::uint32_t* indices,
                                   std::size_t count, float* columns, std::size_t column_stride) {
    for (std::size_t i = 0; i < count; i += lane_count) {
        Vec<record_unit> values = look_up_four(records, indices + i, stride);
        SIGHTLANE_UNROLL(4)
        for (std::size_t c = 0; c < record_unit; ++c)
            store(columns + c * column_stride + i, values.axes[c]);
    }
}

} // namespace

SIGHTLANE_DEFINE_TABLE(PairBlockKernels, pair_block_tables){pack_records, gather_records};

} // namespace sightlane::kernels
