#include "src/perception/candidates.hpp"

#include <algorithm>

namespace sightlane::perception {

// A group of observers walks in rounds, so that their probes and rays share queues. With `nearest` each takes
// a few leaves at first, which mostly sets a cutoff that ends its walk, and twice as many each round after.
void search_tree(const Request& request, const TargetTree& tree, ConeTest& test,
                 kernels::TreeWalk::Level* levels, const Findings& findings) noexcept {
    ConeTest::Scratch& queue = test.scratch();
    const Collector& collector = test.collector();
    const auto walk = request.tree_kernels->walk[request.dimension - 2];
    const std::size_t most_wanted = collector.queue_size - 1;
    kernels::TreeWalk walks[kernels::block_size];
    for (std::uint32_t first = 0; first < queue.block.count; first += collector.group_size) {
        ObserverSet walking =
            observers_from(first, std::min(first + collector.group_size, queue.block.count));
        for_each_observer(walking, [&](std::uint32_t observer) {
            walks[observer] = {levels + std::size_t{observer - first} * tree.depth(), 0};
        });
        std::size_t wanted = request.nearest != 0 ? request.nearest / 4 + 1 : most_wanted;
        for (; walking != 0 && !findings.over_limit(); wanted *= 2) {
            wanted = std::min(wanted, most_wanted);
            ObserverSet queued = 0;
            for_each_observer(walking, [&](std::uint32_t observer) {
                if (queue.probes.count + wanted >= collector.queue_size) {
                    test.flush(tree.targets(), queued, queued & ~walking);
                    queued = 0;
                }
                walk(tree.nodes(), queue.block, observer, collector.cutoff(observer), wanted, walks[observer],
                     queue.probes);
                queue.probe_ends[observer] = static_cast<std::uint32_t>(queue.probes.count);
                queued |= only(observer);
                walking &= walks[observer].depth != 0 ? ~ObserverSet{0} : ~only(observer);
            });
            test.flush(tree.targets(), queued, queued & ~walking);
        }
    }
}

} // namespace sightlane::perception
