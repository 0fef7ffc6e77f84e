#include "src/tracking/rays.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

using kernels::needs_no_ray;

constexpr std::size_t sample_size = 1024;

/// Leaves no greater key before place `n`. It is a quickselect whose partitions take no branch on the keys.
std::uint32_t nth_least(const Indices& keys, std::size_t n) {
    const auto partition = [](std::uint32_t* first, std::uint32_t* end, auto goes_first) {
        for (std::uint32_t* key = first; key != end; ++key) {
            const std::uint32_t value = std::exchange(*key, *first);
            *first = value;
            first += goes_first(value) ? 1 : 0;
        }
        return first;
    };
    std::uint32_t *first = keys.begin(), *end = keys.end(), *const nth = first + n;
    for (int round = 0; round < 24 && end - first > 16; ++round) {
        const auto [low, high] = std::minmax({*first, end[-1]});
        const std::uint32_t pivot = std::clamp(first[(end - first) / 2], low, high);
        if (std::uint32_t* const middle =
                partition(first, end, [=](std::uint32_t key) { return key < pivot; });
            nth < middle)
            end = middle;
        else if (middle != first)
            first = middle;
        else if (first = partition(first, end, [=](std::uint32_t key) { return key == pivot; }); nth < first)
            return pivot;
    }
    std::nth_element(first, nth, end);
    return *nth;
}

void mark_asked(std::uint32_t& state) { state = (state & ~pair_state::age) | pair_state::asked; }

void write_rays(const Update& update, const RayBatch& batch) {
    const Frame& next = update.next;
    const std::size_t count = batch.slots.size();
    const Roster& observers = update.observers.next();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t slot = batch.slots[i];
        mark_asked(next.state[slot]);
        next.ray_target_index[i] = next.target[slot];
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t slot = batch.slots[i], agent = next.agent_at(slot);
        next.ray_observer_index[i] = next.observer_at(observers, agent, slot);
        next.ray_observer[i] = observers.agent_ids[agent];
    }
    for (std::size_t i = 0; i < count; ++i) {
        next.ray_target[i] = update.targets.next().ids[next.ray_target_index[i]];
        batch.positions[i] = next.positions[next.ray_target_index[i]];
    }
    float* ends = next.ray_ends.data();
    const auto gather = [&](const Input<float> input, const Indices& indices) {
        for (int axis = 0; axis < input.width; ++axis)
            for (const std::uint32_t index : indices)
                *ends++ = input.at(axis, index);
    };
    gather(update.scene.eye, next.ray_observer_index);
    gather(update.scene.position, next.ray_target_index);
}

} // namespace

bool resize_rays(Frame& frame, int dimension, std::size_t count) noexcept {
    return frame.ray_observer.resize(count) && frame.ray_target.resize(count) &&
           frame.ray_observer_index.resize(count) && frame.ray_target_index.resize(count) &&
           frame.ray_ends.resize(2 * static_cast<std::size_t>(dimension) * count);
}

/// A bound that, going by a sample, a few more than `budget` pairs are below. It only saves time.
std::uint32_t RayQueue::guess_bound(const Indices& urgency, std::size_t budget) noexcept {
    const std::size_t stride = urgency.size() / sample_size + 1;
    keys_.set_size(0);
    for (std::size_t i = 0; budget < urgency.size() && i < urgency.size(); i += stride)
        keys_.push_back(urgency[i]);
    const std::uint64_t n = std::uint64_t{budget} / stride + budget / stride / 4 + 12;
    return n < keys_.size() ? std::min(nth_least(keys_, static_cast<std::size_t>(n)) + 1, needs_no_ray)
                            : needs_no_ray;
}

/// Leaves the `budget` most urgent pairs in `chosen_` by rising slot, ties to the earlier.
bool RayQueue::choose(const Indices& urgency, std::size_t budget) noexcept {
    if (!chosen_.resize(urgency.size()) || !urgencies_.resize(urgency.size()) || !keys_.resize(sample_size))
        return false;
    for (const std::uint32_t bound : {guess_bound(urgency, budget), needs_no_ray}) {
        chosen_.set_size(
            active(kernels::tracking_tables)
                .find_urgent(urgency.data(), bound, urgency.size(), chosen_.data(), urgencies_.data()));
        urgencies_.set_size(chosen_.size());
        if (!at_the_eye_.make_room(
                static_cast<std::size_t>(std::count(urgencies_.begin(), urgencies_.end(), needs_no_ray))))
            return false;
        for (std::size_t i = 0; i < chosen_.size(); ++i)
            if (urgencies_[i] == needs_no_ray) [[unlikely]]
                at_the_eye_.push_back(chosen_[i]);
        if (chosen_.size() - at_the_eye_.size() >= budget || bound == needs_no_ray)
            break;
    }
    // Those below `last` get a ray, and as many of those that tie with it as fit.
    std::uint32_t last = budget != 0 ? needs_no_ray : 0;
    std::ptrdiff_t ties = 0;
    if (budget != 0 && chosen_.size() - at_the_eye_.size() > budget) {
        if (!keys_.assign(urgencies_.view()))
            return false;
        last = nth_least(keys_, budget - 1);
        ties = std::count(keys_.begin(), keys_.begin() + budget, last);
    }
    std::uint32_t* kept = chosen_.data();
    const std::uint32_t* key = urgencies_.data();
    for (const std::uint32_t slot : chosen_) {
        *kept = slot;
        kept += *key < last ? 1 : 0;
        if (*key++ == last && ties-- > 0) [[unlikely]]
            ++kept;
    }
    chosen_.set_size(static_cast<std::size_t>(kept - chosen_.data()));
    assert(chosen_.size() <= budget);
    return true;
}

bool RayQueue::reserve(std::size_t rays) noexcept {
    return std::all_of(batches_, batches_ + batch_count, [&](RayBatch& each) {
        return each.slots.reserve(rays) && each.positions.reserve(rays);
    });
}

bool RayQueue::issue(const Update& update, const Indices& urgency) noexcept {
    Frame& next = update.next;
    if (!(choose(urgency, update.options.ray_budget) && sightings_.reserve(next.sighting.size()) &&
          reserve(chosen_.size()) && resize_rays(next, update.scene.dimension, chosen_.size())))
        return false;
    RayBatch& issued = batch(next.number);
    issued.seconds = next.seconds;
    issued.slots.refill(chosen_.view());
    issued.positions.set_size(chosen_.size());
    write_rays(update, issued);
    return true;
}

void RayQueue::carry_sightings(const Update& update, const Edits& edits) noexcept {
    const Frame& former = update.former;
    const Frame& next = update.next;
    if (former.has_occlusion() && next.has_occlusion()) {
        for (const std::uint32_t slot : edits.departures)
            sightings_.release(former.sighting[slot]);
        return;
    }
    sightings_.clear();
    std::fill(next.sighting.begin(), next.sighting.end(), 0U);
    SlotFollower follower(edits);
    for (std::uint32_t was = 0; next.has_occlusion() && was < former.pair_count(); ++was)
        if (const std::uint32_t slot = follower.next_slot(was); slot != no_index)
            sightings_.set(next.sighting[slot], former.seconds, former.positions[former.target[was]]);
}

void RayQueue::commit(const Update& update, const Edits& edits) noexcept {
    const Frame& next = update.next;
    carry_sightings(update, edits);
    // As if a clear ray had come back at once.
    for (const std::uint32_t slot : at_the_eye_) {
        mark_asked(next.state[slot]);
        sightings_.set(next.sighting[slot], next.seconds, next.positions[next.target[slot]]);
    }
    for (std::uint64_t ticket = first_open_ticket(next); ticket < next.number; ++ticket) {
        SlotFollower follower(edits);
        for (std::uint32_t& slot : batch(ticket).slots)
            if (slot != no_index)
                slot = follower.next_slot(slot);
    }
}

Status RayQueue::answer(const Frame& frame, std::uint64_t ticket, MaskView clear) noexcept {
    if (ticket < first_open_ticket(frame) || ticket > frame.number)
        return Status::invalid_argument;
    const RayBatch& answered = batch(ticket);
    if (clear.size() != answered.slots.size())
        return Status::size_mismatch;
    if (clear.words() == nullptr && !clear.empty())
        return Status::invalid_argument;
    for (std::size_t i = 0; i < clear.size(); ++i) {
        const auto ahead = [&](std::size_t steps) {
            return answered.slots[std::min(i + steps, clear.size() - 1)];
        };
        if (ahead(16) != no_index && frame.has_occlusion()) {
            SIGHTLANE_PREFETCH(&frame.state[ahead(16)]);
            SIGHTLANE_PREFETCH(&frame.sighting[ahead(16)]);
        }
        if (ahead(8) != no_index && frame.has_occlusion())
            sightings_.prefetch(frame.sighting[ahead(8)]);
        const std::uint32_t slot = answered.slots[i];
        if (slot == no_index)
            continue;
        frame.state[slot] = (frame.state[slot] & ~(pair_state::clear | pair_state::blocked)) |
                            (clear[i] ? pair_state::clear : pair_state::blocked);
        // Since an earlier ticket, the target may have been at the eye.
        if (clear[i] && ticket > frame.last_open &&
            (ticket == frame.number || sightings_[frame.sighting[slot]].seconds <= answered.seconds))
            sightings_.set(frame.sighting[slot], answered.seconds, answered.positions[i]);
    }
    last_answered = ticket;
    return Status::ok;
}

void RayQueue::shift_origin(const Frame& frame, Vec3 offset) noexcept {
    for (std::uint32_t& number : frame.sighting) {
        Sighting last = sightings_[number];
        shift(last.position, offset);
        sightings_.set(number, last.seconds, last.position);
    }
    for (std::uint64_t ticket = first_open_ticket(frame); ticket <= frame.number; ++ticket)
        for (Vec3& position : batch(ticket).positions)
            shift(position, offset);
}

bool RayQueue::reserve_for(const RayQueue& other, const Frame& frame) noexcept {
    return sightings_.reserve(std::max(other.sightings_.count(), frame.sighting.size())) &&
           std::all_of(other.batches_, other.batches_ + batch_count,
                       [&](const RayBatch& each) { return reserve(each.slots.size()); });
}

void RayQueue::assign(const RayQueue& other) noexcept {
    for (std::size_t i = 0; i < batch_count; ++i) {
        batches_[i].slots.refill(other.batches_[i].slots.view());
        batches_[i].positions.refill(other.batches_[i].positions.view());
        batches_[i].seconds = other.batches_[i].seconds;
    }
    sightings_.assign(other.sightings_);
    last_answered = other.last_answered;
}

} // namespace sightlane::tracking
