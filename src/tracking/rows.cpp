#include "src/tracking/rows.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

std::uint64_t key_of(const Roster& targets, std::uint32_t observer, std::uint32_t target) {
    return std::uint64_t{targets.rank_of[target]} << 32 | observer;
}

} // namespace

bool RowMatcher::rename(const Update& update) noexcept {
    const Frame& former = update.former;
    const Roster& targets = update.targets.current();
    const std::uint32_t gone = update.targets.next().size();
    observer_ = former.observer.data();
    target_ = former.target.data();
    if (!update.observers.changed() && !update.targets.changed() && update.forgets.empty())
        return true;
    if (!renamed_observer_.resize(former.pair_count()) || !renamed_target_.resize(former.pair_count()) ||
        !stamps_.resize(targets.size()))
        return false;
    const Indices& next_target = stamps_;
    for (std::uint32_t i = 0; i < targets.size(); ++i)
        next_target[i] = std::min(update.targets.next_index(i), gone);
    for (const std::uint64_t id : update.forgets.targets())
        if (const std::uint32_t agent = targets.find_agent(id); agent != no_index)
            for (const std::uint32_t i : targets.indices_of(agent))
                next_target[i] = gone;
    for (std::uint32_t slot = 0; slot < former.pair_count(); ++slot) {
        const std::uint32_t observer = renamed_observer_[slot] = update.observers.next_index(observer_[slot]);
        renamed_target_[slot] = observer != no_index ? next_target[target_[slot]] : gone;
    }
    for (const IdPair pair : update.forgets.pairs()) {
        const Slots slots = former.find(update.observers.current().find_agent(pair.observer), targets,
                                        targets.find_agent(pair.target));
        std::fill(renamed_target_.begin() + slots.first, renamed_target_.begin() + slots.end, gone);
    }
    observer_ = renamed_observer_.data();
    target_ = renamed_target_.data();
    return true;
}

void RowMatcher::keep(std::uint32_t former, std::uint32_t count) noexcept {
    Run& last = runs_[runs_.size() - 1];
    if (last.former + last.count == former && last.next + last.count == filled_)
        last.count += count;
    else
        runs_.push_back({former, filled_, count});
    filled_ += count;
}

/// A former pair stays if it is among the keys, or its target has `kept_stamp`.
void RowMatcher::merge(const Update& update, Slots former, std::uint32_t kept_stamp) noexcept {
    const Roster& targets = update.targets.next();
    const Frame& next = update.next;
    std::sort(keys_.begin(), keys_.end());
    const std::uint64_t* key = keys_.begin();
    *keys_.end() = ~std::uint64_t{0};
    const auto insert_below = [&](std::uint64_t bound) {
        for (; *key < bound; ++key, ++filled_) {
            next.observer[filled_] = static_cast<std::uint32_t>(*key);
            next.target[filled_] = targets.by_rank[static_cast<std::uint32_t>(*key >> 32)];
            next.state[filled_] = 0;
            next.meter[filled_] = 0.0F;
            if (next.has_occlusion())
                next.sighting[filled_] = {};
        }
    };
    for (std::uint32_t slot = former.first; slot < former.end; ++slot) {
        if (target_[slot] == targets.size())
            continue;
        const std::uint64_t own = key_of(targets, observer_[slot], target_[slot]);
        insert_below(own);
        if (stamps_[target_[slot]] == kept_stamp || *key == own)
            keep(slot, 1);
        key += *key == own ? 1 : 0;
    }
    insert_below(~std::uint64_t{0});
}

bool RowMatcher::match_row(const Update& update, const pairs::PairList& in_view,
                           std::uint32_t agent) noexcept {
    const std::span<const std::uint32_t> cones = update.observers.next().indices_of(agent);
    const std::uint32_t was = update.observers.former_agent(agent);
    const Slots former = was != no_index ? update.former.row(was) : Slots{0, 0};
    const std::uint32_t former_count = former.end - former.first;
    std::size_t count = 0;
    for (const std::uint32_t cone : cones)
        count += in_view.rows()[cone].count;

    // With one cone, the targets in view are stamped, and the former pairs raise the stamps that they find.
    const std::uint32_t stamp = 2 * agent + 1;
    std::uint32_t* const stamps = stamps_.data();
    const bool stamped =
        cones.size() == 1 && (was == no_index || update.observers.current().size_of(was) == 1);
    if (stamped && count == former_count && count != 0 && count <= kernels::short_row &&
        holds_all_(in_view.targets_of(cones[0]).data(), target_ + former.first, former_count)) {
        keep(former.first, former_count);
        return true;
    }
    if (stamped) {
        for (const std::uint32_t target : in_view.targets_of(cones[0]))
            stamps[target] = stamp;
        std::uint32_t kept = 0;
        for (std::uint32_t slot = former.first; slot < former.end; ++slot) {
            const std::uint32_t found = stamps[target_[slot]] == stamp ? 1U : 0U;
            stamps[target_[slot]] += found;
            kept += found;
        }
        if (kept == count && kept == former_count) {
            if (kept != 0)
                keep(former.first, kept);
            return true;
        }
    }
    if (!keys_.make_room(count) || !reserve_more(runs_, former_count + update.observers.next().agent_count()))
        return false;
    std::size_t keys = 0;
    for (const std::uint32_t cone : cones)
        for (const std::uint32_t target : in_view.targets_of(cone)) {
            keys_[keys] = key_of(update.targets.next(), cone, target);
            keys += stamps[target] != stamp + 1 ? 1U : 0U;
        }
    keys_.set_size(keys);
    merge(update, former, stamp + 1);
    return true;
}

void RowMatcher::copy_runs(const Update& update) const noexcept {
    constexpr std::size_t runs_per_task = 512;
    const Frame& former = update.former;
    const Frame& next = update.next;
    run_over_range(update.options.query.executor, runs_.size(), runs_per_task, [&](Range range) {
        for (const Run run : runs().subspan(range.first, range.count)) {
            const auto copy = [&](const auto* from, const auto& to) {
                std::copy_n(from + run.former, run.count, to.data() + run.next);
            };
            copy(observer_, next.observer);
            copy(target_, next.target);
            copy(former.state.data(), next.state);
            copy(former.meter.data(), next.meter);
            if (next.has_occlusion() && former.has_occlusion())
                copy(former.sighting.data(), next.sighting);
            else if (next.has_occlusion())
                for (std::uint32_t i = 0; i < run.count; ++i)
                    next.sighting[run.next + i] = {former.seconds,
                                                   former.positions[former.target[run.former + i]]};
        }
    });
}

bool RowMatcher::find_losses(const Frame& former, Indices& losses) const noexcept {
    std::size_t kept = 0;
    for (const Run run : runs_)
        kept += run.count;
    if (!losses.make_room(former.pair_count() - kept))
        return false;
    std::uint32_t slot = 0;
    const auto lose_until = [&](std::uint32_t end) {
        for (; slot < end; ++slot)
            if (former.has(slot, pair_state::seen))
                losses.push_back(slot);
    };
    for (const Run run : runs_) {
        lose_until(run.former);
        slot += run.count;
    }
    lose_until(former.pair_count());
    return true;
}

bool RowMatcher::run(const Update& update, const pairs::PairList& in_view, std::size_t pair_count,
                     Indices& losses) noexcept {
    Frame& next = update.next;
    const Roster& observers = update.observers.next();
    const std::uint32_t agents = observers.agent_count();
    if (!(next.resize_pairs(agents, pair_count) && rename(update) &&
          stamps_.resize(update.targets.next().size() + 1) && runs_.make_room(agents + 1)))
        return false;
    std::fill(stamps_.begin(), stamps_.end(), 0U);
    runs_.push_back({0, 0, 0});
    filled_ = 0;
    holds_all_ = active(kernels::tracking_tables).holds_all;
    for (std::uint32_t agent = 0; agent < agents; ++agent) {
        // By id, observers come in no order that the CPU could foresee.
        SIGHTLANE_PREFETCH(in_view.rows() + observers.first_index(std::min(agent + 16, agents - 1)));
        const std::span<const std::uint32_t> coming =
            in_view.targets_of(observers.first_index(std::min(agent + 8, agents - 1)));
        SIGHTLANE_PREFETCH(coming.data());
        SIGHTLANE_PREFETCH(coming.data() + coming.size());
        next.row_start[agent] = filled_;
        if (!match_row(update, in_view, agent))
            return false;
    }
    assert(filled_ == pair_count);
    next.row_start[agents] = filled_;
    copy_runs(update);
    return find_losses(update.former, losses);
}

} // namespace sightlane::tracking
