#include "src/tracking/saved.hpp"

#include "src/core/refuse.hpp"

#include <array>
#include <concepts>

namespace sightlane::tracking {
namespace {

/// Table k holds the remainder of each byte followed by k zero bytes, so that four are taken at a time.
constexpr auto crc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 4> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = crc >> 1 ^ (crc & 1) * 0xedb88320U;
            table[byte] = crc;
        }
    }
    return tables;
}();

/// With nowhere to write, it only counts.
class Writer {
public:
    Writer(const State& state, int dimension, std::byte* out) noexcept
        : state_(state), frame_(state.frame()), dimension_(dimension), out_(out) {}

    /// Returns the size with the checksum. The header states `size`.
    std::size_t write(std::uint64_t size) noexcept {
        put(format::magic, format::version, static_cast<std::uint32_t>(dimension_), size);
        put(frame_.number, frame_.last_open, state_.tickets.last_answered, frame_.seconds, frame_.drained);
        put_list(state_.observers.current().ids);
        put_list(state_.targets.current().ids);
        // Nobody sees a target that is not finite, and a NaN's bits differ among CPUs.
        for (const Vec3 position : frame_.positions)
            put(is_finite(position) ? position : Vec3{});
        put_pairs();
        put_memories();
        for (const auto* events : {&frame_.gained, &frame_.lost, &frame_.alerted, &frame_.calmed})
            put_list(*events);
        put_list(frame_.forgotten);
        put_rays();
        put_list(state_.queue.forgets);
        put_list(state_.queue.forgotten_targets);
        put_list(state_.queue.stimuli);
        put_list(frame_.last_looks);
        put_list(frame_.waiting);
        put(out_ != nullptr ? format::checksum({out_, size_}) : 0U);
        return size_;
    }

private:
    template <std::unsigned_integral T>
    void put_one(T value) noexcept {
        if (std::byte* const out = out_ != nullptr ? out_ + size_ : nullptr)
            for (std::size_t i = 0; i < sizeof value; ++i)
                out[i] = static_cast<std::byte>(std::uint64_t{value} >> 8 * i);
        size_ += sizeof value;
    }
    void put_one(float value) noexcept { put(std::bit_cast<std::uint32_t>(value)); }
    void put_one(double value) noexcept { put(std::bit_cast<std::uint64_t>(value)); }
    void put_one(Vec3 v) noexcept {
        put(v.x, v.y);
        if (dimension_ == 3)
            put(v.z);
    }
    void put_one(IdPair ids) noexcept { put(ids.observer, ids.target); }
    void put_one(const Sighting& last) noexcept { put(last.seconds, last.position); }
    void put_one(const SightEvent& event) noexcept {
        put(event.observer, event.target, event.observer_index, event.target_index);
    }
    void put_one(const ForgottenEvent3& event) noexcept {
        const Contact3& last = event.contact;
        put(event.observer, event.target, event.observer_index, event.target_index, last.last_seen_seconds,
            last.last_seen_position, last.awareness, last.alert);
    }
    void put_one(const Stimulus3& stimulus) noexcept {
        put(stimulus.observer, stimulus.target, stimulus.position, stimulus.amount, stimulus.age_seconds);
    }
    void put_one(const WaitingLoss& loss) noexcept { put(loss.event, loss.since); }
    void put_one(bool value) noexcept { put(static_cast<std::uint8_t>(value)); }

    template <class... Values>
    void put(const Values&... values) noexcept {
        (put_one(values), ...);
    }

    template <class T>
    void put_list(const List<T>& list) noexcept {
        put(static_cast<std::uint32_t>(list.size()));
        for (const T& value : list)
            put(value);
    }

    void put_pairs() noexcept {
        put(frame_.pair_count());
        for (std::uint32_t pair = 0; pair < frame_.pair_count(); ++pair) {
            const auto flag = [&](std::uint32_t bit, std::uint8_t saved) {
                return frame_.has(pair, bit) ? saved : 0;
            };
            put(frame_.observer_at(frame_.row_at(pair), pair), frame_.target[pair],
                frame_.state[pair] & pair_state::age,
                static_cast<std::uint8_t>(
                    flag(pair_state::asked, format::asked) | flag(pair_state::clear, format::clear) |
                    flag(pair_state::seen, format::seen) | flag(pair_state::alert, format::alert) |
                    flag(pair_state::blocked, format::blocked)));
            if (frame_.has(pair, pair_state::seen))
                put(frame_.meter[pair], frame_.visibility[pair]);
            if (frame_.has_occlusion())
                put(state_.tickets.sightings[frame_.sighting[pair]]);
        }
    }

    /// They are visited latest first, and so written backwards.
    void put_memories() noexcept {
        const std::size_t each = format::least_memory_size + (dimension_ == 3 ? sizeof(float) : 0);
        for (std::uint32_t agent = 0; agent < state_.observers.current().agent_count(); ++agent) {
            put(state_.memories.count(agent));
            const std::size_t end = size_ + state_.memories.count(agent) * each;
            if (out_ != nullptr)
                state_.memories.for_each_of(agent, [&, place = end](const Memory& memory) mutable {
                    size_ = place -= each;
                    put(memory.target, memory.seconds, memory.empty_at, memory.last, memory.alert);
                    assert(size_ == place + each);
                    return true;
                });
            size_ = end;
        }
    }

    void put_rays() noexcept {
        const std::size_t count = frame_.ray_observer.size();
        put(static_cast<std::uint32_t>(count));
        for (std::size_t i = 0; i < count; ++i) {
            put(frame_.ray_observer_index[i], frame_.ray_target_index[i]);
            for (std::size_t at = i; at < frame_.ray_ends.size(); at += count)
                put(frame_.ray_ends[at]);
        }
        for (std::uint64_t ticket = state_.tickets.first_open_ticket(frame_); ticket <= frame_.number;
             ++ticket) {
            const RayBatch& batch = state_.tickets.batch(ticket);
            put(batch.seconds, static_cast<std::uint32_t>(batch.pairs.size()));
            for (std::size_t i = 0; i < batch.pairs.size(); ++i)
                put(batch.pairs[i], batch.positions[i]);
        }
    }

    const State& state_;
    const Frame& frame_;
    int dimension_;
    std::byte* out_;
    std::size_t size_ = 0;
};

} // namespace

std::uint32_t format::checksum(std::span<const std::byte> bytes) noexcept {
    std::uint32_t crc = ~0U;
    const auto term = [&](std::size_t table, std::size_t at, std::size_t k) {
        return crc_tables[table][(crc >> 8 * k ^ static_cast<std::uint32_t>(bytes[at + k])) & 0xffU];
    };
    std::size_t i = 0;
    for (; i + 4 <= bytes.size(); i += 4)
        crc = term(3, i, 0) ^ term(2, i, 1) ^ term(1, i, 2) ^ term(0, i, 3);
    for (; i < bytes.size(); ++i)
        crc = crc >> 8 ^ term(0, i, 0);
    return ~crc;
}

std::size_t saved_size(const State& state, int dimension) noexcept {
    return Writer(state, dimension, nullptr).write(0);
}

Status save(const State& state, int dimension, std::span<std::byte> bytes) noexcept {
    const std::size_t size = saved_size(state, dimension);
    if (bytes.size() < size)
        return refuse(Status::size_mismatch, "bytes is too short to save into; give at least saved_size()");
    if (bytes.data() == nullptr)
        return refuse(Status::invalid_argument,
                      "bytes is null but has a length; point it at the room to save into");
    Writer(state, dimension, bytes.data()).write(size);
    return Status::ok;
}

} // namespace sightlane::tracking
