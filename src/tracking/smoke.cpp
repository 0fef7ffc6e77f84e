#include "src/tracking/smoke.hpp"

#include "src/search/clarity.hpp"

namespace sightlane::tracking {

void dim_by_smoke(const Draft& draft, const kernels::PairBlock& block, std::uint32_t first_pair,
                  search::BlockRimRule* rim_rule) noexcept {
    // The search has cleared each ray to a centre. With radii, only the walls can say which ray it was.
    scene::Scene scene = draft.scene;
    if (rim_rule == nullptr)
        scene.occluders = scene.occluders.only_smoke();
    Frame& frame = draft.next;
    for (std::uint32_t done = 0, row = frame.row_at(first_pair); done < block.count; done += 64) {
        const std::uint32_t first = first_pair + done,
                            count = std::min<std::uint32_t>(block.count - done, 64);
        std::uint32_t observer[64];
        std::uint64_t looking = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            while (frame.row_start[row + 1] <= first + i)
                ++row;
            observer[i] = frame.observer_at(row, first + i);
            // A held observer casts no ray. Its pairs get their former visibility back afterwards.
            looking |= std::uint64_t{!draft.given.hold || !(*draft.given.hold)[observer[i]]} << i;
        }
        float clarity[64];
        search::measure_clarity(scene, {observer, count}, block.target + done, looking, rim_rule, clarity);
        for (std::uint32_t i = 0; i < count; ++i)
            frame.visibility[first + i] *= clarity[i];
    }
}

} // namespace sightlane::tracking
