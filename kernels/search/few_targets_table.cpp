// A seer's word of targets becomes its fan or its row by packing vectors of targets. A loop over the bits
// would mispredict its end for every seer.
#include "kernels/search/few_targets_table.hpp"

#include "kernels/search/find_seers.hpp"

namespace sightlane::kernels {
namespace {

template <int D, bool one_target>
SIGHTLANE_LOOP void fill_fans(const FewTargetsCall& call, const Seers& seers, std::size_t first,
                              SeerFans& fans) {
    const std::uint32_t target_count = one_target ? 1 : call.target_count;
    Int positions[most_few_targets / lane_count][std::size_t{D}];
    for (std::uint32_t target = 0; target < target_count; target += lane_count)
        for (int c = 0; c < D; ++c)
            positions[target / lane_count][c] = as_bits(load_first(
                call.position[c] + target, lesser<std::size_t>(target_count - target, lane_count)));

    const Column<float> eyes = call.eye;
    std::size_t fan = 0, rays = 0;
    for (const std::size_t count = seers.count - first; fan < count && rays + target_count <= max_rays;
         ++fan) {
        const std::uint32_t observer = seers.observer[first + fan],
                            seen = one_target ? 1 : seers.targets[first + fan];
        for (int c = 0; c < D; ++c)
            fans.eye[c][fan] = element(eyes, c, observer);
        for (std::uint32_t target = 0; target < target_count; target += lane_count) {
            const std::uint32_t lanes = seen >> target & all_lanes;
            for (int c = 0; c < D; ++c)
                store_packed(reinterpret_cast<std::uint32_t*>(fans.to[c] + rays),
                             positions[target / lane_count][c], lanes);
            store(fans.seer + rays, Int(static_cast<std::uint32_t>(first + fan)));
            rays += store_packed(fans.target + rays, lane_indices() + target, lanes);
        }
        fans.ends[fan] = static_cast<std::uint32_t>(rays);
    }
    fans.count = fan;
    fans.ray_count = rays;
}

template <int D>
void make_fans(const FewTargetsCall& call, const Seers& seers, std::size_t first, SeerFans& fans) {
    (call.target_count == 1 ? fill_fans<D, true> : fill_fans<D, false>)(call, seers, first, fans);
}

SIGHTLANE_LOOP void write_seer_rows(const Seers& seers, std::uint32_t target_count, std::size_t first_pair,
                                    PairRow* rows, std::uint32_t* targets, std::uint32_t* filled) {
    for (std::size_t seer = 0, count = seers.count, end = first_pair; seer < count; ++seer) {
        const std::uint32_t seen = seers.targets[seer];
        const std::size_t start = end;
        for (std::uint32_t target = 0; target < target_count; target += lane_count)
            end += store_packed(targets + end, lane_indices() + target, seen >> target & all_lanes);
        filled[seer] = seers.observer[seer];
        rows[filled[seer]] = {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)};
    }
}

} // namespace

SIGHTLANE_DEFINE_TABLE(FewTargetsKernels, few_targets_tables){
    .find_seers = {find_seers<2>, find_seers<3>},
    .make_fans = {make_fans<2>, make_fans<3>},
    .write_rows = write_seer_rows,
};

} // namespace sightlane::kernels
