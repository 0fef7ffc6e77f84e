// A scalar uniform grid on the ground, with cells as wide as the range. Agents are sorted by cell and look in
// that order, so each reads three runs of entries that its neighbours have just read.
#include "peers/perception_peers.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace bench {
namespace {

template <std::size_t D>
class Grid {
public:
    void operator()(const Crowd<D>& crowd, PairLists& pairs) {
        sort(crowd);
        pairs.of_observer.resize(entries_.size());
        if (crowd.layers.empty())
            crowd.nearest == 0 ? look<false, false>(crowd, pairs) : look<false, true>(crowd, pairs);
        else
            crowd.nearest == 0 ? look<true, false>(crowd, pairs) : look<true, true>(crowd, pairs);
    }

private:
    struct Entry {
        Point<D> position;
        std::uint32_t id;
    };

    // A border of empty cells saves every test for the edge.
    void sort(const Crowd<D>& crowd) {
        Point<D> low = crowd.position.front(), high = low;
        for (const Point<D>& point : crowd.position)
            for (std::size_t axis = 0; axis < 2; ++axis) {
                low[axis] = std::min(low[axis], point[axis]);
                high[axis] = std::max(high[axis], point[axis]);
            }
        // A little over the range, so that rounding cannot put a target in range two cells away.
        const float cells_per_unit = 0.999F / std::sqrt(crowd.cone.range);
        const auto along = [=](const Point<D>& point, std::size_t axis) {
            return static_cast<std::uint32_t>(static_cast<int>((point[axis] - low[axis]) * cells_per_unit)) +
                   1;
        };
        const std::uint32_t width = width_ = along(high, 0) + 2;
        const std::size_t n = crowd.position.size();
        starts_.assign(std::size_t{width} * (along(high, 1) + 2) + 1, 0);
        cells_.resize(n);
        for (std::size_t i = 0; i < n; ++i)
            cells_[i] = along(crowd.position[i], 1) * width + along(crowd.position[i], 0);
        for (const std::uint32_t cell : cells_)
            ++starts_[cell];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

        entries_.resize(n);
        forwards_.resize(n);
        layers_.resize(crowd.layers.size());
        for (std::uint32_t i = 0; i < n; ++i) {
            const std::uint32_t slot = --starts_[cells_[i]];
            entries_[slot] = {crowd.position[i], i};
            forwards_[slot] = crowd.forward[i];
            if (!layers_.empty())
                layers_[slot] = crowd.layers[i];
        }
    }

    template <bool Layers, bool Nearest>
    void look(const Crowd<D>& crowd, PairLists& pairs) {
        std::uint32_t used = 0;
        for (std::size_t cell = width_ + 1; cell + width_ + 2 < starts_.size(); ++cell) {
            if (starts_[cell] == starts_[cell + 1])
                continue;
            Runs runs;
            std::size_t candidates = 0;
            for (std::size_t row = 0; row < 3; ++row) {
                const std::size_t middle = cell + row * width_ - width_;
                runs[row] = {starts_[middle - 1], starts_[middle + 2]};
                candidates += runs[row].end - runs[row].begin;
            }
            if (Nearest && keys_.size() < candidates)
                keys_.resize(candidates);
            for (std::uint32_t slot = starts_[cell]; slot < starts_[cell + 1]; ++slot) {
                const std::uint32_t count =
                    look_from<Layers, Nearest>(crowd, slot, runs, pairs.room(used, candidates));
                pairs.of_observer[entries_[slot].id] = {used, count};
                used += count;
            }
        }
    }

    struct Run {
        std::size_t begin, end;
    };
    using Runs = std::array<Run, 3>;

    // Every candidate is written, and the count moves on only past those that are seen. Inlined, this loop
    // runs out of registers.
    template <bool Layers, bool Nearest>
    [[gnu::noinline]] std::uint32_t look_from(const Crowd<D>& crowd, std::uint32_t slot, const Runs& runs,
                                              std::uint32_t* __restrict out) {
        const SquaredCone cone = crowd.cone;
        const Entry self = entries_[slot];
        const Point<D> forward = forwards_[slot];
        const std::uint32_t wanted = Layers ? crowd.sees_layers[self.id] : 0;
        std::uint64_t* __restrict keys = keys_.data();
        std::size_t count = 0;
        for (const Run run : runs)
            for (std::size_t i = run.begin; i < run.end; ++i) {
                const Entry& entry = entries_[i];
                float square;
                bool seen = cone.sees(self.position, forward, entry.position, square);
                seen &= entry.id != self.id;
                if constexpr (Layers)
                    seen &= (layers_[i] & wanted) != 0;
                if constexpr (Nearest)
                    keys[count] = std::uint64_t{std::bit_cast<std::uint32_t>(square)} << 32 | entry.id;
                else
                    out[count] = entry.id;
                count += seen;
            }
        return static_cast<std::uint32_t>(Nearest ? keep_nearest(keys, count, crowd.nearest, out) : count);
    }

    // Each pass carries the least key out, with no branch on the data.
    static std::size_t keep_nearest(std::uint64_t* keys, std::size_t count, std::size_t most,
                                    std::uint32_t* out) {
        const std::size_t kept = std::min(count, most);
        for (std::size_t rank = 0; rank < kept; ++rank) {
            std::uint64_t least = keys[rank];
            for (std::size_t i = rank + 1; i < count; ++i) {
                const std::uint64_t lesser = std::min(least, keys[i]);
                keys[i] ^= least ^ lesser;
                least = lesser;
            }
            out[rank] = static_cast<std::uint32_t>(least);
        }
        return kept;
    }

    std::uint32_t width_ = 0;
    std::vector<std::uint32_t> cells_, starts_, layers_;
    std::vector<Entry> entries_;
    std::vector<Point<D>> forwards_;
    std::vector<std::uint64_t> keys_; ///< The squared distance, then the id.
};

const bool added = add_perception_peer({"grid", Grid<2>(), Grid<3>()});

} // namespace
} // namespace bench
