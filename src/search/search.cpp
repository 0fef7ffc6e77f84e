#include "src/search/search.hpp"

#include "kernels/search/queue.hpp"
#include "src/search/shares.hpp"

namespace sightlane::search {
namespace {

using kernels::block_size;
using kernels::probe_width;
using kernels::probes_for;

// Costs are in probes, of a few nanoseconds each. One whose hits are ranked by distance costs several times
// more.

/// An observer with more is heavy. `nearest` is added to the second, up to the first.
constexpr std::size_t light_probes = 64;
constexpr std::size_t light_nearest_probes = 20;
static_assert(light_probes <= Nearest::least_queue_size);

constexpr std::uint64_t tree_cost_per_target = 8;
constexpr std::uint64_t tree_cost_per_observer = 40;
constexpr std::uint64_t probes_per_task = 6000;

/// Between the passes, a heavy observer's row is its number of probes and this.
constexpr std::uint32_t put_off = no_index;

constexpr float no_search_radius = std::numeric_limits<float>::infinity();

} // namespace

class Search::Run {
public:
    Run(Search& search, const Request& request, const Index& index, Findings& findings)
        : search_(search), spaces_(search.workspaces_), request_(request), index_(index),
          findings_(findings) {}

    bool first_pass() {
        const std::uint32_t count = request_.observer_count, all = probes_for(index_.seeable_count());
        const std::size_t probes_each =
            is_small(request_) ? std::min<std::size_t>(all, light_probes) + 2 : 12;
        const std::uint32_t tasks = tasks_for(count, std::uint64_t{count} * probes_each);
        if (!spaces_.reserve(request_, tasks, 0))
            return false;
        if (all > most_light_probes() && every_box_holds_all()) {
            std::fill_n(findings_.rows(), count, Row{all, put_off});
            any_heavy_ = true;
            return true;
        }
        Shares shares(count, tasks);
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            spaces_.with_collector(task, request_, findings_, index_.grids().search_radius,
                                   [&](Collector& collector) { search_light(task, shares, collector); });
        });
        return true;
    }

    bool second_pass() {
        if (!any_heavy_ || findings_.over_limit())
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

        const std::uint64_t walks = tree_cost_per_observer * heavy_count_;
        const std::uint32_t tasks =
            tasks_for(heavy_count_, uses_tree_ ? std::min(all_probes_, walks) : all_probes_);
        const auto most_candidates = static_cast<std::uint32_t>(
            std::min<std::uint64_t>(std::uint64_t{most_probes_} * probe_width, request_.target_count));
        const bool keeps_whole_probes = !uses_tree_ && request_.nearest == 0 && request_.occluders.empty();
        if (!spaces_.reserve(request_, tasks, keeps_whole_probes ? most_probes_ : most_candidates) ||
            !search_.levels_.reserve(tasks * levels_each()))
            return false;

        if (request_.nearest == 0 && !request_.occluders.empty() &&
            all_probes_ * probe_width > findings_.rays().left())
            refuse_too_many_rays(tasks);
        Shares shares(heavy_count_, tasks);
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            spaces_.with_collector(task, request_, findings_, no_search_radius, [&](Collector& collector) {
                search_heavy(task, shares, collector, [&](Places places, const Row* rows) {
                    for (const std::uint32_t place : places)
                        findings_.rows()[place] = *rows++;
                });
            });
        });
        return true;
    }

private:
    using Places = std::span<const std::uint32_t>;

    /// One task's part of the first pass.
    void search_light(std::uint32_t task, Shares& shares, Collector& collector) {
        ConeTest test(request_, index_, spaces_[task].test, collector);
        GridCandidates grid(request_, index_, test, spaces_[task].grid);
        shares.take(task, findings_, [&](std::uint32_t first, std::uint32_t count) {
            Row* const rows = findings_.rows() + first;
            for (std::uint32_t i = 0; i < count; i += 8)
                SIGHTLANE_PREFETCH(rows + i);
            test.load(first, count, rows);
            ObserverSet heavy = grid.search_light(first, most_light_probes());
            heavy |= std::exchange(collector.inconclusive, 0);
            for_each_observer(heavy, [&](std::uint32_t observer) {
                rows[observer] = {has_search_radius() ? 0 : spaces_[task].grid.probe_counts[observer],
                                  put_off};
            });
            if (heavy != 0 && !any_heavy_)
                any_heavy_ = true;
        });
    }

    /// One task's part of the second pass. It calls `done(places, rows)` after each block.
    template <class Done>
    void search_heavy(std::uint32_t task, Shares& shares, Collector& collector, Done done) const {
        ConeTest test(request_, index_, spaces_[task].test, collector);
        GridCandidates grid(request_, index_, test, spaces_[task].grid);
        shares.take(task, findings_, [&](std::uint32_t first, std::uint32_t count) {
            const Places places(search_.heavy_.data() + first, count);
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
        heavy_count_ = static_cast<std::uint32_t>(next - search_.heavy_.data());
        assert(heavy_count_ != 0);
        return true;
    }

    /// The first pass has not seen the whole boxes, so a sample stands for them.
    void estimate_probes() {
        std::uint32_t places[block_size];
        const std::uint32_t samples = std::min(heavy_count_, block_size);
        for (std::uint32_t i = 0; i < samples; ++i)
            places[i] = search_.heavy_[static_cast<std::size_t>(std::uint64_t{i} * heavy_count_ / samples)];
        AllPairs counter(request_);
        ConeTest test(request_, index_, spaces_[0].test, counter);
        test.load({places, samples}, nullptr);
        all_probes_ =
            GridCandidates(request_, index_, test, spaces_[0].grid).count_probes() / samples * heavy_count_;
        most_probes_ = probes_for(request_.target_count);
    }

    [[nodiscard]] bool tree_pays() const {
        const std::uint64_t cost =
            tree_cost_per_target * index_.seeable_count() + tree_cost_per_observer * heavy_count_;
        if (is_small(request_))
            return false;
        if (request_.nearest != 0)
            return 4 * all_probes_ > cost;
        // The tree tests about four candidates for each hit, at twice the price.
        constexpr double cost_per_hit = 8.0 / probe_width;
        return all_probes_ > cost &&
               static_cast<double>(all_probes_) * (1 - cost_per_hit * hits_per_probe()) >
                   static_cast<double>(cost);
    }

    /// Among the heavy observers, by a sample in which each one's chance follows its probes.
    [[nodiscard]] double hits_per_probe() const {
        const std::uint32_t samples = std::min(heavy_count_ / 16 + 1, 32U);
        const Row* const rows = findings_.rows();
        double sum = 0;
        std::uint64_t probes_passed = 0;
        const std::uint32_t* place = search_.heavy_.data();
        for (std::uint64_t sample = 0; sample < samples; ++sample) {
            while (probes_passed + rows[*place].first <= all_probes_ / (2 * samples) * (2 * sample + 1))
                probes_passed += rows[*place++].first;
            AllPairs counter(request_);
            ConeTest test(request_, index_, spaces_[0].test, counter);
            test.load({place, 1}, nullptr);
            GridCandidates(request_, index_, test, spaces_[0].grid).search_heavy(findings_);
            sum += static_cast<double>(counter.hit_count) / rows[*place].first;
        }
        return sum / samples;
    }

    /// Puts the findings over their limit if the heavy observers' rays would. Casting rays up to the limit
    /// would take seconds, and counting them takes a small part of that.
    void refuse_too_many_rays(std::uint32_t tasks) const {
        const std::uint64_t left = findings_.rays().left();
        std::atomic<std::uint64_t> rays{0};
        Shares shares(heavy_count_, tasks);
        run_tasks(request_.executor, tasks, [&](std::uint32_t task) {
            AllPairs counter(request_);
            search_heavy(task, shares, counter, [&](Places /*places*/, const Row* /*rows*/) {
                if (const std::uint64_t total = rays += std::exchange(counter.hit_count, 0); total > left)
                    findings_.count_rays(total);
            });
        });
    }

    [[nodiscard]] std::size_t most_light_probes() const {
        const std::size_t for_nearest = light_nearest_probes + request_.nearest;
        return request_.nearest != 0 ? std::min(for_nearest, light_probes) : light_probes;
    }

    [[nodiscard]] bool has_search_radius() const { return index_.grids().search_radius < no_search_radius; }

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

    Search& search_;
    Workspaces& spaces_;
    const Request& request_;
    const Index& index_;
    Findings& findings_;

    // The heavy observers, and the probes that the grid has for them.
    std::atomic<bool> any_heavy_{false};
    std::uint32_t heavy_count_ = 0, most_probes_ = 0;
    std::uint64_t all_probes_ = 0;
    bool uses_tree_ = false;
};

bool Search::run(const Request& request, const Index& index, Findings& findings) noexcept {
    Run run(*this, request, index, findings);
    return run.first_pass() && run.second_pass();
}

} // namespace sightlane::search
