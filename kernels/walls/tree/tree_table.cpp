#include "kernels/walls/tree/tree_table.hpp"

#include "kernels/walls/tree/cut_sweep.hpp"
#include "kernels/walls/tree/packet_walk.hpp"
#include "kernels/walls/tree/tree_casts.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
void block_by_tree(const TreeView<D>& tree, const Fans& fans) {
    assert(fans.ray_count >= 1 && fans.ray_count <= max_rays);
    std::uint64_t undecided[max_rays / 64] = {};
    for (std::size_t i = 0; i < fans.ray_count; i += 64)
        undecided[i / 64] = fans.clear[i / 64] & ~std::uint64_t{0} >> (64 - lesser(fans.ray_count - i, 64));
    // Only an instance's rays come raised. The walk of the shapes is on the stack below them.
    if constexpr (D == 3)
        if (!tree.raises_ends && fans.count == fans.ray_count && fans.count <= max_casts)
            return walk_rays<D, true>(tree, fans, undecided);
    // A packet's box holds too many triangles, even in a mesh of bare upright walls.
    if constexpr (D == 2)
        if (fans.ray_count >= 5 * fans.count)
            walk_packets(tree, fans, undecided);
    if ((undecided[0] | undecided[1] | undecided[2] | undecided[3]) != 0)
        walk_rays(tree, fans, undecided);
}

} // namespace

SIGHTLANE_DEFINE_TABLE(ByDimension<TreeKernels>,
                       tree_tables){{block_by_tree<2>, find_cast_points<2>, cast_at_tree<2>, sweep_cuts},
                                    {block_by_tree<3>, find_cast_points<3>, cast_at_tree<3>, sweep_cuts}};

} // namespace sightlane::kernels
