#include "src/tracking/ray_choice.hpp"

#include "src/core/backend.hpp"
#include "src/tracking/tickets.hpp"

namespace sightlane::tracking {
namespace {

/// Above the urgency of every pair that asks for a ray.
constexpr std::uint32_t no_bound = kernels::casts_no_ray;

constexpr std::size_t sample_size = 1024;

/// Leaves no greater key before place `n`. It is a quickselect whose partitions take no branch on the keys.
std::uint32_t nth_least(Indices& keys, std::size_t n) {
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

void write_rays(const Draft& draft, const Indices& pairs) {
    Frame& next = draft.next;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        mark_asked(next.state[pairs[i]]);
        next.ray_target_index[i] = next.target[pairs[i]];
    }
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const std::uint32_t row = next.row_at(pairs[i]);
        next.ray_observer_index[i] = next.observer_at(row, pairs[i]);
        next.ray_observer[i] =
            draft.observers.next().agent_ids[next.rows_are_agents() ? row : next.row_agent[row]];
    }
    for (std::size_t i = 0; i < pairs.size(); ++i)
        next.ray_target[i] = draft.targets.next().ids[next.ray_target_index[i]];
    float* ends = next.ray_ends.data();
    const auto gather = [&](const Input<float> input, const Indices& indices) {
        for (int axis = 0; axis < input.width; ++axis)
            for (const std::uint32_t index : indices)
                *ends++ = input.at(axis, index);
    };
    gather(draft.scene.eye, next.ray_observer_index);
    gather(draft.scene.position, next.ray_target_index);
}

} // namespace

bool RayChoice::choose(const Draft& draft, const Indices& urgency) noexcept {
    chosen_.set_size(0);
    at_the_eye_.set_size(0);
    if (urgency.empty())
        return draft.next.resize_rays(draft.scene.dimension, 0);
    if (!pick(urgency, draft.options.ray_budget) ||
        !draft.next.resize_rays(draft.scene.dimension, chosen_.size()))
        return false;
    write_rays(draft, chosen_);
    return true;
}

/// A bound that, going by a sample, a few more than `budget` pairs are below. It only saves time.
std::uint32_t RayChoice::guess_bound(const Indices& urgency, std::size_t budget) noexcept {
    const std::size_t stride = urgency.size() / sample_size + 1;
    keys_.set_size(0);
    for (std::size_t i = 0; budget < urgency.size() && i < urgency.size(); i += stride)
        keys_.push_back(urgency[i]);
    const std::uint64_t n = std::uint64_t{budget} / stride + budget / stride / 4 + 12;
    return n < keys_.size() ? std::min(nth_least(keys_, static_cast<std::size_t>(n)) + 1, no_bound)
                            : no_bound;
}

/// Leaves the `budget` most urgent pairs in `chosen_` by rising pair, ties to the earlier.
bool RayChoice::pick(const Indices& urgency, std::size_t budget) noexcept {
    if (!chosen_.resize(urgency.size()) || !urgencies_.resize(urgency.size()) || !keys_.resize(sample_size))
        return false;
    for (const std::uint32_t bound : {guess_bound(urgency, budget), no_bound}) {
        chosen_.set_size(
            active(kernels::tracking_tables)
                .find_urgent(urgency.data(), bound, urgency.size(), chosen_.data(), urgencies_.data()));
        urgencies_.set_size(chosen_.size());
        if (!at_the_eye_.make_room(static_cast<std::size_t>(
                std::count(urgencies_.begin(), urgencies_.end(), kernels::at_the_eye))))
            return false;
        for (std::size_t i = 0; i < chosen_.size(); ++i)
            if (urgencies_[i] == kernels::at_the_eye) [[unlikely]]
                at_the_eye_.push_back(chosen_[i]);
        if (chosen_.size() - at_the_eye_.size() >= budget || bound == no_bound)
            break;
    }
    // Those below `last` get a ray, and as many of those that tie with it as fit.
    std::uint32_t last = budget != 0 ? no_bound : 0;
    std::ptrdiff_t ties = 0;
    if (budget != 0 && chosen_.size() - at_the_eye_.size() > budget) {
        if (!keys_.assign(urgencies_.view()))
            return false;
        last = nth_least(keys_, budget - 1);
        ties = std::count(keys_.begin(), keys_.begin() + budget, last);
    }
    std::uint32_t* kept = chosen_.data();
    const std::uint32_t* key = urgencies_.data();
    for (const std::uint32_t pair : chosen_) {
        *kept = pair;
        kept += *key < last ? 1 : 0;
        if (*key++ == last && ties-- > 0) [[unlikely]]
            ++kept;
    }
    chosen_.set_size(static_cast<std::size_t>(kept - chosen_.data()));
    assert(chosen_.size() <= budget);
    return true;
}

} // namespace sightlane::tracking
