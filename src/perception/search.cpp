#include "src/perception/search.hpp"

#include "src/tasks.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

using kernels::block_size;
using kernels::Run;

/// Searches one block of observers after another. It queues the runs of many observers and scans them in one
/// go.
class BlockSearch {
public:
    BlockSearch(const World& world, const Index& index, Output& output, Workspace& space,
                std::uint32_t nearest, Nearest::Candidate* candidates)
        : world_(world), index_(index), output_(output), space_(space),
          nearest_(world, index.targets(), nearest, candidates), scan_{&index.targets(), &space.aims,
                                                                       space.runs,       0,
                                                                       nearest != 0,     space.hits,
                                                                       space.ends} {}

    /// `first` counts in the index's order of observers.
    void search(std::uint32_t first, std::uint32_t count) {
        aim(first, count);
        load_filters(first, count);
        for (std::uint32_t next = 0; next < count && !output_.over_limit();) {
            const std::uint32_t end = queue_runs(next, count, first + count);
            if (end != next)
                finish_queued(next, end);
            else
                search_alone(next);
            next = std::max(end, next + 1);
        }
    }

private:
    void aim(std::uint32_t first, std::uint32_t count) {
        const std::uint32_t* const order = index_.observer_order();
        kernels::Call call;
        call.count = count;
        call.singles = 0;
        auto* spare = space_.gathered;
        const auto feed = [&](unsigned argument, const Input<float>& input) {
            bind(call, argument, input, first);
            if (order != nullptr && !input.single)
                for (int c = 0; c < input.width; ++c) {
                    gather(input, c, order, first, count, *spare);
                    call.inputs[argument][c] = *spare++;
                }
        };
        if (order == index_.targets().index) {
            for (int c = 0; c < world_.dimension; ++c)
                call.inputs[0][c] = index_.targets().position[c] + first;
        } else {
            feed(0, world_.eye);
        }
        feed(1, world_.forward);
        feed(2, world_.cone);
        if (world_.shaped) {
            feed(3, world_.vertical_fov_degrees);
            feed(4, world_.up);
        }
        world_.kernels->aim(index_.plan().grid, call, world_.shaped, space_.aims);
    }

    void load_filters(std::uint32_t first, std::uint32_t count) {
        const std::uint32_t* const order = index_.observer_order();
        kernels::Aims& aims = space_.aims;
        if (order != nullptr)
            std::copy_n(order + first, count, space_.observers);
        else
            for (std::uint32_t i = 0; i < block_size; ++i)
                space_.observers[i] = first + i;
        if (world_.same_index)
            std::copy_n(space_.observers, block_size, aims.self);
        else
            gather(world_.self, 0, order, first, count, aims.self);

        if (world_.layers.single && world_.sees_layers.single &&
            (world_.layers.at(0, 0) & world_.sees_layers.at(0, 0)) != 0)
            return;
        gather(world_.sees_layers, 0, order, first, count, aims.sees_layers);
        const std::uint32_t present = world_.layers.single ? world_.layers.at(0, 0) : ~0U;
        for (std::uint32_t i = 0; i < count; ++i)
            if ((aims.sees_layers[i] & present) == 0)
                aims.cells[0][i] = aims.cells[1][i] = aims.cells[2][i] = 0;
    }

    /// Calls `visit(first, count)` for the sorted targets in each row of cells of an observer's box, and for
    /// the oversized ones. It pads with empty rows up to `least_rows`, to give the loop one length to
    /// predict.
    template <class Visit>
    SIGHTLANE_INLINE void for_each_run(std::uint32_t observer, std::uint32_t least_rows, Visit visit) const {
        const Plan& plan = index_.plan();
        const kernels::Aims& aims = space_.aims;
        const std::uint32_t* const starts = index_.starts();
        const auto [along, across, above] = plan.order;
        const kernels::GridAxis row_axis = plan.grid.axes[across];
        const kernels::GridAxis layer_axis = plan.grid.axes[above];

        const std::uint32_t row_length = plan.grid.axes[along].mask + 1;
        const std::uint32_t first = aims.first_cell[along][observer];
        const std::uint32_t end = first + aims.cells[along][observer];
        const std::uint32_t first_row = aims.first_cell[across][observer];
        const std::uint32_t rows = aims.cells[across][observer];
        const std::uint32_t layers = aims.cells[above][observer];
        for (std::uint32_t l = 0; l < layers; ++l) {
            const std::uint32_t layer = (aims.first_cell[above][observer] + l) & layer_axis.mask;
            const std::uint32_t* const plane = starts + (layer << layer_axis.shift);
            const auto row_of = [&](std::uint32_t r) {
                return plane + (((first_row + r) & row_axis.mask) << row_axis.shift);
            };
            const std::uint32_t unwrapped_end = std::min(end, row_length);
            for (std::uint32_t r = 0; r < std::max(rows, least_rows); ++r) {
                const std::uint32_t* const row = row_of(r);
                visit(row[first], (row[unwrapped_end] - row[first]) & (r < rows ? ~0U : 0U));
            }
            if (end > row_length) [[unlikely]]
                for (std::uint32_t r = 0; r < rows; ++r)
                    visit(row_of(r)[0], row_of(r)[end - row_length] - row_of(r)[0]);
        }
        const std::uint32_t* const oversized = starts + plan.grid.cell_count;
        if (oversized[1] != oversized[0] && layers != 0) [[unlikely]]
            visit(oversized[0], oversized[1] - oversized[0]);
    }

    /// Queues observers from `next` on while they fit, and returns the first that does not.
    std::uint32_t queue_runs(std::uint32_t next, std::uint32_t count, std::uint32_t /*following*/) {
        const Plan& plan = index_.plan();
        const std::uint32_t least_rows = plan.grid.axes[plan.order[1]].mask != 0 ? 3 : 1;
        Run* queued = space_.runs;
        std::uint32_t candidates = 0;
        for (; next < count; ++next) {
            const std::uint64_t most_runs =
                (2 * std::uint64_t{space_.aims.cells[plan.order[1]][next]} + least_rows) *
                    space_.aims.cells[plan.order[2]][next] +
                1;
            if (most_runs > static_cast<std::uint64_t>(space_.runs + Workspace::max_runs - queued))
                break;
            Run* run = queued;
            for_each_run(next, least_rows, [&](std::uint32_t first, std::uint32_t length) {
                *run = {first, length, next};
                run += length != 0 ? 1 : 0;
                candidates += length;
            });
            if (candidates > Workspace::max_candidates)
                break;
            queued = run;
            space_.ends[next] = 0;
        }
        scan_.run_count = static_cast<std::size_t>(queued - space_.runs);
        return next;
    }

    std::uint32_t scan() { return scan_.run_count != 0 ? world_.kernels->scan(scan_) : 0; }

    void finish_queued(std::uint32_t first, std::uint32_t end) {
        std::uint32_t total = scan();
        if (scan_.want_slots)
            total = keep_nearest(first, end);
        std::uint32_t place = 0;
        if (std::uint32_t* const out = output_.claim(total, place))
            std::copy_n(space_.hits, total, out);
        Row* const rows = output_.rows();
        for (std::uint32_t i = first, before = 0; i < end; ++i) {
            const std::uint32_t after = std::max(before, space_.ends[i]);
            rows[space_.observers[i]] = {place + before, after - before};
            before = after;
        }
    }

    /// Turns each observer's slots into its nearest targets, in place.
    std::uint32_t keep_nearest(std::uint32_t first, std::uint32_t end) {
        std::uint32_t kept = 0;
        for (std::uint32_t i = first, before = 0; i < end; ++i) {
            const std::uint32_t after = std::max(before, space_.ends[i]);
            nearest_.offer(space_.observers[i], space_.hits + before, after - before);
            space_.ends[i] = kept + nearest_.size();
            nearest_.take(space_.hits + kept);
            kept = space_.ends[i];
            before = after;
        }
        return kept;
    }

    /// Scans one observer's runs in pieces that fit the workspace, and calls `use(hit_count)` after each.
    template <class Use>
    void scan_in_pieces(std::uint32_t observer, Use use) {
        std::uint32_t room = Workspace::max_candidates;
        scan_.run_count = 0;
        for_each_run(observer, 0, [&](std::uint32_t first, std::uint32_t length) {
            while (length != 0) {
                const std::uint32_t piece = std::min(length, room);
                space_.runs[scan_.run_count++] = {first, piece, observer};
                first += piece;
                length -= piece;
                room -= piece;
                if (room == 0 || scan_.run_count == Workspace::max_runs) {
                    use(scan());
                    room = Workspace::max_candidates;
                    scan_.run_count = 0;
                }
            }
        });
        use(scan());
    }

    /// For an observer that fills the workspace by itself. Its row must be in one piece, so it is counted
    /// first.
    void search_alone(std::uint32_t observer) {
        Row& row = output_.rows()[space_.observers[observer]];
        if (scan_.want_slots) {
            scan_in_pieces(observer, [&](std::uint32_t hits) {
                nearest_.offer(space_.observers[observer], space_.hits, hits);
            });
            row.count = nearest_.size();
            nearest_.take(output_.claim(row.count, row.first));
            return;
        }
        row.count = 0;
        scan_in_pieces(observer, [&](std::uint32_t hits) { row.count += hits; });
        if (std::uint32_t* out = output_.claim(row.count, row.first))
            scan_in_pieces(observer, [&](std::uint32_t hits) { out = std::copy_n(space_.hits, hits, out); });
    }

    const World& world_;
    const Index& index_;
    Output& output_;
    Workspace& space_;
    Nearest nearest_;
    kernels::Scan scan_;
};

} // namespace

bool Search::prepare(const World& world, std::uint32_t nearest) noexcept {
    // A task should get some tens of microseconds: about 500 observers in a grid, or 100,000 tests without
    // one.
    const std::size_t tests_each = is_small(world) ? world.target_count + std::size_t{32} : 200;
    tasks_ = std::min(task_count(world.executor, world.observer_count * tests_each, 100'000),
                      world.observer_count);
    nearest_ = nearest;
    return workspaces_.grow(tasks_) && candidates_.reserve(tasks_ * Nearest::capacity(nearest));
}

void Search::run(const World& world, const Index& index, Output& output) noexcept {
    const std::uint32_t count = world.observer_count;
    // Many shares a task, since crowds make some much dearer than others.
    const std::uint32_t fair_share = tasks_ == 1 ? count : (count - 1) / (32 * tasks_) + 1;
    const std::uint32_t share =
        fair_share < block_size || tasks_ == 1 ? fair_share : fair_share / block_size * block_size;
    std::atomic<std::uint32_t> taken{tasks_ * share};
    run_tasks(world.executor, tasks_, [&](std::uint32_t task) {
        BlockSearch blocks(world, index, output, workspaces_[task], nearest_,
                           candidates_.data() + task * Nearest::capacity(nearest_));
        for (std::uint32_t first = task * share; first < count;
             first = taken.fetch_add(share, std::memory_order_relaxed)) {
            const std::uint32_t end = std::min(first + share, count);
            for (std::uint32_t i = first; i < end && !output.over_limit(); i += block_size)
                blocks.search(i, std::min(block_size, end - i));
            if (end == count)
                break;
        }
    });
}

} // namespace sightlane::perception
