// A checksum only finds accidents, so every value is also checked for all that an update relies on.
#include "src/tracking/saved.hpp"

#include "src/core/refuse.hpp"
#include "src/scene/scene.hpp"

#include <algorithm>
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
        status_ = read_header();
        for (const auto part :
             {&Reader::read_clock, &Reader::read_agents, &Reader::read_pairs, &Reader::read_memories,
              &Reader::read_events, &Reader::read_rays, &Reader::read_tickets, &Reader::read_queue,
              &Reader::read_last_looks, &Reader::read_waiting_losses})
            if (good())
                (this->*part)();
        require(bytes_.empty());
        return status_;
    }

private:
    [[nodiscard]] bool good() const noexcept { return status_ == Status::ok; }
    bool require(bool condition) noexcept {
        if (good() && !condition)
            status_ =
                refuse(Status::invalid_argument,
                       "bytes is damaged, or edited: no tracker saves this state; give what save wrote");
        return good();
    }
    bool allocated(bool success) noexcept {
        if (good() && !success)
            status_ =
                refuse(Status::out_of_memory,
                       "the tracker's allocator has no room to check the bytes that it loads; give it more");
        return good();
    }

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

    /// Leaves the bytes between the header and the checksum. The dimension is believed only once the checksum
    /// is right, so that damage to it is called damage.
    Status read_header() noexcept {
        constexpr std::size_t least_size = format::header_size + format::checksum_size;
        const std::span<const std::byte> all = bytes_;
        for (std::size_t i = 0; i < std::min(all.size(), sizeof format::magic); ++i)
            if (all[i] != static_cast<std::byte>(format::magic >> 8 * i & 0xffU))
                return refuse(Status::invalid_argument,
                              "bytes is not a saved tracker; give what save wrote, from its first byte");
        if (all.size() < least_size)
            return refuse(Status::invalid_argument,
                          "bytes is cut short within its header; give all that save wrote");
        bytes_ = all.subspan(sizeof format::magic);
        const auto version = version_ = get<std::uint32_t>(), dimension = get<std::uint32_t>();
        const auto size = get<std::uint64_t>();
        if (version > format::version)
            return refuse(
                Status::invalid_argument,
                "bytes is in a newer format; load it with the release that saved it, or a later one");
        if (size > all.size())
            return refuse(Status::invalid_argument,
                          "bytes is cut short of the size that it states; give all that save wrote");
        const std::span<const std::byte> checked =
            all.first(std::max(static_cast<std::size_t>(size), least_size) - format::checksum_size);
        bytes_ = all.subspan(checked.size());
        if (get<std::uint32_t>() != format::checksum(checked))
            return refuse(Status::invalid_argument,
                          "bytes is damaged, as its checksum shows; load another copy of the save");
        if (require(version != 0 && size >= least_size && (dimension == 2 || dimension == 3)) &&
            dimension != static_cast<std::uint32_t>(dimension_))
            return refuse(
                Status::invalid_argument,
                "bytes is a saved tracker of the other dimension; load it into one of that dimension");
        bytes_ = checked.subspan(format::header_size);
        return status_;
    }

    void read_clock() noexcept {
        frame_.number = within<std::uint64_t>(get<std::uint64_t>(), 0, std::uint64_t{1} << 62);
        frame_.last_open = within<std::uint64_t>(get<std::uint64_t>(), 0, frame_.number);
        state_.tickets.last_answered = within<std::uint64_t>(get<std::uint64_t>(), 0, frame_.number);
        frame_.seconds = get_double(-DBL_MAX, DBL_MAX);
        frame_.drained = get_double(0.0, 0x1p63);
    }

    void read_agents() noexcept {
        List<std::uint64_t> ids(state_.allocator);
        for (Rosters* rosters : {&state_.observers, &state_.targets}) {
            read_list(ids, 8, [&] { return get<std::uint64_t>(); });
            // Before the first update the clock may still start anywhere, so nothing may be known.
            if (!require(ids.size() < scene::max_agents && (ids.size() == 0 || frame_.number != 0)) ||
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
    std::uint32_t read_pair(std::uint32_t pair) noexcept {
        const std::uint32_t observer = get_index(observers());
        if (observers().has_groups())
            frame_.cone[pair] = observer;
        frame_.target[pair] = get_index(targets());
        const std::uint32_t age = within<std::uint32_t>(get<std::uint32_t>(), 0, pair_state::age);
        const std::uint32_t flags = within<std::uint32_t>(get<std::uint8_t>(), 0, 2 * format::blocked - 1);
        const auto bit = [&](std::uint32_t saved, std::uint32_t state) {
            return (flags & saved) != 0 ? state : 0;
        };
        frame_.state[pair] = age | bit(format::asked, pair_state::asked) |
                             bit(format::clear, pair_state::clear) | bit(format::seen, pair_state::seen) |
                             bit(format::alert, pair_state::alert) |
                             bit(format::blocked, pair_state::blocked);
        const bool seen = frame_.has(pair, pair_state::seen);
        require(seen || !frame_.has(pair, pair_state::alert));
        frame_.meter[pair] = seen ? get_float(0.0F, 1.0F) : 0.0F;
        frame_.visibility[pair] = seen ? get_float(0.0F, 1.0F) : 0.0F;
        if (frame_.has_occlusion()) {
            const Sighting last{get_past_seconds(), get_position()};
            state_.tickets.sightings.set(frame_.sighting[pair] = 0, last);
        }
        return observer;
    }

    void read_pairs() noexcept {
        const std::uint32_t count = get_count(13);
        const std::uint32_t agents = observers().agent_count();
        if (!allocated(frame_.resize_rows(agents)))
            return;
        frame_.give_each_a_row(observers());
        if (!allocated(frame_.resize_pairs(observers(), targets(), count) && state_.tickets.reserve(frame_)))
            return;
        std::fill(frame_.row_start.begin(), frame_.row_start.end(), 0U);
        std::fill(frame_.seen_count.begin(), frame_.seen_count.end(), 0U);
        std::uint32_t* seen_targets = frame_.seen.targets();
        std::tuple<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t, std::uint32_t> last;
        for (std::uint32_t pair = 0; pair < count; ++pair) {
            const std::uint32_t observer = read_pair(pair), target = frame_.target[pair];
            if (!good())
                return;
            const bool seen = frame_.has(pair, pair_state::seen);
            const std::pair between(observers().agent_of[observer], targets().agent_of[target]);
            const std::tuple order(between, target, observer);
            if (!require(pair == 0 || (last < order && !(seen && std::get<0>(last) == between))))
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
        frame_.index_rows();
        frame_.index_seen(targets());
    }

    /// They are saved by observer. They are added by time, as far as that keeps each observer's in order.
    void read_memories() noexcept {
        struct Saved {
            Memory memory;
            double latest; ///< Of this one's `seconds` and those before it.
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
                const double seconds = get_past_seconds();
                latest = std::max(latest, seconds);
                all.push_back({{target,
                                seconds,
                                get_double(0.0, frame_.drained + 1.0),
                                {get_double(-DBL_MAX, seconds), get_position()},
                                get_bool()},
                               latest,
                               agent,
                               number});
                require(frame_.find_seen(agent, targets(), target) == no_index);
            }
        }
        if (!good() || !allocated(state_.memories.reserve(state_.observers, all.size(), all.size())))
            return;
        std::sort(all.begin(), all.end(), [](const Saved& a, const Saved& b) {
            if (a.latest != b.latest)
                return a.latest < b.latest;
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
        if (!require(count == 0 || frame_.has_occlusion()) ||
            !allocated(frame_.resize_rays(dimension_, count)))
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
        for (std::uint64_t ticket = state_.tickets.first_open_ticket(frame_); ticket <= frame_.number;
             ++ticket) {
            RayBatch& batch = state_.tickets.batch(ticket);
            batch.seconds = get_past_seconds();
            const std::uint32_t count = get_count(12);
            if (!require(ticket != frame_.number || count == frame_.ray_observer.size()) ||
                !allocated(batch.pairs.resize(count) && batch.positions.resize(count)))
                return;
            std::uint32_t least = 0;
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::uint32_t pair = batch.pairs[i] = get<std::uint32_t>();
                batch.positions[i] = get_position();
                if (pair != no_index)
                    require(pair >= std::exchange(least, pair + 1) && pair < frame_.pair_count());
            }
        }
    }

    void read_queue() noexcept {
        read_list(state_.queue.forgets, 16, [&] { return get_ids(); });
        read_list(state_.queue.forgotten_targets, 8, [&] { return get<std::uint64_t>(); });
        read_list(state_.queue.stimuli, 28, [&] {
            return Stimulus3{get<std::uint64_t>(), get<std::uint64_t>(), get_position(),
                             get_float(0.0F, 1.0F), version_ >= 2 ? get_float(0.0F) : 0.0F};
        });
    }

    void read_last_looks() noexcept {
        if (version_ >= 2)
            read_list(frame_.last_looks, 16, [&] { return Sighting{get_past_seconds(), get_position()}; });
        require(frame_.last_looks.empty() || frame_.last_looks.size() == frame_.pair_count());
    }

    void read_waiting_losses() noexcept {
        if (version_ >= 2)
            read_list(frame_.waiting, 32, [&] { return WaitingLoss{get_event(), get_past_seconds()}; });
        for (std::size_t i = 0; i < frame_.waiting.size() && good(); ++i) {
            const SightEvent& loss = frame_.waiting[i].event;
            require(loss.observer_index != no_index && loss.target_index != no_index &&
                    (i == 0 || ids_of(frame_.waiting[i - 1].event) < ids_of(loss)) &&
                    state_.memories.find(observers().agent_of[loss.observer_index], loss.target));
        }
    }

    std::span<const std::byte> bytes_;
    int dimension_;
    std::uint32_t version_ = 0;
    State& state_;
    Frame& frame_;
    Status status_ = Status::ok;
};

} // namespace

Status load(std::span<const std::byte> bytes, int dimension, State& state) noexcept {
    if (bytes.empty())
        return refuse(Status::invalid_argument, "bytes is empty; give all that save wrote");
    if (bytes.data() == nullptr)
        return refuse(Status::invalid_argument,
                      "bytes is null but has a length; point it at what save wrote");
    return Reader(bytes, dimension, state).read();
}

} // namespace sightlane::tracking
