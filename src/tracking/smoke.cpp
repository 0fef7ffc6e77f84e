#include "src/tracking/smoke.hpp"

#include "src/search/clarity.hpp"

namespace sightlane::tracking {

void dim_by_smoke(const Draft& draft, const kernels::PairBlock& block, std::uint32_t first_pair,
                  search::BlockRimRule* rim_rule) noexcept {
    using kernels::max_rays;
    Frame& frame = draft.next;
    static_assert(kernels::PairBlock::capacity <= max_rays);
    std::uint32_t observer[max_rays];
    std::uint64_t looking[mask_words(max_rays)] = {};
    for (std::uint32_t i = 0, row = frame.row_at(first_pair); i < block.count; ++i) {
        while (frame.row_start[row + 1] <= first_pair + i)
            ++row;
        observer[i] = frame.observer_at(row, first_pair + i);
        // A held observer casts no ray. Its pairs get their former visibility back afterwards.
        looking[i / 64] |= std::uint64_t{!draft.given.hold || !(*draft.given.hold)[observer[i]]} << i % 64;
    }
    float clarity[max_rays];
    // The search has cleared each ray to a centre. With radii, only the walls can say which ray it was.
    scene::Scene scene = draft.scene;
    if (rim_rule == nullptr)
        scene.occluders = scene.occluders.only_smoke();
    search::measure_clarity(scene, {observer, block.count}, block.target, looking, rim_rule, clarity);
    for (std::uint32_t i = 0; i < block.count; ++i)
        frame.visibility[first_pair + i] *= clarity[i];
}

} // namespace sightlane::tracking
