#include "src/perception/candidates.hpp"

#include <algorithm>

namespace sightlane::perception {

// A group of observers walks in rounds, so that their probes and rays share queues. With `nearest` each takes
// a few leaves at first, which mostly sets a cutoff that ends its walk, and more each round after.
void search_tree(const Request& request, const TargetTree& tree, ConeTest& test,
                 kernels::TreeWalk::Level* levels, const Findings& findings) noexcept {
    ConeTest::Scratch& queue = test.scratch();
    const Collector& collector = test.collector();
    const auto walk = request.tree_kernels->walk[request.dimension - 2];
    const auto queue_size = static_cast<std::uint32_t>(collector.queue_size);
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
                const ObserverSet over =
                    walk(tree.nodes(), queue.block, some, wanted, walks, queue.probes, queue.probe_ends);
                test.flush(tree.targets(), some, over);
                walking ^= over;
            }
            for_each_observer(walking, [&](std::uint32_t observer) {
                walks[observer].cutoff = collector.cutoff(observer);
            });
        }
    }
}

} // namespace sightlane::perception
