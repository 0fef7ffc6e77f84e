// A k-d tree for each team, rebuilt each frame: an unsorted radius search or a k-nearest search, with the
// cone test inside it.
#include "peers/perception_peers.hpp"

#include <nanoflann.hpp>

#include <map>
#include <optional>

namespace bench {
namespace {

template <std::size_t D>
struct Team {
    using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Team>, Team,
                                                     static_cast<int>(D), std::uint32_t>;

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const { return points[i][axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }

    std::vector<Point<D>> points;
    std::vector<std::uint32_t> ids;
};

/// A nanoflann result set that tests each neighbour as it is found, which saves a list of them.
template <std::size_t D, bool Nearest>
struct SeenTargets {
    using DistanceType = float;

    SquaredCone cone; ///< Once the nearest are all found, its range shrinks to the farthest of them.
    Point<D> eye, forward;
    std::uint32_t observer, most;
    std::uint32_t* targets;
    float* squares;
    const Team<D>* team = nullptr;
    std::uint32_t count = 0;

    /// False ends the search.
    bool addPoint(float /*square*/, std::uint32_t member) {
        const std::uint32_t target = team->ids[member];
        float square;
        bool seen = cone.sees(eye, forward, team->points[member], square);
        seen &= target != observer;
        if constexpr (Nearest)
            return !seen || insert(square, target);
        targets[count] = target;
        count += seen;
        return true;
    }

    bool insert(float square, std::uint32_t target) {
        std::uint32_t rank = count < most ? count++ : most - 1;
        for (; rank > 0 && squares[rank - 1] > square; --rank) {
            squares[rank] = squares[rank - 1];
            targets[rank] = targets[rank - 1];
        }
        squares[rank] = square;
        targets[rank] = target;
        if (count == most)
            cone.range = squares[most - 1];
        return cone.range > 0;
    }

    [[nodiscard]] float worstDist() const { return cone.range; }
    [[nodiscard]] static bool full() { return true; }
    static void sort() {}
};

template <std::size_t D>
class Forest {
public:
    void operator()(const Crowd<D>& crowd, PairLists& pairs) {
        for (auto& [layers, team] : teams_) {
            team.points.clear();
            team.ids.clear();
        }
        for (std::uint32_t i = 0; i < crowd.position.size(); ++i) {
            Team<D>& team = teams_[crowd.layers.empty() ? 1 : crowd.layers[i]];
            team.points.push_back(crowd.position[i]);
            team.ids.push_back(i);
        }
        crowd.nearest == 0 ? look<false>(crowd, pairs) : look<true>(crowd, pairs);
    }

private:
    struct Index {
        std::uint32_t layers;
        const Team<D>* team;
        std::optional<typename Team<D>::Tree> tree;
    };

    template <bool Nearest>
    void look(const Crowd<D>& crowd, PairLists& pairs) const {
        const nanoflann::KDTreeSingleIndexAdaptorParams leaves_of_16(16);
        std::vector<Index> indices(teams_.size());
        auto next = indices.begin();
        for (const auto& [layers, team] : teams_) {
            next->layers = layers;
            next->team = &team;
            (next++)->tree.emplace(static_cast<int>(D), team, leaves_of_16);
        }

        const std::size_t n = crowd.position.size();
        std::vector<float> squares(crowd.nearest);
        pairs.of_observer.resize(n);
        for (std::uint32_t i = 0, used = 0; i < n; ++i) {
            SeenTargets<D, Nearest> seen{crowd.cone,    crowd.position[i],   crowd.forward[i], i,
                                         crowd.nearest, pairs.room(used, n), squares.data()};
            for (const Index& index : indices)
                if (crowd.layers.empty() || (index.layers & crowd.sees_layers[i]) != 0) {
                    seen.team = index.team;
                    index.tree->findNeighbors(seen, crowd.position[i].data(), {});
                }
            pairs.of_observer[i] = {used, seen.count};
            used += seen.count;
        }
    }

    std::map<std::uint32_t, Team<D>> teams_; ///< By their layers.
};

const bool added = add_perception_peer({"nanoflann", Forest<2>(), Forest<3>(), true});

} // namespace
} // namespace bench
