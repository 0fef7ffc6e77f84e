// A k-d tree, rebuilt each frame: an unsorted radius search, then the cone test.
#include "peers/perception_peers.hpp"

#include <nanoflann.hpp>

namespace bench {
namespace {

struct Cloud {
    const std::vector<Point>& points;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const { return points[i][axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

/// A nanoflann result set that tests each neighbour as it is found, which saves a list of them.
struct SeenTargets {
    using DistanceType = float;

    const Crowd& crowd;
    std::uint32_t observer;
    std::vector<std::uint32_t>& targets;

    bool addPoint(float /*square*/, std::uint32_t target) {
        if (target != observer &&
            crowd.sees(crowd.position[observer], crowd.forward[observer], crowd.position[target]))
            targets.push_back(target);
        return true;
    }
    [[nodiscard]] float worstDist() const { return crowd.range * crowd.range; }
    [[nodiscard]] static bool full() { return true; }
    static void sort() {}
};

void find_pairs(const Crowd& crowd, PairLists& pairs) {
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3,
                                                     std::uint32_t>;
    constexpr std::size_t leaf_size = 16;
    const Cloud cloud{crowd.position};
    const Tree tree(3, cloud, {leaf_size});

    pairs.starts.assign(1, 0);
    pairs.targets.clear();
    for (std::uint32_t observer = 0; observer < crowd.position.size(); ++observer) {
        SeenTargets seen{crowd, observer, pairs.targets};
        tree.findNeighbors(seen, crowd.position[observer].data(), {});
        pairs.starts.push_back(pairs.targets.size());
    }
}

const bool added = add_perception_peer("nanoflann", find_pairs);

} // namespace
} // namespace bench
