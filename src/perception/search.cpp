#include "src/perception/search.hpp"

#include "src/core/tasks.hpp"
#include "src/perception/all_pairs.hpp"
#include "src/perception/closest.hpp"
#include "src/perception/nearest.hpp"
#include "src/perception/runs.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

using kernels::block_size;
using kernels::probe_width;

// Costs are in probes, of a few nanoseconds each. One whose hits are ranked by distance costs several times
// more.

/// An observer with more is heavy. `nearest` is added to the second, up to the first.
constexpr std::size_t light_probes = 64;
constexpr std::size_t light_nearest_probes = 20;
static_assert(light_probes <= Nearest::least_queue_size);

constexpr std::uint64_t tree_cost_per_target = 8;
constexpr std::uint64_t tree_cost_per_observer = 40;
constexpr std::uint64_t probes_per_task = 6000;

/// In the first pass, a heavy observer's row holds its probes and this.
constexpr std::uint32_t put_off = no_index;

/// Counts the pairs in the cones, and keeps none.
class Counter final : public Collector {
public:
    void add(const Hits& hits, Row* /*rows*/) noexcept override { total += hits.count; }

    std::uint64_t total = 0;
};

/// Hands out stretches of a block or less to tasks: many to each, since crowds make some much dearer than
/// others.
class Shares {
public:
    Shares(std::uint32_t count, std::uint32_t tasks)
        : count_(count), size_(tasks == 1 ? count : (count - 1) / (16 * tasks) + 1) {
        if (size_ > block_size && tasks != 1)
            size_ -= size_ % block_size;
        taken_.store(tasks * size_, std::memory_order_relaxed);
    }

    /// Calls `visit(first, count)` until all are taken, or the findings are over their limit.
    template <class Visit>
    void take(std::uint32_t task, const Findings& findings, Visit visit) {
        for (std::uint32_t first = task * size_; first < count_;
             first = taken_.fetch_add(size_, std::memory_order_relaxed)) {
            const std::uint32_t end = std::min(first + size_, count_);
            for (std::uint32_t i = first; i < end && !findings.over_limit(); i += block_size)
                visit(i, std::min(block_size, end - i));
            if (end == count_)
                break;
        }
    }

private:
    std::uint32_t count_, size_;
    alignas(64) std::atomic<std::uint32_t> taken_;
};

} // namespace

class Search::Run {
public:
    Run(Search& search, const Request& request, const Index& index, Findings& findings)
        : search_(search), request_(request), index_(index), findings_(findings) {}

    bool search_light() {
        const std::uint64_t probes_each =
            is_small(request_) ? std::min<std::uint64_t>(probes_for(request_.target_count), light_probes) + 2
                               : 12;
        const std::uint32_t tasks = tasks_for(request_.observer_count, request_.observer_count * probes_each);
        if (!reserve(tasks))
            return false;
        const std::size_t most_probes = request_.nearest != 0
                                            ? std::min(light_nearest_probes + request_.nearest, light_probes)
                                            : light_probes;
        if (const std::uint32_t all = probes_for(index_.seeable_count());
            all > most_probes && every_box_holds_all()) {
            heavy_count_ = request_.observer_count;
            std::fill_n(findings_.rows(), heavy_count_, Row{all, put_off});
            return true;
        }
        Shares shares(request_.observer_count, tasks);
        std::atomic<std::uint32_t> heavy_count{0};
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            with_collector(task, [&](Collector& collector) {
                Workspace& space = search_.workspaces_[task];
                ConeTest test(request_, index_, space.test, collector);
                GridCandidates grid(request_, index_, test, space.grid);
                shares.take(task, findings_, [&](std::uint32_t first, std::uint32_t count) {
                    Row* const rows = findings_.rows() + first;
                    for (std::uint32_t i = 0; i < count; i += 8)
                        SIGHTLANE_PREFETCH(rows + i);
                    test.load(first, count, rows);
                    ObserverSet heavy = grid.search_light(first, most_probes);
                    heavy |= std::exchange(collector.inconclusive, 0);
                    for_each_observer(heavy, [&](std::uint32_t observer) {
                        rows[observer] = {has_search_radius() ? 0 : space.grid.probe_counts[observer],
                                          put_off};
                    });
                    if (heavy != 0)
                        heavy_count.fetch_add(static_cast<std::uint32_t>(std::popcount(heavy)),
                                              std::memory_order_relaxed);
                });
            });
        });
        heavy_count_ = heavy_count.load(std::memory_order_relaxed);
        return true;
    }

    bool search_heavy() {
        if (heavy_count_ == 0 || findings_.over_limit())
            return true;
        if (!list_heavy())
            return false;
        if (has_search_radius())
            estimate_probes();
        uses_tree_ = tree_pays();
        if (uses_tree_) {
            if (!search_.tree_.build(request_, index_))
                return false;
            findings_.switch_to_tree(search_.tree_.targets().index);
        }

        const std::uint64_t most_candidates =
            std::min<std::uint64_t>(std::uint64_t{most_probes_} * probe_width, request_.target_count);
        if (request_.nearest != 0)
            carried_k_ =
                static_cast<std::uint32_t>(std::min<std::uint64_t>(request_.nearest, most_candidates));
        else
            long_row_ = static_cast<std::size_t>(uses_tree_ || request_.unpacks_hits() ? most_candidates
                                                                                       : most_probes_);
        const std::uint32_t tasks =
            tasks_for(heavy_count_, uses_tree_ ? std::min(all_probes_, heavy_count_ * tree_cost_per_observer)
                                               : all_probes_);
        if (!reserve(tasks))
            return false;

        // Casting the rays up to the limit would take seconds, and counting them takes a small part of that.
        if (request_.nearest == 0 && !request_.occluders.empty() &&
            all_probes_ * probe_width > findings_.rays_left())
            count_rays(tasks);
        Shares shares(heavy_count_, tasks);
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            with_collector(task, [&](Collector& collector) {
                search_shares(task, shares, collector,
                              [&](std::span<const std::uint32_t> places, const Row* rows) {
                                  for (const std::uint32_t place : places)
                                      findings_.rows()[place] = *rows++;
                              });
            });
        });
        return true;
    }

private:
    [[nodiscard]] bool every_box_holds_all() const {
        return request_.nearest != 0 && request_.where == nullptr && request_.eyes_are_targets &&
               !has_search_radius() && index_.grids().fine.cell_count == 1 &&
               index_.grids().coarse.cell_count == 1;
    }

    [[nodiscard]] std::uint32_t tasks_for(std::uint32_t observers, std::uint64_t probes) const {
        const std::uint64_t with_rays = request_.occluders.empty() ? probes : 4 * probes;
        const auto work = static_cast<std::size_t>(std::min(with_rays, max_tasks * probes_per_task));
        return std::min(task_count(request_.executor, work, probes_per_task), observers);
    }

    [[nodiscard]] std::size_t levels_each() const {
        return uses_tree_ ? std::size_t{block_size} * search_.tree_.depth() : 0;
    }

    [[nodiscard]] bool wants_closest() const { return request_.nearest == 1 && request_.occluders.empty(); }
    [[nodiscard]] bool wants_lists() const { return request_.nearest != 0 && !wants_closest(); }

    [[nodiscard]] std::size_t unpacked_each() const {
        return wants_lists()                ? Nearest::unpacked_size(request_.nearest)
               : request_.occluders.empty() ? 0
                                            : AllPairs::unpacked_size;
    }

    [[nodiscard]] std::size_t neighbours_each() const {
        return wants_lists() ? Nearest::neighbours_size(carried_k_) : 0;
    }

    bool reserve(std::size_t tasks) {
        return search_.workspaces_.grow(tasks) &&
               search_.walls_.grow(request_.occluders.empty() ? 0 : tasks) &&
               search_.unpacked_.grow(tasks * unpacked_each()) &&
               search_.neighbours_.reserve(tasks * neighbours_each()) &&
               search_.long_slots_.reserve(tasks * long_row_) &&
               search_.long_seen_.reserve(tasks * long_row_) &&
               search_.levels_.reserve(tasks * levels_each());
    }

    template <class Use>
    void with_collector(std::size_t task, Use use) const {
        WallFilter::Scratch* const walls = request_.occluders.empty() ? nullptr : &search_.walls_[task];
        std::uint32_t* const unpacked = search_.unpacked_.data() + task * unpacked_each();
        const float search_radius =
            carried_k_ == 0 ? index_.grids().search_radius : std::numeric_limits<float>::infinity();
        if (wants_closest()) {
            Closest collector(request_, findings_, search_radius);
            use(collector);
        } else if (request_.nearest != 0) {
            Nearest collector(request_, findings_,
                              {walls, unpacked, search_.neighbours_.data() + task * neighbours_each()},
                              carried_k_, search_radius);
            use(collector);
        } else {
            AllPairs collector(request_, findings_, walls, unpacked,
                               {{search_.long_slots_.data() + task * long_row_, long_row_},
                                search_.long_seen_.data() + task * long_row_});
            use(collector);
        }
    }

    bool list_heavy() {
        if (!search_.heavy_.reserve(request_.observer_count))
            return false;
        std::uint32_t* next = search_.heavy_.data();
        for (std::uint32_t place = 0; place < request_.observer_count; ++place)
            if (const Row row = findings_.rows()[place]; row.count == put_off) {
                *next++ = place;
                all_probes_ += row.first;
                most_probes_ = std::max(most_probes_, row.first);
            }
        assert(next == search_.heavy_.data() + heavy_count_);
        return true;
    }

    [[nodiscard]] bool has_search_radius() const {
        return index_.grids().search_radius < std::numeric_limits<float>::infinity();
    }

    /// The first pass has not seen the whole boxes, so a sample stands for them.
    void estimate_probes() {
        std::uint32_t places[block_size];
        const std::uint32_t samples = std::min(heavy_count_, block_size);
        for (std::uint32_t i = 0; i < samples; ++i)
            places[i] = search_.heavy_[static_cast<std::size_t>(std::uint64_t{i} * heavy_count_ / samples)];
        Counter unused;
        ConeTest test(request_, index_, search_.workspaces_[0].test, unused);
        test.load({places, samples}, nullptr);
        all_probes_ = GridCandidates(request_, index_, test, search_.workspaces_[0].grid).count_probes() /
                      samples * heavy_count_;
        most_probes_ = probes_for(request_.target_count);
    }

    [[nodiscard]] bool tree_pays() const {
        const std::uint64_t build = tree_cost_per_target * index_.seeable_count();
        const std::uint64_t walks = tree_cost_per_observer * heavy_count_;
        if (is_small(request_))
            return false;
        if (request_.nearest != 0)
            return 4 * all_probes_ > build + walks;
        if (all_probes_ <= build + walks)
            return false;
        // The tree tests about four candidates for each pair, at twice the price. A sample, in which an
        // observer's chance follows its probes, tells how many pairs there are.
        const std::uint32_t samples = std::min(heavy_count_ / 16 + 1, 32U);
        double pairs = 0;
        std::uint64_t probes_passed = 0;
        const std::uint32_t* place = search_.heavy_.data();
        for (std::uint64_t sample = 0; sample < samples; ++sample) {
            while (probes_passed + findings_.rows()[*place].first <=
                   all_probes_ / (2 * samples) * (2 * sample + 1))
                probes_passed += findings_.rows()[*place++].first;
            Counter counter;
            ConeTest test(request_, index_, search_.workspaces_[0].test, counter);
            test.load({place, 1}, nullptr);
            GridCandidates(request_, index_, test, search_.workspaces_[0].grid).search_heavy(findings_);
            pairs += static_cast<double>(counter.total) / findings_.rows()[*place].first;
        }
        const double probes_per_pair = 8.0 / probe_width;
        return static_cast<double>(all_probes_) * (1 - probes_per_pair * pairs / samples) >
               static_cast<double>(build + walks);
    }

    /// Calls `done(places, rows)` after each block.
    template <class Done>
    void search_shares(std::uint32_t task, Shares& shares, Collector& collector, Done done) const {
        Workspace& space = search_.workspaces_[task];
        ConeTest test(request_, index_, space.test, collector);
        GridCandidates grid(request_, index_, test, space.grid);
        shares.take(task, findings_, [&](std::uint32_t first, std::uint32_t count) {
            const std::span<const std::uint32_t> places(search_.heavy_.data() + first, count);
            Row rows[block_size] = {};
            test.load(places, rows);
            if (uses_tree_)
                search_tree(request_, search_.tree_, test, search_.levels_.data() + task * levels_each(),
                            findings_);
            else
                grid.search_heavy(findings_);
            done(places, rows);
        });
    }

    /// Puts the findings over their limit if the heavy observers' rays would.
    void count_rays(std::uint32_t tasks) const {
        const std::uint64_t left = findings_.rays_left();
        std::atomic<std::uint64_t> rays{0};
        Shares shares(heavy_count_, tasks);
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            Counter counter;
            search_shares(
                task, shares, counter, [&](std::span<const std::uint32_t> /*places*/, const Row* /*rows*/) {
                    const std::uint64_t more = std::exchange(counter.total, 0);
                    if (const std::uint64_t total = rays.fetch_add(more, std::memory_order_relaxed) + more;
                        total > left)
                        findings_.count_rays(total);
                });
        });
    }

    Search& search_;
    const Request& request_;
    const Index& index_;
    Findings& findings_;

    // The heavy observers, and the probes that the grid has for them.
    std::uint32_t heavy_count_ = 0;
    std::uint32_t most_probes_ = 0;
    std::uint64_t all_probes_ = 0;

    bool uses_tree_ = false;
    std::uint32_t carried_k_ = 0; ///< The most that `Nearest` keeps for an unfinished observer,
    std::size_t long_row_ = 0;    ///< and that `AllPairs` does.
};

bool Search::run(const Request& request, const Index& index, Findings& findings) noexcept {
    Run run(*this, request, index, findings);
    return run.search_light() && run.search_heavy();
}

} // namespace sightlane::perception
