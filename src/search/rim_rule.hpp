// Whether walls hide a target that has a radius. Both methods of search, and `explain`, ask here.
//
// It is in sight if its centre is. Failing that, each point on its rim gets a turn: one on either side as the
// eye sees it, and in 3D one on top.
//
//     eye ------------------ rim      The ray from the eye to the rim point must be clear.
//                  ######     |       So must the spoke, the line from the centre to that point. Otherwise a
//                  ######   centre    unit that stands against a wall would be seen where it pokes through.
//
// The trap is that a wall never blocks a ray that ends on it or in it. So a spoke goes a little past its rim
// point, and neither the point nor the spoke's end may be buried in a tile. A shape that holds either does
// block.
//
// A pair's answer and its count of rays depend on that pair alone, not on those that are cast with it.
#pragma once

#include "kernels/search/rim_table.hpp"
#include "src/scene/scene.hpp"
#include "src/search/ray_budget.hpp"

namespace sightlane::search {

/// Whether a search needs the rule at all.
inline bool needs_rim_rule(const scene::Scene& scene) noexcept {
    return !scene.occluders.empty() && scene.has_radii();
}

/// It is scratch memory for up to `most_pairs` pairs at once, and needs no setting up.
template <std::size_t most_pairs>
class RimRule {
public:
    /// `pairs` has a ray from the eye to the centre for each. Those whose bit is set are each in its
    /// observer's view. Clears the bits of those that are hidden. The caller has paid for those rays, and the
    /// rest come out of `budget`. Once that is exceeded, more bits may be cleared than should be. `clarity`,
    /// unless it is null, gets that of the ray which shows each pair.
    void block(const scene::Scene& scene, const walls::NamedFans& pairs, RayBudget& budget,
               float* clarity = nullptr) noexcept;

private:
    template <class T>
    using Array = T[most_pairs + kernels::max_lanes];
    using Bits = std::uint64_t[mask_words(most_pairs)];

    /// The pairs whose centre is hidden, with their fans.
    struct Hidden {
        std::size_t count, fans;
        Array<float> centre[3], radius, rim[kernels::most_rim_points][3];
        Array<float> clarity;                         ///< Of the ray to the rim point that has its turn.
        Array<std::uint32_t> observer, target, place; ///< `place` is among the caller's rays.
        Array<float> fan_eye[3];
        Array<std::uint32_t> fan_end, fan_observer;
        Bits in_view[kernels::most_rim_points];
        Bits unseen; ///< No rim point has shown them yet.
    };

    /// Lone rays, for the rim points that the eye sees.
    struct Spokes {
        std::size_t count;
        Array<float> centre[3], radius, end[3], eye[3];
        Array<std::uint32_t> observer, target, pair; ///< `pair` is among the hidden ones.
    };

    void list_hidden(const scene::Scene& scene, const walls::NamedFans& pairs,
                     std::uint64_t* wanted) noexcept;
    void find_rim_points(const scene::Scene& scene) noexcept;
    void look_at_rim(const scene::Scene& scene, int point, RayBudget& budget, float* clarity) noexcept;
    void list_spokes(const scene::Scene& scene, int point) noexcept;
    void try_spokes(const scene::Scene& scene, std::uint64_t* seen, RayBudget& budget,
                    float* clarity) noexcept;

    Array<float> radius_; ///< By the caller's ray.
    Hidden hidden_;
    Spokes spokes_;
};

extern template class RimRule<1>;
extern template class RimRule<kernels::max_rays>;

/// For a whole block of rays. It is too large for a stack.
using BlockRimRule = RimRule<kernels::max_rays>;

} // namespace sightlane::search
