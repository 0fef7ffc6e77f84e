// A plain scalar uniform grid over the crowd's bounding box: cells as wide as the range, and a counting sort.
#include "peers/perception_peers.hpp"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

class Grid {
public:
    void operator()(const Crowd& crowd, PairLists& pairs) {
        fit(crowd);
        sort(crowd);
        pairs.starts.assign(1, 0);
        pairs.targets.clear();
        for (std::uint32_t observer = 0; observer < crowd.position.size(); ++observer) {
            look(crowd, observer, pairs.targets);
            pairs.starts.push_back(pairs.targets.size());
        }
    }

private:
    using Cell = std::array<int, 3>;

    struct Entry {
        Point position;
        std::uint32_t index;
    };

    [[nodiscard]] Cell cell_of(const Point& point) const {
        const auto along = [&](std::size_t axis) {
            return static_cast<int>((double{point[axis]} - low_[axis]) * cells_per_unit_);
        };
        return {along(0), along(1), along(2)};
    }

    [[nodiscard]] std::size_t slot(const Cell& cell) const {
        const int index = (cell[2] * (last_[1] + 1) + cell[1]) * (last_[0] + 1) + cell[0];
        return static_cast<std::size_t>(index);
    }

    void fit(const Crowd& crowd) {
        Point high = low_ = crowd.position.front();
        for (const Point& point : crowd.position)
            for (std::size_t axis = 0; axis < 3; ++axis) {
                low_[axis] = std::min(low_[axis], point[axis]);
                high[axis] = std::max(high[axis], point[axis]);
            }
        cells_per_unit_ = 1.0 / crowd.range;
        last_ = cell_of(high);
    }

    void sort(const Crowd& crowd) {
        starts_.assign(slot(last_) + 2, 0);
        for (const Point& point : crowd.position)
            ++starts_[slot(cell_of(point))];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        entries_.resize(crowd.position.size());
        for (std::uint32_t i = 0; i < crowd.position.size(); ++i)
            entries_[--starts_[slot(cell_of(crowd.position[i]))]] = {crowd.position[i], i};
    }

    // The three cells along x are one run of entries.
    void look(const Crowd& crowd, std::uint32_t observer, std::vector<std::uint32_t>& targets) const {
        const Point eye = crowd.position[observer];
        const Point facing = crowd.forward[observer];
        const Cell home = cell_of(eye);
        const auto from = [&](std::size_t axis) { return std::max(home[axis] - 1, 0); };
        const auto to = [&](std::size_t axis) { return std::min(home[axis] + 1, last_[axis]); };
        for (int z = from(2); z <= to(2); ++z)
            for (int y = from(1); y <= to(1); ++y) {
                const std::uint32_t end = starts_[slot({to(0), y, z}) + 1];
                for (std::uint32_t i = starts_[slot({from(0), y, z})]; i < end; ++i)
                    if (crowd.sees(eye, facing, entries_[i].position) && entries_[i].index != observer)
                        targets.push_back(entries_[i].index);
            }
    }

    Point low_{};
    Cell last_{};
    double cells_per_unit_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<Entry> entries_;
};

const bool added = add_perception_peer("grid", Grid());

} // namespace
} // namespace bench
