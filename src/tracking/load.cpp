// A checksum only finds accidents, so every value is also checked for all that an update relies on.
#include "src/tracking/saved.hpp"

#include <concepts>
#include <tuple>

namespace sightlane::tracking {
namespace {

/// The first fault sticks: after it, every read gives zero and every loop ends.
class Reader {
public:
    Reader(std::span<const std::byte> bytes, int dimension, State& state) noexcept
        : bytes_(bytes), dimension_(dimension), state_(state), frame_(state.frame()) {}

    Status read() noexcept {
        for (const auto part : {&Reader::read_header, &Reader::read_clock, &Reader::read_agents,
                                &Reader::read_pairs, &Reader::read_memories, &Reader::read_events,
                                &Reader::read_rays, &Reader::read_tickets, &Reader::read_queue})
            if (good())
                (this->*part)();
        require(bytes_.empty());
        return status_;
    }

private:
    [[nodiscard]] bool good() const noexcept { return status_ == Status::ok; }
    bool require(bool condition, Status otherwise = Status::invalid_argument) noexcept {
        if (good() && !condition)
            status_ = otherwise;
        return good();
    }
    bool allocated(bool success) noexcept { return require(success, Status::out_of_memory); }

    template <std::unsigned_integral T>
    T get() noexcept {
        if (!require(bytes_.size() >= sizeof(T)))
            return 0;
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < sizeof(T); ++i)
            value |= static_cast<std::uint64_t>(bytes_[i]) << 8 * i;
        bytes_ = bytes_.subspan(sizeof(T));
        return static_cast<T>(value);
    }

    /// Refuses a NaN too.
    template <class T>
    T within(T value, T least, T most) noexcept {
        return require(value >= least && value <= most) ? value : T{};
    }

    float get_float(float least = -FLT_MAX, float most = FLT_MAX) noexcept {
        return within(std::bit_cast<float>(get<std::uint32_t>()), least, most);
    }
    double get_double(double least, double most) noexcept {
        return within(std::bit_cast<double>(get<std::uint64_t>()), least, most);
    }
    double get_past_seconds() noexcept { return get_double(-DBL_MAX, frame_.seconds); }
    bool get_bool() noexcept { return within<std::uint32_t>(get<std::uint8_t>(), 0, 1) != 0; }
    Vec3 get_position() noexcept { return {get_float(), get_float(), dimension_ == 3 ? get_float() : 0.0F}; }
    IdPair get_ids() noexcept { return {get<std::uint64_t>(), get<std::uint64_t>()}; }

    std::uint32_t get_index(const Roster& roster) noexcept {
        const std::uint32_t index = get<std::uint32_t>();
        require(index < roster.size());
        return index;
    }

    /// The bytes must be there before anything is allocated for a count.
    std::uint32_t get_count(std::size_t least_bytes_each) noexcept {
        const std::uint32_t count = get<std::uint32_t>();
        return require(count <= bytes_.size() / least_bytes_each && count < 0x7fffffffU) ? count : 0;
    }

    template <class T, class Get>
    void read_list(List<T>& list, std::size_t least_bytes_each, Get get_one) noexcept {
        if (allocated(list.resize(get_count(least_bytes_each))))
            for (T& value : list)
                value = get_one();
    }

    [[nodiscard]] const Roster& observers() const noexcept { return state_.observers.current(); }
    [[nodiscard]] const Roster& targets() const noexcept { return state_.targets.current(); }

    void read_header() noexcept {
        const std::span<const std::byte> all = bytes_;
        require(get<std::uint32_t>() == format::magic && get<std::uint32_t>() == format::version &&
                get<std::uint32_t>() == static_cast<std::uint32_t>(dimension_));
        const auto size = static_cast<std::size_t>(within<std::uint64_t>(
            get<std::uint64_t>(), format::header_size + format::checksum_size, all.size()));
        if (!good())
            return;
        const std::span<const std::byte> checked = all.first(size - format::checksum_size);
        bytes_ = all.subspan(checked.size());
        require(get<std::uint32_t>() == format::checksum(checked));
        bytes_ = checked.subspan(format::header_size);
    }

    void read_clock() noexcept {
        frame_.number = within<std::uint64_t>(get<std::uint64_t>(), 0, std::uint64_t{1} << 62);
        frame_.last_open = within<std::uint64_t>(get<std::uint64_t>(), 0, frame_.number);
        state_.rays.last_answered = within<std::uint64_t>(get<std::uint64_t>(), 0, frame_.number);
        frame_.seconds = get_double(-DBL_MAX, DBL_MAX);
        frame_.drained = get_double(0.0, 0x1p63);
    }

    void read_agents() noexcept {
        List<std::uint64_t> ids(state_.allocator);
        for (Rosters* rosters : {&state_.observers, &state_.targets}) {
            read_list(ids, 8, [&] { return get<std::uint64_t>(); });
            // Before the first update the clock may still start anywhere, so nothing may be known.
            if (!require(ids.size() < pairs::max_agents && (ids.size() == 0 || frame_.number != 0)) ||
                !allocated(rosters->prepare(ids.view())))
                return;
        }
        if (!allocated(state_.memories.reserve(state_.observers, 0, 0) &&
                       frame_.positions.resize(ids.size())))
            return;
        state_.memories.follow(state_.observers);
        state_.observers.commit();
        state_.targets.commit();
        for (Vec3& position : frame_.positions)
            position = get_position();
    }

    /// Returns the observer's index.
    std::uint32_t read_pair(std::uint32_t slot) noexcept {
        const std::uint32_t observer = get_index(observers());
        if (observers().has_groups())
            frame_.cone[slot] = observer;
        frame_.target[slot] = get_index(targets());
        const std::uint32_t age = within<std::uint32_t>(get<std::uint32_t>(), 0, pair_state::age);
        const std::uint32_t flags = within<std::uint32_t>(get<std::uint8_t>(), 0, 2 * format::blocked - 1);
        const auto bit = [&](std::uint32_t saved, std::uint32_t state) {
            return (flags & saved) != 0 ? state : 0;
        };
        frame_.state[slot] = age | bit(format::asked, pair_state::asked) |
                             bit(format::clear, pair_state::clear) | bit(format::seen, pair_state::seen) |
                             bit(format::alert, pair_state::alert) |
                             bit(format::blocked, pair_state::blocked);
        const bool seen = frame_.has(slot, pair_state::seen);
        require(seen || !frame_.has(slot, pair_state::alert));
        frame_.meter[slot] = seen ? get_float(0.0F, 1.0F) : 0.0F;
        frame_.visibility[slot] = seen ? get_float(0.0F, 1.0F) : 0.0F;
        if (frame_.has_occlusion()) {
            const Sighting last{get_past_seconds(), get_position()};
            state_.rays.sightings().set(frame_.sighting[slot] = 0, last.seconds, last.position);
        }
        return observer;
    }

    void read_pairs() noexcept {
        const std::uint32_t count = get_count(13);
        const std::uint32_t agents = observers().agent_count();
        if (!allocated(frame_.resize_pairs(observers(), targets(), count) &&
                       state_.rays.sightings().reserve(frame_.sighting.size())))
            return;
        std::fill(frame_.row_start.begin(), frame_.row_start.end(), 0U);
        std::fill(frame_.seen_count.begin(), frame_.seen_count.end(), 0U);
        std::uint32_t* seen_targets = frame_.seen.targets();
        std::tuple<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t, std::uint32_t> last;
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            const std::uint32_t observer = read_pair(slot), target = frame_.target[slot];
            if (!good())
                return;
            const bool seen = frame_.has(slot, pair_state::seen);
            const std::pair between(observers().agent_of[observer], targets().agent_of[target]);
            const std::tuple order(between, target, observer);
            if (!require(slot == 0 || (last < order && !(seen && std::get<0>(last) == between))))
                return;
            last = order;
            ++frame_.row_start[between.first + 1];
            if (seen) {
                ++frame_.seen_count[between.first];
                *seen_targets++ = target;
            }
        }
        for (std::uint32_t agent = 0; agent < agents; ++agent)
            frame_.row_start[agent + 1] += frame_.row_start[agent];
        frame_.set_milestones();
        frame_.index_seen(observers(), targets());
    }

    /// They are saved by observer, and must be added by time.
    void read_memories() noexcept {
        struct Saved {
            Memory memory;
            std::uint32_t agent, number;
        };
        List<Saved> all(state_.allocator);
        for (std::uint32_t agent = 0; agent < observers().agent_count(); ++agent) {
            const std::uint32_t count = get_count(format::least_memory_size);
            if (!allocated(all.reserve_more(count)))
                return;
            double latest = -DBL_MAX;
            for (std::uint32_t number = 0; number < count && good(); ++number) {
                const auto target = get<std::uint64_t>();
                latest = get_double(latest, frame_.seconds);
                all.push_back({{target,
                                latest,
                                get_double(0.0, frame_.drained + 1.0),
                                {get_double(-DBL_MAX, latest), get_position()},
                                get_bool()},
                               agent,
                               number});
                require(frame_.find_seen(agent, targets(), target) == no_index);
            }
        }
        if (!good() || !allocated(state_.memories.reserve(state_.observers, all.size(), all.size())))
            return;
        std::sort(all.begin(), all.end(), [](const Saved& a, const Saved& b) {
            if (a.memory.seconds != b.memory.seconds)
                return a.memory.seconds < b.memory.seconds;
            return a.agent != b.agent ? a.agent > b.agent : a.number < b.number;
        });
        for (const Saved& each : all)
            if (require(!state_.memories.find(each.agent, each.memory.target)))
                state_.memories.add(each.agent, each.memory);
    }

    SightEvent get_event() noexcept {
        const SightEvent event{get<std::uint64_t>(), get<std::uint64_t>(), get<std::uint32_t>(),
                               get<std::uint32_t>()};
        require(event.observer_index == observers().find_first_index(event.observer) &&
                event.target_index == targets().find_first_index(event.target));
        return event;
    }

    void read_events() noexcept {
        for (auto* events : {&frame_.gained, &frame_.lost, &frame_.alerted, &frame_.calmed})
            read_list(*events, 24, [&] { return get_event(); });
        read_list(frame_.forgotten, 45, [&]() -> ForgottenEvent3 {
            const SightEvent event = get_event();
            return {event.observer,
                    event.target,
                    event.observer_index,
                    event.target_index,
                    {event.target, get_past_seconds(), get_position(), 0.0F, get_float(0.0F, 1.0F), false,
                     get_bool()}};
        });
        if (dimension_ == 2 && allocated(frame_.forgotten_in_2d.resize(frame_.forgotten.size())))
            frame_.narrow_forgotten();
    }

    void read_rays() noexcept {
        const std::size_t count = get_count(24);
        if (!allocated(resize_rays(frame_, dimension_, count)))
            return;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t observer = frame_.ray_observer_index[i] = get_index(observers());
            const std::uint32_t target = frame_.ray_target_index[i] = get_index(targets());
            if (!good())
                return;
            frame_.ray_observer[i] = observers().ids[observer];
            frame_.ray_target[i] = targets().ids[target];
            for (std::size_t at = i; at < frame_.ray_ends.size(); at += count)
                frame_.ray_ends[at] = get_float();
        }
    }

    void read_tickets() noexcept {
        for (std::uint64_t ticket = state_.rays.first_open_ticket(frame_); ticket <= frame_.number;
             ++ticket) {
            RayBatch& batch = state_.rays.batch(ticket);
            batch.seconds = get_past_seconds();
            const std::uint32_t count = get_count(12);
            if (!require(ticket != frame_.number || count == frame_.ray_observer.size()) ||
                !allocated(batch.slots.resize(count) && batch.positions.resize(count)))
                return;
            std::uint32_t least = 0;
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::uint32_t slot = batch.slots[i] = get<std::uint32_t>();
                batch.positions[i] = get_position();
                if (slot != no_index)
                    require(slot >= std::exchange(least, slot + 1) && slot < frame_.pair_count());
            }
        }
    }

    void read_queue() noexcept {
        read_list(state_.queue.forgets, 16, [&] { return get_ids(); });
        read_list(state_.queue.forgotten_targets, 8, [&] { return get<std::uint64_t>(); });
        read_list(state_.queue.stimuli, 28, [&] {
            return Stimulus3{get<std::uint64_t>(), get<std::uint64_t>(), get_position(),
                             get_float(0.0F, 1.0F)};
        });
    }

    std::span<const std::byte> bytes_;
    int dimension_;
    State& state_;
    Frame& frame_;
    Status status_ = Status::ok;
};

} // namespace

Status load(std::span<const std::byte> bytes, int dimension, State& state) noexcept {
    return bytes.data() != nullptr ? Reader(bytes, dimension, state).read() : Status::invalid_argument;
}

} // namespace sightlane::tracking
