#include "src/perception/search.hpp"

#include "src/core/tasks.hpp"
#include "src/perception/runs.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

using kernels::block_size;
using kernels::Probes;
using kernels::usual_rows;

/// Searches one block of observers after another. It queues the probes of many observers and tests them in
/// one go.
class BlockSearch {
public:
    BlockSearch(const Request& request, const Index& index, Findings& findings, Workspace& space,
                std::span<Nearest::Candidate> candidates)
        : request_(request), index_(index), findings_(findings), space_(space), probes_(space.probes),
          runs_(index, space.block), nearest_(request, index.targets(), candidates), limit_(request.nearest),
          grid_(index.grid()) {}

    [[nodiscard]] bool outgrown() const { return nearest_.outgrown(); }

    /// `first` counts in the index's order of observers. With a horizon, those that find too few within it
    /// look again, further each time.
    void search(std::uint32_t first, std::uint32_t count) {
        rows_ = findings_.rows() + first;
        load_filters(first, count);
        grid_.search_radius = index_.grid().search_radius;
        unfinished_ = ~std::uint64_t{0} >> (block_size - count);
        for (int round = 1; !findings_.over_limit(); ++round) {
            prepare_observers(first, count);
            search_prepared(count);
            if (!in_rounds() || unfinished_ == 0)
                return;
            grid_.search_radius = round < 6 ? grid_.search_radius * 3 : unlimited;
        }
    }

private:
    [[nodiscard]] bool in_rounds() const { return index_.grid().search_radius != unlimited; }

    void search_prepared(std::uint32_t count) {
        for (std::uint32_t next = 0; next < count && !findings_.over_limit();) {
            const std::uint32_t end = queue(next, count);
            if (end != next)
                finish_queued(next, end);
            else
                search_alone(next);
            next = std::max(end, next + 1);
        }
    }

    void prepare_observers(std::uint32_t first, std::uint32_t count) {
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
            for (int c = 0; c < request_.dimension; ++c)
                call.inputs[0][c] = index_.targets().position[c] + first;
        } else {
            feed(0, request_.eye);
        }
        if (!index_.forward().single)
            bind(call, 1, index_.forward(), first);
        else
            feed(1, request_.forward);
        feed(2, request_.cone);
        if (request_.shaped) {
            feed(3, request_.vertical_fov_degrees);
            feed(4, request_.up);
        }
        request_.kernels->prepare_observers(grid_, call, request_.shaped, space_.block);
    }

    void load_filters(std::uint32_t first, std::uint32_t count) {
        const std::uint32_t* const order = index_.observer_order();
        kernels::ObserverBlock& block = space_.block;
        if (order != nullptr)
            std::copy_n(order + first, count, space_.observers);
        else
            for (std::uint32_t i = 0; i < block_size; ++i)
                space_.observers[i] = first + i;
        if (request_.same_index)
            std::copy_n(space_.observers, block_size, block.self);
        else
            gather(request_.self, 0, order, first, count, block.self);

        // An observer that wants none of the layers there are is left out of the search.
        gather(request_.sees_layers, 0, order, first, count, block.sees_layers);
        std::fill(block.sees_layers + count, block.sees_layers + block_size, 0U);
        if (const std::uint32_t present = request_.layers.at(0, 0); request_.layers.single && present != ~0U)
            for (std::uint32_t& wanted : block.sees_layers)
                wanted &= present;
    }

    /// Queues any box, and returns the place after its probes, or one past the capacity if they do not fit.
    SIGHTLANE_NOINLINE std::size_t queue_box(std::size_t at, std::uint32_t observer) {
        Probes& probes = probes_;
        runs_.for_each(observer, [&](std::uint32_t first, std::uint32_t length) {
            for (; length > short_run && at <= Probes::capacity; first += short_run, length -= short_run)
                at = queue_short_run(probes, at, observer, first, short_run);
            if (at <= Probes::capacity)
                at = queue_short_run(probes, at, observer, first, length);
            return at <= Probes::capacity;
        });
        return at;
    }

    /// Queues observers from `next` on while they fit, and returns the first that does not. The usual box, of
    /// three short runs, takes no branch that depends on it.
    SIGHTLANE_NOINLINE std::uint32_t queue(std::uint32_t next, std::uint32_t count) {
        Workspace& space = space_;
        const std::uint32_t* const starts = index_.starts();
        const std::uint32_t usual_limit = runs_.any_oversized() ? 0 : short_run;
        std::size_t queued = 0;
        for (std::size_t observer = next; observer < count; ++observer, ++next) {
            std::uint32_t first[usual_rows];
            std::uint32_t length[usual_rows];
            std::uint32_t all_lengths = 0;
            SIGHTLANE_UNROLL(3)
            for (std::size_t row = 0; row < usual_rows; ++row) {
                first[row] = starts[space.block.row_keys[row][0][observer]];
                length[row] = starts[space.block.row_keys[row][1][observer]] - first[row];
                all_lengths |= length[row];
            }
            std::size_t at = queued;
            if (all_lengths < usual_limit) [[likely]] {
                SIGHTLANE_UNROLL(3)
                for (std::size_t row = 0; row < usual_rows; ++row)
                    at = queue_short_run(space.probes, at, next, first[row], length[row]);
            } else {
                at = queue_box(at, next);
            }
            if (at > Probes::capacity)
                break;
            queued = at;
            space.probe_ends[observer] = static_cast<std::uint32_t>(at);
        }
        probes_.count = queued;
        return next;
    }

    /// Leaves the probes that hit in the queue, and returns the number of hits.
    std::uint32_t test() {
        const kernels::ObserverBlock& block = space_.block;
        (block.screenable ? request_.screen_probes : request_.kernels->test)(index_.targets(), block,
                                                                             probes_);
        return request_.kernels->collect(index_.targets(), block, probes_);
    }

    void keep_probes(Findings::Claim& claim) const {
        claim.slots = std::copy_n(probes_.slots, probes_.count, claim.slots);
        claim.seen = std::copy_n(probes_.seen, probes_.count, claim.seen);
    }

    /// In order of distance, so each is a probe of its own.
    void keep_nearest(std::uint32_t observer, Findings::Claim& claim) {
        const std::uint32_t count = nearest_.size();
        rows_[observer] = {claim.first_pair, count};
        claim.first_pair += count;
        if (claim.slots == nullptr)
            return nearest_.clear();
        nearest_.take(claim.slots);
        claim.slots += count;
        claim.seen = std::fill_n(claim.seen, count, std::uint16_t{1});
    }

    /// Calls `visit(observer, hits)` for tested observers.
    template <class Visit>
    void for_each_tested(std::uint32_t first, std::uint32_t end, Visit visit) const {
        for (std::uint32_t i = first, before = 0; i < end; ++i) {
            const std::uint32_t after = probes_.hits_before[space_.probe_ends[i]];
            visit(i, after - before);
            before = after;
        }
    }

    void finish_queued(std::uint32_t first, std::uint32_t end) {
        const std::uint32_t hits = test();
        if (limit_ != 0)
            return finish_nearest(first, end);
        Findings::Claim claim = findings_.claim(static_cast<std::uint32_t>(probes_.count), hits);
        if (claim.slots != nullptr)
            keep_probes(claim);
        for_each_tested(
            first, end,
            [rows = rows_, pair = claim.first_pair](std::uint32_t observer, std::uint32_t count) mutable {
                rows[observer] = {pair, count};
                pair += count;
            });
    }

    [[nodiscard]] bool ends_within_horizon(std::uint32_t observer) const {
        return !(request_.cone.at(1, space_.observers[observer]) > grid_.search_radius);
    }

    void start_nearest(std::uint32_t observer) {
        if (!ends_within_horizon(observer))
            nearest_.look_within(grid_.search_radius);
    }

    /// Records one observer's nearest by themselves, unless a nearer one could lie beyond the horizon.
    void conclude_nearest(std::uint32_t observer) {
        const std::uint64_t bit = std::uint64_t{1} << observer;
        if ((unfinished_ & bit) == 0 || (nearest_.size() < limit_ && !ends_within_horizon(observer)))
            return nearest_.clear();
        unfinished_ &= ~bit;
        space_.block.sees_layers[observer] = 0;
        Findings::Claim claim = findings_.claim(nearest_.size(), nearest_.size());
        keep_nearest(observer, claim);
    }

    /// Without rounds the counts are known beforehand, and one claim serves all.
    void finish_nearest(std::uint32_t first, std::uint32_t end) {
        std::uint32_t kept = 0;
        if (!in_rounds())
            for_each_tested(first, end, [&](std::uint32_t /*observer*/, std::uint32_t hits) {
                kept += std::min(hits, limit_);
            });
        Findings::Claim claim = findings_.claim(kept, kept);
        std::size_t probe = 0;
        for_each_tested(first, end, [&](std::uint32_t observer, std::uint32_t hits) {
            if (in_rounds())
                start_nearest(observer);
            probe +=
                nearest_.offer(space_.observers[observer], probes_.slots + probe, probes_.seen + probe, hits);
            in_rounds() ? conclude_nearest(observer) : keep_nearest(observer, claim);
        });
    }

    /// Tests one observer's runs a queue at a time, and calls `use(hits)` after each.
    template <class Use>
    void test_in_pieces(std::uint32_t observer, Use use) {
        probes_.count = 0;
        runs_.for_each(observer, [&](std::uint32_t first, std::uint32_t length) {
            for (std::uint32_t done = 0; done < length; done += short_run) {
                probes_.count = queue_short_run(probes_, probes_.count, observer, first + done,
                                                std::min(length - done, short_run));
                if (probes_.count > Probes::capacity) {
                    use(test());
                    probes_.count = 0;
                }
            }
            return true;
        });
        use(test());
    }

    /// For an observer that fills the queue by itself. Its row must be in one piece, so it is counted first.
    void search_alone(std::uint32_t observer) {
        if (limit_ != 0) {
            start_nearest(observer);
            test_in_pieces(observer, [&](std::uint32_t hits) {
                nearest_.offer(space_.observers[observer], probes_.slots, probes_.seen, hits);
            });
            return conclude_nearest(observer);
        }
        std::uint32_t probes = 0;
        std::uint32_t pairs = 0;
        test_in_pieces(observer, [&](std::uint32_t hits) {
            probes += static_cast<std::uint32_t>(probes_.count);
            pairs += hits;
        });
        Findings::Claim claim = findings_.claim(probes, pairs);
        rows_[observer] = {claim.first_pair, pairs};
        if (claim.slots != nullptr)
            test_in_pieces(observer, [&](std::uint32_t /*hits*/) { keep_probes(claim); });
    }

    const Request& request_;
    const Index& index_;
    Findings& findings_;
    Workspace& space_;
    Probes& probes_;
    Runs runs_;
    Row* rows_ = nullptr; ///< The block's.
    Nearest nearest_;
    std::uint32_t limit_;          ///< `Query::nearest`.
    kernels::Grid grid_;           ///< With this round's horizon.
    std::uint64_t unfinished_ = 0; ///< A bit for each observer of the block.
};

} // namespace

bool Search::prepare(const Request& request) noexcept {
    // A task should get some tens of microseconds: about 500 observers in a grid, or 100,000 tests without
    // one.
    const std::size_t tests_each = is_small(request) ? request.target_count + std::size_t{32} : 200;
    tasks_ = std::min(task_count(request.executor, request.observer_count * tests_each, 100'000),
                      request.observer_count);
    most_candidates_ = Nearest::capacity(request.nearest);
    return workspaces_.grow(tasks_) && candidates_.grow(tasks_ * std::min(candidate_room_, most_candidates_));
}

bool Search::grow() noexcept {
    if (!candidates_.grow(tasks_ * std::min(4 * candidate_room_, most_candidates_)))
        return false;
    candidate_room_ *= 4;
    return true;
}

void Search::run(const Request& request, const Index& index, Findings& findings) noexcept {
    const std::uint32_t count = request.observer_count;
    const std::size_t room = std::min(candidate_room_, most_candidates_);
    outgrown_.store(false, std::memory_order_relaxed);
    // Many shares a task, since crowds make some much dearer than others.
    const std::uint32_t fair_share = tasks_ == 1 ? count : (count - 1) / (32 * tasks_) + 1;
    const std::uint32_t share =
        fair_share < block_size || tasks_ == 1 ? fair_share : fair_share / block_size * block_size;
    std::atomic<std::uint32_t> taken{tasks_ * share};
    run_tasks(request.executor, tasks_, [&](std::uint32_t task) {
        BlockSearch blocks(request, index, findings, workspaces_[task],
                           {candidates_.data() + task * room, room});
        for (std::uint32_t first = task * share; first < count;
             first = taken.fetch_add(share, std::memory_order_relaxed)) {
            const std::uint32_t end = std::min(first + share, count);
            for (std::uint32_t i = first; i < end && !findings.over_limit(); i += block_size)
                blocks.search(i, std::min(block_size, end - i));
            if (end == count)
                break;
        }
        if (blocks.outgrown())
            outgrown_.store(true, std::memory_order_relaxed);
    });
}

} // namespace sightlane::perception
