#include "src/search/candidates.hpp"

#include <algorithm>

namespace sightlane::search {
namespace {

/// With `nearest`, an observer that walls leave without a cutoff would cast a ray to every target in range.
/// So one that has cast many in vain begins to ask the walls about each box, and stops where its view does.
/// The others never ask, since a question costs as much as several rays. Each observer's own hits decide, so
/// the count of rays does not depend on who shares its block.
class WallQuestions {
public:
    WallQuestions(const Request& request, const TargetTree& tree, const ConeTest::Scratch& queue) noexcept
        : tree_(tree), queue_(queue), test_{0, hides_child, &request.occluders},
          many_rays_(request.occluders.empty() ? 0 : 12 * std::uint64_t{request.nearest}) {}

    [[nodiscard]] kernels::HiddenChildTest test() const noexcept { return test_; }

    /// After the queue has been flushed for these observers, and their cutoffs brought up to date.
    void note_hits(ObserverSet observers, kernels::TreeWalk* walks) noexcept {
        if (many_rays_ == 0)
            return;
        std::uint32_t first = 0;
        for_each_observer(observers, [&](std::uint32_t observer) {
            const std::uint32_t end = queue_.probes.hits_before[queue_.probe_ends[observer]];
            const std::uint32_t before = hits_[observer];
            hits_[observer] += end - std::exchange(first, end);
            kernels::TreeWalk& walk = walks[observer];
            if (before < many_rays_ && hits_[observer] >= many_rays_ &&
                walk.cutoff.squared_distance == kernels::no_cutoff.squared_distance &&
                targets_left(walk) >= many_targets)
                begin_asking(observer, walk);
        });
    }

private:
    /// The rays to fewer cost less than the questions would, in a forest say.
    static constexpr std::uint32_t many_targets = 1024;

    [[nodiscard]] std::uint32_t targets_left(const kernels::TreeWalk& walk) const noexcept {
        std::uint32_t count = 0;
        for (const kernels::TreeWalk::Level& level : std::span(walk.levels, walk.depth))
            for (std::uint32_t child = 0; child < kernels::TargetNode::width; ++child)
                if (level.keys[child] > level.last_key && level.keys[child] < unlimited)
                    count += tree_.nodes()[level.node].count[child];
        return count;
    }

    /// It also backs the walk out of the largest hidden box that it has already entered.
    void begin_asking(std::uint32_t observer, kernels::TreeWalk& walk) noexcept {
        test_.observers |= only(observer);
        for (std::uint32_t depth = 1; depth < walk.depth; ++depth) {
            const kernels::TreeWalk::Level& level = walk.levels[depth - 1];
            const std::uint32_t child =
                std::bit_cast<std::uint32_t>(level.last_key) & kernels::TreeWalk::place_bits;
            if (hides_child(test_.walls, tree_.nodes()[level.node], child, queue_.block, observer))
                walk.depth = depth;
        }
    }

    static bool hides_child(const void* list, const kernels::TargetNode& node, std::uint32_t child,
                            const kernels::ObserverBlock& block, std::uint32_t observer) noexcept {
        const auto& occluders = *static_cast<const walls::OccluderList*>(list);
        walls::EyeAndBox view{{}, {}, {}, node.count[child]};
        // The box must hold the rims too, which may be found a few roundings too far out.
        const float radius = node.radius[child] * (1 + 0x1p-6F);
        for (int c = 0; c < occluders.dimension(); ++c) {
            view.eye[c] = block.eye[c][observer];
            view.low[c] = node.low[c][child] - radius;
            view.high[c] = node.high[c][child] + radius;
            if (view.low[c] == -unlimited || view.high[c] == unlimited)
                return false;
        }
        return occluders.hides(view, block.index[observer]);
    }

    const TargetTree& tree_;
    const ConeTest::Scratch& queue_;
    kernels::HiddenChildTest test_;
    std::uint64_t many_rays_; ///< 0 if nobody is to ask.
    std::uint32_t hits_[kernels::block_size] = {};
};

} // namespace

// A group of observers walks in rounds, so that their probes and rays share queues. With `nearest` each takes
// a few leaves at first, which mostly sets a cutoff that ends its walk, and more each round after.
void search_tree(const Request& request, const TargetTree& tree, ConeTest& test,
                 kernels::TreeWalk::Level* levels, const Findings& findings) noexcept {
    ConeTest::Scratch& queue = test.scratch();
    const Collector& collector = test.collector();
    const auto walk = request.tree_kernels->walk[request.dimension - 2];
    const auto queue_size = static_cast<std::uint32_t>(collector.queue_size);
    WallQuestions questions(request, tree, queue);
    kernels::TreeWalk walks[kernels::block_size];
    for (std::uint32_t first = 0; first < queue.block.count; first += collector.group_size) {
        ObserverSet walking =
            observers_from(first, std::min(first + collector.group_size, queue.block.count));
        for_each_observer(walking, [&](std::uint32_t observer) {
            walks[observer] = {levels + std::size_t{observer - first} * tree.depth(), 0, kernels::no_cutoff};
        });
        std::uint32_t wanted = request.nearest != 0 ? request.nearest / 4 + 1 : queue_size;
        for (; walking != 0 && !findings.over_limit(); wanted = 2 * wanted + 3) {
            wanted = std::min(wanted, queue_size - 1);
            for (ObserverSet rest = walking; rest != 0;) {
                ObserverSet some = rest;
                for (std::uint32_t fit = queue_size / (wanted + 1); fit != 0 && rest != 0; --fit)
                    rest &= rest - 1;
                some ^= rest;
                const ObserverSet over = walk(tree.nodes(), queue.block, some, wanted, questions.test(),
                                              walks, queue.probes, queue.probe_ends);
                test.flush(tree.targets(), some, over);
                walking ^= over;
                for_each_observer(some & ~over, [&](std::uint32_t observer) {
                    walks[observer].cutoff = collector.cutoff(observer);
                });
                questions.note_hits(some, walks);
            }
        }
    }
}

} // namespace sightlane::search
