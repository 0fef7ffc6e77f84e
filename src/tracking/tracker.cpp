#include "src/core/owner.hpp"
#include "src/core/refuse.hpp"
#include "src/tracking/arguments.hpp"
#include "src/tracking/history.hpp"
#include "src/tracking/saved.hpp"

namespace sightlane {
namespace {

using tracking::Frame;
using tracking::History;

template <class T>
std::span<const T> view_of(const detail::Owner& owner, List<T> Frame::*list) {
    const History* history = detail::state_of<History>(owner);
    return history != nullptr ? (history->frame().*list).view() : std::span<const T>();
}

/// Calls `change(history)`, making the history first if there is none.
template <class Change>
Status with_history(detail::Owner& owner, Change change) {
    const Status status = detail::open<History>(owner);
    return status == Status::ok ? change(*detail::state_of<History>(owner)) : status;
}

/// The same for a change that replaces the frame, after which the memory of a burst may be given back.
template <class Change>
Status renew(detail::Owner& owner, Change change) {
    return with_history(owner, [&](History& history) {
        const std::size_t queued = history.queue.size();
        const Status status = change(history);
        if (history.is_past_a_burst(status, queued))
            detail::shrink<History>(owner);
        return status;
    });
}

Status replace(History& history, const tracking::State& source) {
    return history.assign(source)
               ? Status::ok
               : refuse(Status::out_of_memory,
                        "the tracker's allocator has no room for the copied or loaded state; give it more");
}

/// Calls `read(state)`. A tracker with no state yet reads as an empty one, which allocates nothing.
template <class Read>
auto with_state(const detail::Owner& owner, Read read) {
    const History* history = detail::state_of<History>(owner);
    return history != nullptr ? read(*history) : read(tracking::State(Allocator{}));
}

template <class T>
Status enqueue(List<T>& queue, const T& entry) {
    if (!queue.reserve_more(1))
        return refuse(Status::out_of_memory,
                      "the tracker's allocator has no room to queue a forget; give it more");
    queue.push_back(entry);
    return Status::ok;
}

} // namespace

template <int D>
Status Tracker<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                          const TrackingFrame& frame, const TrackingOptions& options) noexcept {
    scene::Scene scene;
    if (const Status status = tracking::check_arguments(observers, targets, frame, options, scene);
        status != Status::ok)
        return status;
    return renew(owner_,
                 [&](History& history) { return history.updater.update(history, scene, frame, options); });
}

template <int D>
std::span<const SightEvent> Tracker<D>::gained() const noexcept {
    return view_of(owner_, &Frame::gained);
}

template <int D>
std::span<const SightEvent> Tracker<D>::lost() const noexcept {
    return view_of(owner_, &Frame::lost);
}

template <int D>
std::span<const SightEvent> Tracker<D>::alerted() const noexcept {
    return view_of(owner_, &Frame::alerted);
}

template <int D>
std::span<const SightEvent> Tracker<D>::calmed() const noexcept {
    return view_of(owner_, &Frame::calmed);
}

template <int D>
std::span<const ForgottenEvent<D>> Tracker<D>::forgotten() const noexcept {
    if constexpr (D == 2)
        return view_of(owner_, &Frame::forgotten_in_2d);
    else
        return view_of(owner_, &Frame::forgotten);
}

template <int D>
std::span<const std::uint32_t> Tracker<D>::targets_of(std::size_t observer_index) const noexcept {
    const History* history = detail::state_of<History>(owner_);
    if (history == nullptr || observer_index >= history->frame().seen.observer_count())
        return {};
    return history->frame().seen.targets_of(observer_index);
}

template <int D>
Tracker<D>::operator PairView() const noexcept {
    const History* history = detail::state_of<History>(owner_);
    return detail::PairViewAccess::view(history != nullptr ? &history->frame().seen : nullptr);
}

template <int D>
Status Tracker<D>::stimulate(std::span<const Stimulus<D>> stimuli) noexcept {
    if (stimuli.data() == nullptr && !stimuli.empty())
        return refuse(Status::invalid_argument, "stimuli is null but has a length; point it at the list");
    for (std::size_t i = 0; i < stimuli.size(); ++i) {
        if (!tracking::is_finite(tracking::widen(stimuli[i].position)))
            return refuse(
                Status::invalid_argument,
                "stimuli holds a position that is NaN or infinite; give where the target is taken to be", i);
        if (!(stimuli[i].amount >= 0.0F))
            return refuse(Status::invalid_argument,
                          "stimuli holds an amount that is negative or NaN; give 0 or more", i);
        if (!(stimuli[i].age_seconds >= 0.0F && stimuli[i].age_seconds <= FLT_MAX))
            return refuse(Status::invalid_argument,
                          "stimuli holds an age_seconds that is negative, NaN or infinite; give how long ago "
                          "the news was true",
                          i);
    }
    return with_history(owner_, [&](History& history) {
        if (!history.queue.stimuli.reserve_more(stimuli.size()))
            return refuse(Status::out_of_memory,
                          "the tracker's allocator has no room to queue stimuli; give it more");
        for (const Stimulus<D>& each : stimuli)
            history.queue.stimuli.push_back({each.observer, each.target, tracking::widen(each.position),
                                             each.amount < 1.0F ? each.amount : 1.0F, each.age_seconds});
        return Status::ok;
    });
}

template <int D>
Status Tracker<D>::forget(std::uint64_t observer, std::uint64_t target) noexcept {
    return with_history(owner_, [&](History& history) {
        return enqueue(history.queue.forgets, {observer, target});
    });
}

template <int D>
Status Tracker<D>::forget_target(std::uint64_t target) noexcept {
    return with_history(owner_,
                        [&](History& history) { return enqueue(history.queue.forgotten_targets, target); });
}

template <int D>
Status Tracker<D>::shift_origin(Vec<D> offset) noexcept {
    if (!tracking::is_finite(tracking::widen(offset)))
        return refuse(Status::invalid_argument, "offset is NaN or infinite; give how far the positions move");
    if (History* history = detail::state_of<History>(owner_))
        history->shift_origin(tracking::widen(offset));
    return Status::ok;
}

template <int D>
Rays<D> Tracker<D>::rays() const noexcept {
    const History* history = detail::state_of<History>(owner_);
    if (history == nullptr)
        return {};
    const Frame& frame = history->frame();
    const std::size_t count = frame.ray_observer.size();
    const float* arrays[6] = {};
    for (std::size_t i = 0; i < 2 * D; ++i)
        arrays[i] = frame.ray_ends.data() + i * count;
    return {frame.number, VecView<D>(arrays, count), VecView<D>(arrays + D, count), frame.ray_observer.view(),
            frame.ray_target.view()};
}

template <int D>
RayIndices Tracker<D>::ray_indices() const noexcept {
    return {view_of(owner_, &Frame::ray_observer_index), view_of(owner_, &Frame::ray_target_index)};
}

template <int D>
Status Tracker<D>::answer(std::uint64_t ticket, MaskView clear) noexcept {
    if (ticket == 0 && clear.empty())
        return Status::ok;
    History* history = detail::state_of<History>(owner_);
    if (history == nullptr || ticket == 0)
        return refuse(Status::invalid_argument,
                      "ticket is from no update of this tracker; give the one that rays() holds");
    return history->tickets.answer(history->frame(), ticket, clear);
}

template <int D>
std::optional<Contact<D>> Tracker<D>::contact(std::uint64_t observer, std::uint64_t target) const noexcept {
    const History* history = detail::state_of<History>(owner_);
    const std::optional<Contact3> found =
        history != nullptr ? history->contact({observer, target}) : std::nullopt;
    return found ? std::optional(tracking::narrow<D>(*found)) : std::nullopt;
}

template <int D>
std::span<Contact<D>> Tracker<D>::contacts_of(std::uint64_t observer,
                                              std::span<Contact<D>> out) const noexcept {
    const History* history = detail::state_of<History>(owner_);
    std::size_t count = 0;
    if (history != nullptr && out.data() != nullptr && !out.empty())
        history->for_each_contact(observer, [&](const Contact3& contact) {
            out[count++] = tracking::narrow<D>(contact);
            return count < out.size();
        });
    return out.first(count);
}

template <int D>
std::size_t Tracker<D>::contact_count(std::uint64_t observer) const noexcept {
    const History* history = detail::state_of<History>(owner_);
    return history != nullptr ? history->contact_count(observer) : 0;
}

template <int D>
std::size_t Tracker<D>::pair_count() const noexcept {
    return view_of(owner_, &Frame::target).size();
}

template <int D>
Status Tracker<D>::copy_from(const Tracker& other) noexcept {
    if (detail::state_of<History>(other.owner_) == detail::state_of<History>(owner_))
        return Status::ok;
    return renew(owner_, [&](History& history) {
        return with_state(other.owner_,
                          [&](const tracking::State& source) { return replace(history, source); });
    });
}

template <int D>
std::size_t Tracker<D>::saved_size() const noexcept {
    return with_state(owner_, [](const tracking::State& state) { return tracking::saved_size(state, D); });
}

template <int D>
Status Tracker<D>::save(std::span<std::byte> bytes) const noexcept {
    return with_state(owner_, [&](const tracking::State& state) { return tracking::save(state, D, bytes); });
}

template <int D>
Status Tracker<D>::load(std::span<const std::byte> bytes) noexcept {
    return renew(owner_, [&](History& history) {
        tracking::State loaded(history.allocator);
        const Status status = tracking::load(bytes, D, loaded);
        return status == Status::ok ? replace(history, loaded) : status;
    });
}

template class Tracker<2>;
template class Tracker<3>;

} // namespace sightlane
