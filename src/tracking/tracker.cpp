#include "src/batch/call.hpp"
#include "src/tracking/history.hpp"

#include <algorithm>
#include <new>

namespace sightlane {
namespace {

/// Leaves the positions past the last pair free for blanks and `no_index`.
constexpr std::size_t most_pairs = 0x7fffffffU;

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

Status check_ids(std::size_t count, std::span<const std::uint64_t> ids) {
    if (ids.size() != count)
        return Status::size_mismatch;
    return count != 0 && ids.data() == nullptr ? Status::invalid_argument : Status::ok;
}

Status check_sizes(std::size_t observers, std::size_t targets, const TrackingFrame& frame) {
    for (const Status status :
         {check_ids(observers, frame.observer_ids), check_ids(targets, frame.target_ids),
          frame.gain_cone ? check_inputs(observers, *frame.gain_cone) : Status::ok,
          check_inputs(targets, frame.visibility_factor)})
        if (status != Status::ok)
            return status;
    return Status::ok;
}

template <int D>
tracking::Inputs inputs_of(const Observers<D>& observers, const Targets<D>& targets,
                           const TrackingFrame& frame, const TrackingOptions& options,
                           const Perception<D>& perception) {
    tracking::Inputs inputs{.dimension = D,
                            .frame = frame,
                            .options = options,
                            .eye = components_of(observers.eye),
                            .forward = components_of(observers.forward),
                            .cone = components_of(observers.cone),
                            .position = components_of(targets.position),
                            .radius = components_of(targets.radius),
                            .visibility_factor = components_of(frame.visibility_factor),
                            .pair_count = perception.pair_count(),
                            .perception = &perception,
                            .targets_of = [](const void* self, std::size_t observer) {
                                return static_cast<const Perception<D>*>(self)->targets_of(observer);
                            }};
    bool plain = is_point(targets.radius);
    if constexpr (D == 3) {
        plain = plain && is_open(observers.vertical_fov_degrees);
        inputs.vertical_fov_degrees = components_of(observers.vertical_fov_degrees);
        inputs.up = components_of(observers.up);
    } else {
        inputs.vertical_fov_degrees = components_of(unused_float);
        inputs.up = components_of(unused_vector);
    }
    if (frame.gain_cone) {
        inputs.gain_cone = components_of(*frame.gain_cone);
        inputs.gain_test = plain ? tracking::GainTest::point : tracking::GainTest::view;
    }
    return inputs;
}

} // namespace

template <int D>
struct Tracker<D>::State {
    /// Makes `state` if it is null.
    static Status open(const Allocator& allocator, State*& state) noexcept {
        if (state != nullptr)
            return Status::ok;
        if (!is_valid(allocator))
            return Status::invalid_argument;
        void* const block = allocate(allocator, sizeof(State));
        if (block == nullptr)
            return Status::out_of_memory;
        state = new (block) State{Perception<D>(allocator), tracking::History(allocator)};
        return Status::ok;
    }

    static void close(const Allocator& allocator, State* state) noexcept {
        if (state != nullptr)
            state->~State();
        deallocate(allocator, state, sizeof(State));
    }

    Perception<D> perception; ///< Scratch: nothing is read from it after an update.
    tracking::History history;
};

template <int D>
Tracker<D>::Tracker(Tracker&& other) noexcept
    : allocator_(other.allocator_), state_(std::exchange(other.state_, nullptr)) {}

template <int D>
Tracker<D>& Tracker<D>::operator=(Tracker&& other) noexcept {
    if (this != &other) {
        State::close(allocator_, state_);
        allocator_ = other.allocator_;
        state_ = std::exchange(other.state_, nullptr);
    }
    return *this;
}

template <int D>
Tracker<D>::~Tracker() {
    State::close(allocator_, state_);
}

template <int D>
Status Tracker<D>::update(const Observers<D>& observers, const Targets<D>& targets,
                          const TrackingFrame& frame, const TrackingOptions& options) noexcept {
    Query query = options.query;
    query.max_pairs = std::min(query.max_pairs, most_pairs);
    Status status = State::open(allocator_, state_);
    if (status == Status::ok)
        status = state_->history.check(frame, options);
    if (status == Status::ok)
        status = state_->perception.update(observers, targets, query);
    if (status == Status::ok)
        status = check_sizes(state_->perception.observer_count(), state_->perception.target_count(), frame);
    if (status == Status::ok)
        status = state_->history.update(inputs_of(observers, targets, frame, options, state_->perception));
    return status;
}

template <int D>
std::span<const SightEvent> Tracker<D>::gained() const noexcept {
    return state_ != nullptr ? state_->history.frame().gained.view() : std::span<const SightEvent>();
}

template <int D>
std::span<const SightEvent> Tracker<D>::lost() const noexcept {
    return state_ != nullptr ? state_->history.frame().lost.view() : std::span<const SightEvent>();
}

template <int D>
std::span<const SightEvent> Tracker<D>::alerted() const noexcept {
    return state_ != nullptr ? state_->history.frame().alerted.view() : std::span<const SightEvent>();
}

template <int D>
Rays<D> Tracker<D>::rays() const noexcept {
    if (state_ == nullptr)
        return {};
    const tracking::Frame& frame = state_->history.frame();
    const std::size_t count = frame.ray_observer.size();
    const float* arrays[6] = {};
    for (std::size_t i = 0; i < 2 * D; ++i)
        arrays[i] = frame.ray_ends.data() + i * count;
    return {frame.number, VecView<D>(arrays, count), VecView<D>(arrays + D, count), frame.ray_observer.view(),
            frame.ray_target.view()};
}

template <int D>
Status Tracker<D>::answer(std::uint64_t ticket, MaskView clear) noexcept {
    if (ticket == 0 && clear.empty())
        return Status::ok;
    return state_ != nullptr ? state_->history.answer(ticket, clear) : Status::invalid_argument;
}

template <int D>
std::optional<Contact<D>> Tracker<D>::contact(std::uint64_t observer, std::uint64_t target) const noexcept {
    Contact3 found;
    if (state_ == nullptr || !state_->history.find_contact(observer, target, found))
        return std::nullopt;
    return narrow<D>(found);
}

template <int D>
std::span<Contact<D>> Tracker<D>::contacts_of(std::uint64_t observer,
                                              std::span<Contact<D>> out) const noexcept {
    std::size_t count = 0;
    if (state_ != nullptr && out.data() != nullptr && !out.empty())
        state_->history.for_each_contact(observer, [&](const Contact3& contact) {
            out[count++] = narrow<D>(contact);
            return count < out.size();
        });
    return out.first(count);
}

template <int D>
std::size_t Tracker<D>::contact_count(std::uint64_t observer) const noexcept {
    std::size_t count = 0;
    if (state_ != nullptr)
        state_->history.for_each_contact(observer, [&](const Contact3& /*contact*/) {
            ++count;
            return true;
        });
    return count;
}

template <int D>
std::size_t Tracker<D>::pair_count() const noexcept {
    return state_ != nullptr ? state_->history.frame().pair_count() : 0;
}

template <int D>
Status Tracker<D>::copy_from(const Tracker& other) noexcept {
    if (state_ == other.state_)
        return Status::ok;
    if (const Status status = State::open(allocator_, state_); status != Status::ok)
        return status;
    if (other.state_ != nullptr)
        return state_->history.assign(other.state_->history);
    return state_->history.assign(tracking::History(allocator_));
}

template class Tracker<2>;
template class Tracker<3>;

} // namespace sightlane
