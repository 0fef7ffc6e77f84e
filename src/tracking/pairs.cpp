// Rows are matched without hashing: each of an observer's former pairs stamps its slot on its target, and each
// next pair reads the stamp back.
#include "src/tracking/pairs.hpp"

#include "src/core/tasks.hpp"
#include "src/tracking/step.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// About 40 microseconds of work.
constexpr std::size_t pairs_per_task = 8192;

/// Each task has a blank pair past the former ones, on a cache line of its own, for new pairs to start from.
constexpr std::size_t blank_spacing = 16;
constexpr std::size_t blanks = max_tasks * blank_spacing;

void copy_positions(const pairs::Scene& scene, const List<Vec3>& positions) {
    for (std::size_t i = 0; i < positions.size(); ++i)
        positions[i] = {scene.position.at(0, i), scene.position.at(1, i),
                        scene.dimension == 3 ? scene.position.at(2, i) : 0};
}

void lay_out_rows(const Update& update) {
    const Frame& next = update.next;
    std::uint32_t slot = 0;
    for (std::size_t rank = 0; rank < next.observers.size(); ++rank) {
        next.row_start[rank] = slot;
        slot += update.in_view.rows()[next.observers.by_rank[rank]].count;
    }
    assert(slot == next.pair_count());
    std::fill(next.row_start.begin() + next.observers.size(), next.row_start.end(), slot);
}

/// The pairs that have left view land in the padding.
void carry_sightings(const Frame& former, const Indices& moved_to, const List<Sighting>& next) {
    const auto place = [&](std::size_t i) { return std::min<std::size_t>(moved_to[i], next.size()); };
    if (former.has_occlusion())
        for (std::size_t i = 0; i < former.pair_count(); ++i)
            next[place(i)] = former.sighting[i];
    else
        for (std::size_t i = 0; i < former.pair_count(); ++i)
            next[place(i)] = {former.seconds, former.positions[former.target[i]]};
}

} // namespace

class PairUpdater::Task {
public:
    Task(const PairUpdater& owner, const Update& update, const std::uint32_t* former_targets,
         std::uint32_t index) noexcept
        : step_(update, owner.urgency.data()), update_(update), former_targets_(former_targets),
          moved_to_(owner.moved_to.data()),
          stamps_(owner.stamps_.data() + index * (update.next.targets.size() + 1)),
          blank_(static_cast<std::uint32_t>(update.former.pair_count() + index * blank_spacing)) {
        std::fill_n(stamps_, update.next.targets.size(), no_index);
        update.former.state[blank_] = 0;
        update.former.meter[blank_] = 0.0F;
    }

    void run(std::uint32_t first_rank, std::uint32_t end_rank) noexcept {
        const std::uint32_t* row_start = update_.next.row_start.data();
        const std::uint32_t* by_rank = update_.next.observers.by_rank.data();
        const Row* rows = update_.in_view.rows();
        const std::uint64_t* ids = update_.next.targets.ids.data();
        pairs::PairBlock& block = step_.block;
        for (std::uint32_t rank = first_rank; rank < end_rank; ++rank) {
            // By rank, observers come in no order that the CPU could foresee.
            const std::uint32_t coming = by_rank[std::min(rank + 4, end_rank - 1)];
            SIGHTLANE_PREFETCH(rows + by_rank[std::min(rank + 8, end_rank - 1)]);
            SIGHTLANE_PREFETCH(update_.in_view.targets() + rows[coming].first);
            block.prefetch_observer(coming);
            const Row former = stamp_former_row(rank);
            std::uint32_t* targets = update_.in_view.targets() + rows[by_rank[rank]].first;
            const std::uint32_t end = row_start[rank + 1];
            std::sort(targets, targets + (end - row_start[rank]),
                      [&](std::uint32_t a, std::uint32_t b) { return ids[a] < ids[b]; });
            for (std::uint32_t slot = row_start[rank]; slot < end;) {
                const std::uint32_t count = std::min(end - slot, static_cast<std::uint32_t>(block.room()));
                match(former, targets, slot, block.size(), count);
                block.append(by_rank[rank], {targets, count});
                targets += count;
                slot += count;
                if (block.room() == 0)
                    step_.finish(slot - block.size());
            }
        }
        if (block.size() != 0)
            step_.finish(row_start[end_rank] - block.size());
    }

private:
    using Row = pairs::Row;

    Row stamp_former_row(std::uint32_t rank) noexcept {
        const std::uint32_t former_rank = update_.observers.former_rank(rank);
        if (former_rank == no_index)
            return {0, 0};
        const std::uint32_t first = update_.former.row_start[former_rank];
        const std::uint32_t end = update_.former.row_start[former_rank + 1];
        for (std::uint32_t slot = first; slot < end; ++slot)
            stamps_[former_targets_[slot]] = slot;
        return {first, end - first};
    }

    /// A stamp from another row lies outside this one, so stamps need no clearing between rows.
    void match(Row former, const std::uint32_t* targets, std::uint32_t slot, std::size_t at,
               std::uint32_t count) noexcept {
        const std::uint32_t blank = blank_;
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t stamp = stamps_[targets[i]];
            const std::uint32_t source = stamp - former.first < former.count ? stamp : blank;
            step_.source[at + i] = source;
            moved_to_[source] = slot + i;
        }
    }

    BlockStep step_;
    const Update& update_;
    const std::uint32_t* former_targets_;
    std::uint32_t* moved_to_;
    std::uint32_t* stamps_;
    std::uint32_t blank_;
};

/// The former pairs' targets by their next indices. Those that have despawned share the spare stamp.
const std::uint32_t* PairUpdater::rename_targets(const Update& update) noexcept {
    const Indices& targets = update.former.target;
    if (update.targets.none())
        return targets.data();
    const auto spare = static_cast<std::uint32_t>(update.next.targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i)
        renamed_[i] = std::min(update.targets.next_index(targets[i]), spare);
    return renamed_.data();
}

bool PairUpdater::run(const Update& update) noexcept {
    Frame& next = update.next;
    const std::size_t count = update.in_view.pair_count();
    const std::size_t former_count = update.former.pair_count();
    const std::size_t observers = next.observers.size();
    const std::size_t targets = next.targets.size();
    // Each task clears a stamp for every target, which must not outweigh its pairs.
    const Executor& executor = update.options.query.executor;
    const std::uint32_t tasks = task_count(executor, count, std::max(pairs_per_task, targets / 4));
    const std::size_t most = std::max(count, former_count);
    if (!(next.positions.resize(targets) && next.row_start.resize(observers + RowCursor::look_ahead) &&
          next.target.resize(count) && next.state.resize(count) && next.meter.resize(count) &&
          next.visibility.resize(count) && next.sighting.resize(next.has_occlusion() ? count : 0) &&
          update.former.state.reserve(most + blanks) && update.former.meter.reserve(most + blanks) &&
          moved_to.resize(most + blanks) && urgency.resize(update.rationed ? count : 0) &&
          renamed_.resize(most) && stamps_.resize(tasks * (targets + 1))))
        return false;

    copy_positions(update.scene, next.positions);
    lay_out_rows(update);
    std::fill_n(moved_to.data(), former_count, no_index);
    const std::uint32_t* former_targets = rename_targets(update);
    const auto first_rank = [&](std::uint64_t task) {
        const Indices& starts = next.row_start;
        return static_cast<std::uint32_t>(
            std::lower_bound(starts.begin(), starts.end(), count * task / tasks) - starts.begin());
    };
    run_tasks(executor, tasks, [&](std::uint32_t i) {
        Task(*this, update, former_targets, i).run(first_rank(i), first_rank(i + 1));
    });
    if (next.has_occlusion())
        carry_sightings(update.former, moved_to, next.sighting);
    return true;
}

} // namespace sightlane::tracking
