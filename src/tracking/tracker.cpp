#include "src/core/owner.hpp"
#include "src/tracking/history.hpp"

namespace sightlane {
namespace {

using tracking::History;

template <int D>
Contact<D> narrow(const Contact3& contact) {
    if constexpr (D == 3)
        return contact;
    else
        return {contact.target,
                contact.last_seen_seconds,
                {contact.last_seen_position.x, contact.last_seen_position.y},
                contact.visibility,
                contact.awareness,
                contact.seen,
                contact.alert};
}

} // namespace

template <int D>
Status Tracker<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                          const TrackingFrame& frame, const TrackingOptions& options) noexcept {
    pairs::Scene scene;
    Status status = pairs::describe(observers, targets, scene);
    if (status == Status::ok)
        status = detail::open<History>(owner_);
    return status == Status::ok ? detail::state_of<History>(owner_)->update(scene, frame, options) : status;
}

template <int D>
std::span<const SightEvent> Tracker<D>::gained() const noexcept {
    auto* history = detail::state_of<History>(owner_);
    return history != nullptr ? history->frame().gained.view() : std::span<const SightEvent>();
}

template <int D>
std::span<const SightEvent> Tracker<D>::lost() const noexcept {
    auto* history = detail::state_of<History>(owner_);
    return history != nullptr ? history->frame().lost.view() : std::span<const SightEvent>();
}

template <int D>
std::span<const SightEvent> Tracker<D>::alerted() const noexcept {
    auto* history = detail::state_of<History>(owner_);
    return history != nullptr ? history->frame().alerted.view() : std::span<const SightEvent>();
}

template <int D>
Rays<D> Tracker<D>::rays() const noexcept {
    auto* history = detail::state_of<History>(owner_);
    if (history == nullptr)
        return {};
    const tracking::Frame& frame = history->frame();
    const std::size_t count = frame.ray_observer.size();
    const float* arrays[6] = {};
    for (std::size_t i = 0; i < 2 * D; ++i)
        arrays[i] = frame.ray_ends.data() + i * count;
    return {frame.number, VecView<D>(arrays, count), VecView<D>(arrays + D, count), frame.ray_observer.view(),
            frame.ray_target.view()};
}

template <int D>
Status Tracker<D>::answer(std::uint64_t ticket, MaskView clear) noexcept {
    auto* history = detail::state_of<History>(owner_);
    if (ticket == 0 && clear.empty())
        return Status::ok;
    return history != nullptr ? history->answer(ticket, clear) : Status::invalid_argument;
}

template <int D>
std::optional<Contact<D>> Tracker<D>::contact(std::uint64_t observer, std::uint64_t target) const noexcept {
    auto* history = detail::state_of<History>(owner_);
    Contact3 found;
    if (history == nullptr || !history->find_contact(observer, target, found))
        return std::nullopt;
    return narrow<D>(found);
}

template <int D>
std::span<Contact<D>> Tracker<D>::contacts_of(std::uint64_t observer,
                                              std::span<Contact<D>> out) const noexcept {
    auto* history = detail::state_of<History>(owner_);
    std::size_t count = 0;
    if (history != nullptr && out.data() != nullptr && !out.empty())
        history->for_each_contact(observer, [&](const Contact3& contact) {
            out[count++] = narrow<D>(contact);
            return count < out.size();
        });
    return out.first(count);
}

template <int D>
std::size_t Tracker<D>::contact_count(std::uint64_t observer) const noexcept {
    auto* history = detail::state_of<History>(owner_);
    std::size_t count = 0;
    if (history != nullptr)
        history->for_each_contact(observer, [&](const Contact3& /*contact*/) {
            ++count;
            return true;
        });
    return count;
}

template <int D>
std::size_t Tracker<D>::pair_count() const noexcept {
    auto* history = detail::state_of<History>(owner_);
    return history != nullptr ? history->frame().pair_count() : 0;
}

template <int D>
Status Tracker<D>::copy_from(const Tracker& other) noexcept {
    const History* source = detail::state_of<History>(other.owner_);
    if (source == detail::state_of<History>(owner_))
        return Status::ok;
    if (const Status status = detail::open<History>(owner_); status != Status::ok)
        return status;
    History& history = *detail::state_of<History>(owner_);
    return source != nullptr ? history.assign(*source) : history.assign(History(Allocator{}));
}

template class Tracker<2>;
template class Tracker<3>;

} // namespace sightlane
