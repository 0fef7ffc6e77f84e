#include "src/tracking/rays.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::tracking {
namespace {

namespace pair_state = kernels::pair_state;

constexpr std::uint32_t above_all = 0x7fffffffU;

std::uint32_t nth_least(const Indices& keys, std::size_t n) {
    std::nth_element(keys.begin(), keys.begin() + n, keys.end());
    return keys[n];
}

void write_rays(const Update& update, const Indices& chosen, const List<Vec3>& ends) {
    const Frame& next = update.next;
    const Input<float> eye = update.scene.eye;
    const std::size_t count = chosen.size();
    float* const from = next.ray_ends.data();
    float* const to = from + static_cast<std::size_t>(eye.width) * count;
    RowCursor rows(next);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t slot = chosen[i];
        const std::uint32_t observer = next.observers.by_rank[rows.rank_at(slot)];
        const std::uint32_t target = next.target[slot];
        next.state[slot] = (next.state[slot] & ~pair_state::age) | pair_state::asked;
        next.ray_observer[i] = next.observers.ids[observer];
        next.ray_target[i] = next.targets.ids[target];
        const Vec3 end = next.positions[target];
        ends[i] = end;
        from[i] = eye.at(0, observer);
        from[count + i] = eye.at(1, observer);
        to[i] = end.x;
        to[count + i] = end.y;
        if (eye.width == 3) {
            from[2 * count + i] = eye.at(2, observer);
            to[2 * count + i] = end.z;
        }
    }
}

} // namespace

/// A bound that, going by a sample, a few more than `budget` pairs are below. It only saves time.
std::uint32_t RayQueue::guess_bound(const Indices& urgency, std::size_t budget) noexcept {
    const std::size_t stride = urgency.size() / 1024 + 1;
    keys_.set_size(0);
    for (std::size_t i = 0; i < urgency.size(); i += stride)
        keys_.push_back(urgency[i]);
    const std::size_t n = budget / stride + budget / stride / 4 + 12;
    return n < keys_.size() ? nth_least(keys_, n) + 1 : above_all;
}

/// The `budget` most urgent pairs in rising slot, ties to the earlier. There are more than that.
bool RayQueue::choose(const Indices& urgency, std::size_t budget, Indices& chosen) noexcept {
    if (!candidates_.resize(urgency.size()) || !keys_.resize(urgency.size()))
        return false;
    for (const std::uint32_t bound : {guess_bound(urgency, budget), above_all}) {
        candidates_.set_size(active(kernels::tracking_tables)
                                 .find_below(urgency.data(), bound, urgency.size(), candidates_.data()));
        if (candidates_.size() >= budget)
            break;
    }
    keys_.set_size(0);
    for (const std::uint32_t slot : candidates_)
        keys_.push_back(urgency[slot]);
    const std::uint32_t last = nth_least(keys_, budget - 1);
    auto ties = std::count(keys_.begin(), keys_.begin() + budget, last);
    std::size_t count = 0;
    for (const std::uint32_t slot : candidates_) {
        chosen[count] = slot;
        count += urgency[slot] < last ? 1U : 0U;
        if (urgency[slot] == last && ties-- > 0)
            ++count;
    }
    return true;
}

bool RayQueue::reserve(std::size_t rays) noexcept {
    return std::all_of(batches_, batches_ + batch_count,
                       [&](RayBatch& each) { return each.slots.reserve(rays) && each.to.reserve(rays); });
}

bool RayQueue::issue(const Update& update, const Indices& urgency) noexcept {
    Frame& next = update.next;
    const TrackingOptions& options = update.options;
    const std::size_t count =
        options.occlusion ? std::min<std::size_t>(options.ray_budget, next.pair_count()) : 0;
    if (!(reserve(count) && next.ray_observer.resize(count) && next.ray_target.resize(count) &&
          next.ray_ends.resize(2 * static_cast<std::size_t>(update.scene.dimension) * count)))
        return false;
    RayBatch& issued = batch(next.number);
    issued.seconds = next.seconds;
    issued.to.set_size(count);
    Indices& chosen = issued.slots;
    chosen.set_size(count);
    if (!update.rationed)
        std::iota(chosen.begin(), chosen.end(), 0U);
    else if (!choose(urgency, count, chosen))
        return false;
    write_rays(update, chosen, issued.to);
    return true;
}

void RayQueue::commit(const Update& update, const Indices& moved_to) noexcept {
    const std::uint64_t number = update.next.number;
    for (std::uint64_t delay = 1; delay <= max_answer_delay && last_answered_ + delay < number; ++delay)
        for (std::uint32_t& slot : batch(number - delay).slots)
            slot = slot != no_index ? moved_to[slot] : no_index;
}

Status RayQueue::answer(const Frame& frame, std::uint64_t ticket, MaskView clear) noexcept {
    if (ticket <= last_answered_ || ticket > frame.number || frame.number - ticket > max_answer_delay)
        return Status::invalid_argument;
    const RayBatch& answered = batch(ticket);
    const Indices& slots = answered.slots;
    if (clear.size() != slots.size())
        return Status::size_mismatch;
    if (clear.words() == nullptr && !clear.empty())
        return Status::invalid_argument;
    for (std::size_t i = 0; i < slots.size(); ++i)
        if (slots[i] != no_index) {
            std::uint32_t& state = frame.state[slots[i]];
            state = (state & ~pair_state::clear) | (clear[i] ? pair_state::clear : 0);
            if (clear[i] && ticket > frame.last_open)
                frame.sighting[slots[i]] = {answered.seconds, answered.to[i]};
        }
    last_answered_ = ticket;
    return Status::ok;
}

bool RayQueue::reserve_for(const RayQueue& other) noexcept {
    return std::all_of(other.batches_, other.batches_ + batch_count,
                       [&](const RayBatch& each) { return reserve(each.slots.size()); });
}

void RayQueue::assign(const RayQueue& other) noexcept {
    for (std::size_t i = 0; i < batch_count; ++i) {
        batches_[i].slots.refill(other.batches_[i].slots.view());
        batches_[i].to.refill(other.batches_[i].to.view());
        batches_[i].seconds = other.batches_[i].seconds;
    }
    last_answered_ = other.last_answered_;
}

} // namespace sightlane::tracking
