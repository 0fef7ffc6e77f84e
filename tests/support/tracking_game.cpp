#include "tracking_game.hpp"

#include "harness.hpp"
#include "hash.hpp"

#include <algorithm>
#include <bit>

namespace support {
namespace {

float whole(std::uint64_t value) { return fixed_point(static_cast<std::int32_t>(value), 0); }

template <int D>
sl::Vec<D> from_64ths(const int (&v)[3]) {
    if constexpr (D == 2)
        return {fixed_point(v[0], -6), fixed_point(v[1], -6)};
    else
        return {fixed_point(v[0], -6), fixed_point(v[1], -6), fixed_point(v[2], -6)};
}

template <int D>
void add_vector(Hash& hash, const sl::Vec<D>& v) {
    hash.add(canonical_bits(v.x));
    hash.add(canonical_bits(v.y));
    if constexpr (D == 3)
        hash.add(canonical_bits(v.z));
}

} // namespace

template <int D>
TrackingGame<D>::TrackingGame(const Script& script)
    : options(script.options), script_(script), random_(script.seed) {
    while (agents_.size() < script.agents)
        agents_.push_back(spawn());
    publish();
}

template <int D>
typename TrackingGame<D>::Agent TrackingGame<D>::spawn() {
    Agent agent{random_.next(), {}, {}, {}};
    if (!departed_.empty() && random_.one_in(2)) {
        agent.id = departed_.back();
        departed_.pop_back();
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int reach = 64 * (axis == 2 ? 3 : script_.half_width);
        agent.position[axis] = random_.between(-reach, reach);
        agent.velocity[axis] = random_.between(-24, 24);
        agent.forward[axis] = random_.between(-64, 64);
    }
    return agent;
}

template <int D>
void TrackingGame<D>::turn_over() {
    const auto any = [&] { return random_.below(static_cast<std::uint32_t>(agents_.size())); };
    while (!agents_.empty() && random_.one_in(3)) {
        Agent& leaving = agents_[any()];
        departed_.push_back(leaving.id);
        leaving = agents_.back();
        agents_.pop_back();
    }
    while (random_.one_in(agents_.size() < script_.agents ? 2 : 4))
        agents_.push_back(spawn());
    if (random_.one_in(16))
        for (Agent& agent : agents_)
            std::swap(agent, agents_[any()]);
}

template <int D>
void TrackingGame<D>::advance() {
    tick_ += random_.between(0, 8);
    if (script_.turnover)
        turn_over();
    for (Agent& agent : agents_)
        for (int axis = 0; axis < 3; ++axis) {
            const int reach = 64 * (axis == 2 ? 3 : script_.half_width);
            agent.position[axis] += agent.velocity[axis];
            if (agent.position[axis] < -reach || agent.position[axis] > reach)
                agent.velocity[axis] = -agent.velocity[axis];
            agent.forward[axis] = std::clamp(agent.forward[axis] + random_.between(-12, 12), -64, 64);
        }
    if (script_.restless && random_.one_in(6)) {
        options.occlusion = !random_.one_in(4);
        options.ray_budget = random_.below(4) * random_.below(60);
        options.memory_seconds = fixed_point(random_.between(0, 12), -2);
        options.fill_per_second = whole(random_.below(12));
        options.drain_per_second = fixed_point(random_.between(0, 8), -1);
        options.alert_threshold = fixed_point(random_.between(1, 8), -3);
    }
    publish();
}

template <int D>
auto TrackingGame<D>::roster(std::uint64_t left_out) -> std::vector<Agent> {
    std::vector<Agent> chosen;
    for (const Agent& agent : agents_)
        if (!script_.two_rosters || agent.id % 13 / 2 != left_out)
            chosen.push_back(agent);
    if (script_.two_rosters && left_out != 0)
        std::reverse(chosen.begin(), chosen.end());
    for (std::uint32_t i = 0; script_.shuffled && i < chosen.size(); ++i)
        std::swap(chosen[i], chosen[shuffler_.below(i + 1)]);
    for (std::size_t i = 0, agents = chosen.size(); script_.grouped && i < agents; ++i)
        for (std::uint64_t more = (chosen[i].id + left_out) % 3; more != 0; --more) {
            Agent part = chosen[i];
            part.position[more - 1] += 40;
            part.forward[more - 1] *= -1;
            chosen.push_back(part);
        }
    return chosen;
}

template <int D>
void TrackingGame<D>::publish() {
    const std::vector<Agent> observers = roster(0);
    std::vector<Agent> targets = roster(1);
    if (script_.players != 0)
        targets.resize(std::min(targets.size(), script_.players));
    hold_.resize(observers.size());
    observer_ids_.resize(observers.size());
    self_.resize(observers.size());
    eye_.resize(observers.size());
    forward_.resize(observers.size());
    cones_.resize(observers.size());
    gain_cones_.resize(observers.size());
    vertical_.resize(observers.size());
    for (std::size_t i = 0; i < observers.size(); ++i) {
        const std::uint64_t id = observer_ids_[i] = observers[i].id;
        self_[i] = static_cast<std::uint32_t>(
            std::find_if(targets.begin(), targets.end(), [&](const Agent& each) { return each.id == id; }) -
            targets.begin());
        hold_.set(i, (id + static_cast<std::uint64_t>(tick_)) % 3 != 0);
        eye_.set(i, from_64ths<D>(observers[i].position));
        forward_.set(i, from_64ths<D>(observers[i].forward));
        const std::uint64_t fov = 90 + id % 4 * 90;
        const std::uint64_t range = 8 + id % 7;
        EXPECT_OK(cones_.set(i, sl::Cone::from_fov_degrees(whole(fov), whole(range)).with_near_radius(1)));
        EXPECT_OK(gain_cones_.set(i, sl::Cone::from_fov_degrees(whole(fov - 30), whole(range - 2))
                                         .with_near_radius(script_.gains_only_ahead ? 0x1p-10F : 0.0F)));
        vertical_[i] = whole(60 + id % 3 * 60);
    }
    target_ids_.resize(targets.size());
    position_.resize(targets.size());
    factor_.resize(targets.size());
    radius_.resize(targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const std::uint64_t id = target_ids_[i] = targets[i].id;
        position_.set(i, from_64ths<D>(targets[i].position));
        factor_[i] = fixed_point(static_cast<std::int32_t>(id % 11), -3);
        radius_[i] = fixed_point(static_cast<std::int32_t>(id % 5), -1);
    }
}

template <int D>
sl::Observers<D> TrackingGame<D>::observers() const {
    sl::Observers<D> result{.eye = eye_, .forward = forward_};
    result.self = script_.two_rosters ? sl::Self(self_) : sl::same_index;
    result.cone = script_.varied ? sl::ConeIn(cones_) : sl::Cone::from_fov_degrees(140, 12);
    if constexpr (D == 3)
        if (script_.shaped) {
            result.vertical_fov_degrees = vertical_;
            result.up = script_.varied ? sl::Vec3In(eye_) : sl::Vec3{0, 0, 1};
        }
    return result;
}

template <int D>
sl::Targets<D> TrackingGame<D>::targets() const {
    return {.position = position_, .radius = script_.shaped ? sl::FloatIn(radius_) : 0.0F};
}

template <int D>
sl::TrackingFrame TrackingGame<D>::frame() const {
    sl::TrackingFrame result{
        .seconds = static_cast<double>(tick_) / 64, .observer_ids = observer_ids_, .target_ids = target_ids_};
    result.grouped = script_.grouped;
    if (script_.sliced)
        result.hold = hold_;
    if (script_.gain_cone)
        result.gain_cone = script_.varied ? sl::ConeIn(gain_cones_) : sl::Cone::from_fov_degrees(110, 10);
    result.visibility_factor = script_.varied ? sl::FloatIn(factor_) : 0.75F;
    return result;
}

template <int D>
sl::Status TrackingGame<D>::update(sl::Tracker<D>& tracker) const {
    return tracker.update(observers(), targets(), frame(), options);
}

template <int D>
std::vector<Answer> TrackingGame<D>::cast(const sl::Rays<D>& rays) {
    Answer answer{rays.ticket, rays.ticket + random_.below(script_.most_delay + 1),
                  sl::MaskBuffer(rays.size())};
    for (std::size_t i = 0; i < rays.size(); ++i) {
        Random wall(rays.observer[i] * 3 + rays.target[i] + static_cast<std::uint64_t>(tick_ / 48));
        answer.clear.set(i, !wall.one_in(4));
    }
    if (script_.most_delay == 0 || !random_.one_in(10))
        in_flight_.push_back(std::move(answer));
    std::vector<Answer> ready;
    for (; !in_flight_.empty() && in_flight_.front().due <= rays.ticket; in_flight_.pop_front())
        ready.push_back(std::move(in_flight_.front()));
    return ready;
}

template <int D>
void TrackingGame<D>::meddle(sl::Tracker<D>& tracker) {
    const auto any = [&]() -> const Agent& {
        return agents_[random_.below(static_cast<std::uint32_t>(agents_.size()))];
    };
    const sl::Stimulus<D> noises[] = {
        {any().id, any().id, from_64ths<D>(any().position), 0.375F, script_.sliced ? 0.625F : 0.0F},
        {any().id, 1, {}, 1}};
    EXPECT_OK(tracker.stimulate(noises));
    const std::uint64_t observer = any().id;
    EXPECT_OK(tracker.forget(observer, any().id));
    EXPECT_OK(tracker.forget_target(any().id));
    EXPECT_OK(tracker.shift_origin(from_64ths<D>(any().velocity)));
}

template <int D>
std::uint64_t TrackingGame<D>::play(sl::Tracker<D>& tracker) {
    advance();
    EXPECT_OK(update(tracker));
    for (const Answer& answer : cast(tracker.rays()))
        EXPECT_OK(tracker.answer(answer.ticket, answer.clear));
    if (script_.eventful)
        meddle(tracker);
    return fingerprint(tracker);
}

template <int D>
std::uint64_t TrackingGame<D>::fingerprint(const sl::Tracker<D>& tracker) const {
    Hash hash;
    const auto named = [&](const std::vector<std::uint64_t>& ids, std::uint32_t index) -> std::uint64_t {
        return script_.two_rosters && index < ids.size() ? ids[index] : index;
    };
    for (const auto events : {tracker.gained(), tracker.lost(), tracker.alerted()}) {
        hash.add(events.size());
        for (const sl::SightEvent& event : events)
            hash.add_words({{event.observer, event.target, named(observer_ids_, event.observer_index),
                             named(target_ids_, event.target_index)}});
    }
    // The hash of the released calls alone is recorded, so only an eventful game adds to it.
    if (script_.eventful) {
        for (const sl::SightEvent& event : tracker.calmed())
            hash.add_words({{event.observer, event.target}});
        for (const sl::ForgottenEvent<D>& event : tracker.forgotten()) {
            hash.add_words({{event.observer, event.target, canonical_bits(event.contact.awareness)}});
            add_vector(hash, event.contact.last_seen_position);
        }
    }
    const sl::Rays<D> rays = tracker.rays();
    hash.add_words({{rays.ticket, tracker.pair_count()}});
    hash.add_words(rays.observer);
    hash.add_words(rays.target);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        add_vector(hash, rays.from[i]);
        add_vector(hash, rays.to[i]);
    }
    std::vector<sl::Contact<D>> contacts;
    for (const Agent& agent : agents_) {
        const std::uint64_t id = agent.id;
        contacts.resize(tracker.contact_count(id));
        for (const sl::Contact<D>& contact : tracker.contacts_of(id, contacts)) {
            hash.add_words({{id, contact.target, std::bit_cast<std::uint64_t>(contact.last_seen_seconds),
                             canonical_bits(contact.visibility), canonical_bits(contact.awareness),
                             contact.seen, contact.alert}});
            add_vector(hash, contact.last_seen_position);
        }
    }
    return hash.value();
}

template class TrackingGame<2>;
template class TrackingGame<3>;

} // namespace support
