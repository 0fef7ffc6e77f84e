#include "src/tracking/match.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/tracking/hold.hpp"

#include <numeric>

namespace sightlane::tracking {
namespace {

constexpr std::size_t matched_per_task = 8192;
/// With fewer, the kernel takes longer to start than it saves.
constexpr std::uint32_t least_kernel_rows = 16;

/// One task's range of rows. `out` has room for all of their pairs.
struct RowRange {
    void match(std::uint32_t first, std::uint32_t end, PairRange former) noexcept {
        const bool suits_kernel = !has_cones && !draft.given.hold && end - first >= least_kernel_rows;
        std::uint32_t passed = former.first;
        for (std::uint32_t row = first; row < end; passed = rows.former_end[row - 1]) {
            depart({passed, rows.former_first[row]});
            const std::uint32_t length =
                std::max(rows.former_pairs(row).size(), draft.next.pairs_in(row).size());
            if (suits_kernel && length <= 2 * kernels::short_row)
                row = active(kernels::tracking_tables)
                          .match_rows[length > kernels::short_row ? 1 : 0](sources(), row, end, out);
            else if (draft.holds(row))
                match_held(row++);
            else
                match_any(row++);
        }
        depart({passed, former.end});
    }

    [[nodiscard]] kernels::RowSources sources() const noexcept {
        return {.former_first = rows.former_first,
                .former_end = rows.former_end,
                .former_targets = renaming.targets,
                .found_first = rows.found_first,
                .found_targets = in_view.pair_count() != 0 ? in_view.targets() : kernels::no_pairs,
                .next_first = draft.next.row_start.data(),
                .next_targets = draft.next.target.data(),
                .rank_of = draft.targets.next().rank_of.data()};
    }

    void depart(PairRange pairs) noexcept {
        for (std::uint32_t pair = pairs.first; pair < pairs.end; ++pair)
            *out.departures++ = pair;
    }

    void match_held(std::uint32_t row) noexcept {
        const PairRange was = rows.former_pairs(row);
        if (was.size() != draft.next.pairs_in(row).size())
            for (std::uint32_t pair = was.first; pair < was.end; ++pair)
                if (!stays_held(draft, renaming, row, pair))
                    *out.departures++ = pair;
    }

    /// A row of any length, from any number of cones.
    ///
    /// Every former pair starts as a departure, and each found pair strikes its own out or is new. To find
    /// its own it follows its target's cursor, which passes over that target's former pairs as the cones
    /// rise. A cursor that is left from another row points at no pair of its target in this one.
    void match_any(std::uint32_t row) noexcept {
        const PairRange was = rows.former_pairs(row);
        const std::uint32_t* const targets = renaming.targets;
        if (!has_cones) {
            const auto found = in_view.targets_of(draft.next.row_observer[row]);
            if (std::equal(found.begin(), found.end(), targets + was.first, targets + was.end,
                           std::equal_to{}))
                return;
        }
        std::uint32_t* const departures = out.departures;
        for (std::uint32_t pair = was.end; pair-- > was.first;)
            cursors[targets[pair]] = departures[pair - was.first] = pair;

        std::uint64_t* keys_end = keys;
        for (const std::uint32_t cone : draft.observers.next().indices_of(draft.next.row_agent[row]))
            for (const std::uint32_t target : in_view.targets_of(cone)) {
                const auto has_target = [&](std::uint32_t pair) {
                    return pair - was.first < was.size() && targets[pair] == target;
                };
                std::uint32_t& pair = cursors[target];
                while (has_cones && has_target(pair) && renaming.cones[pair] < cone)
                    ++pair;
                if (has_target(pair) && (!has_cones || renaming.cones[pair] == cone))
                    departures[pair - was.first] = no_index;
                else
                    *keys_end++ = key_of(target, cone);
            }
        out.departures = std::remove(departures, departures + was.size(), no_index);
        *out.departures = no_index;
        std::sort(keys, keys_end);
        place_arrivals({keys, keys_end}, was, departures, draft.next.row_start[row]);
    }

    /// Merges the new pairs with those that stay. `departure` is the row's first, and `pair` its first next
    /// one.
    void place_arrivals(std::span<const std::uint64_t> arrivals, PairRange former,
                        const std::uint32_t* departure, std::uint32_t pair) noexcept {
        std::uint32_t was = former.first;
        for (const std::uint64_t key : arrivals) {
            for (; was < former.end; ++was)
                if (*departure == was)
                    ++departure;
                else if (key_of(renaming.targets[was], has_cones ? renaming.cones[was] : 0) < key)
                    ++pair;
                else
                    break;
            draft.next.target[pair] = draft.targets.next().by_rank[static_cast<std::uint32_t>(key >> 32)];
            if (has_cones)
                draft.next.cone[pair] = static_cast<std::uint32_t>(key);
            *out.arrivals++ = pair++;
        }
    }

    /// Rises along a row.
    [[nodiscard]] std::uint64_t key_of(std::uint32_t target, std::uint32_t cone) const noexcept {
        return std::uint64_t{draft.targets.next().rank_of[target]} << 32 | cone;
    }

    const Draft& draft;
    const scene::PairList& in_view;
    const Renaming& renaming;
    const Rows& rows;
    std::uint32_t* cursors;
    std::uint64_t* keys;
    kernels::RowEdits out;
    bool has_cones = draft.observers.next().has_groups();
};

/// Moves the values from `first` up to `end`, which lie further on in the list's room, to its end.
void close_gap(Indices& list, const std::uint32_t* first, const std::uint32_t* end) {
    if (first != list.end())
        std::copy(first, end, list.end());
    list.set_size(list.size() + static_cast<std::size_t>(end - first));
}

} // namespace

bool Matcher::match(const Draft& draft, const scene::PairList& in_view, const Renaming& renaming,
                    const Rows& rows) noexcept {
    const Frame& former = draft.former;
    const Frame& next = draft.next;
    const std::uint32_t tasks = task_count(draft.executor(), next.pair_count(), matched_per_task);
    const std::uint64_t cursors_each = std::uint64_t{renaming.gone} + 1;
    const std::size_t cursor_count = scene::size_or_most(tasks * cursors_each);
    const std::size_t padding = std::size_t{tasks} * kernels::max_lanes;
    // A task's keys need room for the longest row, or for all its pairs if those are fewer.
    const auto keys_before = [&](std::uint32_t task, std::uint32_t pairs) {
        return static_cast<std::size_t>(std::min<std::uint64_t>(std::uint64_t{task} * rows.longest(), pairs));
    };
    const bool has_cursors = cursors_.size() >= cursor_count;
    if (!(edits_.departures.resize(former.pair_count() + padding) &&
          edits_.arrivals.resize(next.pair_count() + padding) &&
          keys_.resize(keys_before(tasks, next.pair_count())) &&
          (has_cursors || cursors_.resize(cursor_count))))
        return false;
    if (!has_cursors)
        std::fill(cursors_.begin(), cursors_.end(), 0U);

    // Each task takes the rows that hold an even share of the pairs, and lists its edits where those pairs
    // lie.
    const auto first_row = [&](std::uint32_t task) {
        if (task == 0 || task == tasks)
            return task == 0 ? 0 : next.row_count();
        return next.row_at(static_cast<std::uint32_t>(std::uint64_t{next.pair_count()} * task / tasks));
    };
    const auto first_former = [&](std::uint32_t task) {
        return task == 0 ? 0 : task == tasks ? former.pair_count() : rows.former_first[first_row(task)];
    };
    const auto start_of = [&](std::uint32_t task) {
        const std::size_t skipped = std::size_t{task} * kernels::max_lanes;
        return kernels::RowEdits{edits_.departures.data() + first_former(task) + skipped,
                                 edits_.arrivals.data() + next.row_start[first_row(task)] + skipped};
    };
    kernels::RowEdits ends[max_tasks];
    run_tasks(draft.executor(), tasks, [&](std::uint32_t task) {
        RowRange range{draft,
                       in_view,
                       renaming,
                       rows,
                       cursors_.data() + task * cursors_each,
                       keys_.data() + keys_before(task, next.row_start[first_row(task)]),
                       start_of(task)};
        range.match(first_row(task), first_row(task + 1), {first_former(task), first_former(task + 1)});
        ends[task] = range.out;
    });

    edits_.departures.set_size(0);
    edits_.arrivals.set_size(0);
    for (std::uint32_t task = 0; task < tasks; ++task) {
        close_gap(edits_.departures, start_of(task).departures, ends[task].departures);
        close_gap(edits_.arrivals, start_of(task).arrivals, ends[task].arrivals);
    }
    assert(former.pair_count() - edits_.departures.size() + edits_.arrivals.size() == next.pair_count());
    *edits_.departures.end() = *edits_.arrivals.end() = no_index;
    return true;
}

} // namespace sightlane::tracking
