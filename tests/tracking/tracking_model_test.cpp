// The tracker against a plain model on std::map, which takes only the element-wise kernels from the library.
#include "support/harness.hpp"
#include "support/tracking_game.hpp"

#include <sightlane/geometry.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace {

using Key = std::pair<std::uint64_t, std::uint64_t>;

template <int D>
bool same(sl::Vec<D> a, sl::Vec<D> b) {
    return std::memcmp(&a, &b, sizeof a) == 0;
}

std::uint32_t index_of(std::span<const std::uint64_t> ids, std::uint64_t id) {
    const auto found = std::find(ids.begin(), ids.end(), id);
    return found != ids.end() ? static_cast<std::uint32_t>(found - ids.begin()) : sl::no_index;
}

/// What a run has exercised.
struct Tally {
    std::size_t gained = 0, lost = 0, alerted = 0, resumed = 0, forgotten = 0, despawned = 0,
                stale_answers = 0, backdated = 0;
};

template <int D>
class Model {
public:
    explicit Model(Tally& tally) : tally_(tally) {}

    void update(const support::TrackingGame<D>& game) {
        if (game.options.occlusion && !options_.occlusion)
            for (auto& [key, view] : in_view_)
                view.clear = view.clear && known_.contains(key) && known_[key].seen;
        frame_ = game.frame();
        options_ = game.options;
        const double elapsed = ++number_ == 1 ? 0 : frame_.seconds - seconds_;
        seconds_ = frame_.seconds;
        for (auto& [key, known] : known_)
            if (known.seen && !in_view_.at(key).clear)
                known.if_lost = in_view_.at(key).last_clear;
        look(game.observers(), game.targets());
        gained_ = lost_ = alerted_ = {};
        for (auto it = known_.begin(); it != known_.end();)
            it = age(it->first, it->second, elapsed) ? std::next(it) : known_.erase(it);
        for (const auto& [key, view] : in_view_)
            if (view.clear && view.in_gain_cone && !(known_.contains(key) && known_[key].seen)) {
                tally_.resumed += known_[key].meter > 0;
                see(known_[key], view);
                gained_.push_back(key);
            }
        if (!options_.occlusion)
            for (auto& [key, view] : in_view_)
                view.last_clear = {number_, seconds_, view.position};
    }

    void check(const sl::Tracker<D>& tracker) {
        ASSERT_EQ(tracker.pair_count(), in_view_.size());
        check_events(tracker.gained(), gained_, tally_.gained);
        check_events(tracker.lost(), lost_, tally_.lost);
        check_events(tracker.alerted(), alerted_, tally_.alerted);
        check_rays(tracker.rays());
        for (const std::uint64_t observer : frame_.observer_ids)
            check_contacts(tracker, observer);
        for (const Key& key : lost_)
            EXPECT_EQ(tracker.contact(key.first, key.second).has_value(), known_.contains(key));
    }

    void answer(const support::Answer& answer) {
        const auto& rays = asked_.at(answer.ticket);
        for (std::size_t i = 0; i < rays.size(); ++i)
            if (const auto it = in_view_.find(rays[i].first);
                it != in_view_.end() && it->second.since <= answer.ticket) {
                it->second.clear = answer.clear[i];
                if (answer.clear[i] && answer.ticket > it->second.last_clear.number)
                    it->second.last_clear = rays[i].second;
            } else {
                ++tally_.stale_answers;
            }
    }

private:
    struct Sighting {
        std::uint64_t number = 0;
        double seconds = 0;
        sl::Vec<D> position = {};
    };

    struct View {
        std::uint64_t since = 0, last_ray = 0;
        bool clear = false, in_gain_cone = false;
        float visibility = 0, distance = 0;
        sl::Vec<D> eye, position;
        Sighting last_clear = {};
    };

    struct Known {
        bool seen = false, alert = false;
        double meter = 0, seconds = 0;
        float visibility = 0;
        Sighting shown, if_lost;
        std::uint64_t number = 0; ///< Of the last update in which it was seen.
    };

    void look(const sl::Observers<D>& observers, const sl::Targets<D>& targets) {
        const std::size_t n = frame_.target_ids.size();
        sl::MaskBuffer keeps(n), gains(n);
        std::vector<float> visibility(n), distance(n);
        std::map<Key, View> in_view;
        for (std::size_t o = 0; o < frame_.observer_ids.size(); ++o) {
            std::conditional_t<D == 2, sl::ViewOptions2, sl::ViewOptions3> shape{targets.radius};
            if constexpr (D == 3)
                shape = {targets.radius, observers.vertical_fov_degrees[o], observers.up[o]};
            const sl::Vec<D> eye = observers.eye[o], forward = observers.forward[o];
            const sl::Cone cone = observers.cone[o], gain = frame_.gain_cone ? (*frame_.gain_cone)[o] : cone;
            ASSERT_OK(sl::in_cone(eye, forward, cone, targets.position, keeps, shape));
            ASSERT_OK(sl::in_cone(eye, forward, gain, targets.position, gains, shape));
            ASSERT_OK(
                sl::visibility(eye, forward, cone, targets.position, frame_.visibility_factor, visibility));
            ASSERT_OK(sl::distance(eye, targets.position, distance));
            if (const std::uint32_t self = index_of(frame_.target_ids, frame_.observer_ids[o]); self < n)
                keeps.set(self, false);
            for (const std::size_t t : keeps) {
                const Key key{frame_.observer_ids[o], frame_.target_ids[t]};
                const View old =
                    in_view_.contains(key) ? in_view_[key] : View{number_, 0, false, false, 0, 0, {}, {}};
                in_view[key] = {old.since, old.last_ray,        old.clear || !options_.occlusion,
                                gains[t],  visibility[t],       distance[t],
                                eye,       targets.position[t], old.last_clear};
            }
        }
        in_view_ = std::move(in_view);
    }

    void see(Known& known, const View& view) const {
        const Sighting now{number_, seconds_, view.position};
        known = {true, known.alert, static_cast<float>(known.meter), seconds_, view.visibility, now,
                 now,  number_};
    }

    /// False once the pair is forgotten.
    bool age(const Key& key, Known& known, double elapsed) {
        if (const auto view = in_view_.find(key);
            known.seen && view != in_view_.end() && view->second.clear) {
            see(known, view->second);
            const auto fill = static_cast<float>(options_.fill_per_second * elapsed);
            known.meter = std::min(1.0F, static_cast<float>(known.meter) + known.visibility * fill);
            if (known.meter >= options_.alert_threshold && !std::exchange(known.alert, true))
                alerted_.push_back(key);
            return true;
        }
        if (std::exchange(known.seen, false)) {
            lost_.push_back(key);
            known.shown = known.if_lost;
            tally_.backdated += known.shown.seconds < known.seconds;
        }
        known.visibility = 0;
        known.meter = std::max(0.0, known.meter - options_.drain_per_second * elapsed);
        known.alert = known.alert && known.meter > 0;
        const bool too_old = seconds_ - known.seconds > options_.memory_seconds;
        tally_.forgotten += too_old;
        return !too_old && index_of(frame_.observer_ids, key.first) != sl::no_index;
    }

    void check_events(std::span<const sl::SightEvent> events, const std::vector<Key>& keys,
                      std::size_t& total) {
        ASSERT_EQ(events.size(), keys.size());
        total += keys.size();
        for (std::size_t i = 0; i < keys.size(); ++i) {
            ASSERT_EQ(Key(events[i].observer, events[i].target), keys[i]);
            ASSERT_EQ(events[i].observer_index, index_of(frame_.observer_ids, keys[i].first));
            ASSERT_EQ(events[i].target_index, index_of(frame_.target_ids, keys[i].second));
            tally_.despawned +=
                events[i].observer_index == sl::no_index || events[i].target_index == sl::no_index;
        }
    }

    /// The least goes first.
    [[nodiscard]] std::pair<int, double> urgency(const View& view) const {
        const std::size_t round = (in_view_.size() + options_.ray_budget - 1) / options_.ray_budget;
        const std::uint64_t waited = number_ - (view.last_ray != 0 ? view.last_ray : view.since - 1);
        if (waited >= 3 * round)
            return {0, 1 / static_cast<double>(waited)};
        if (view.last_ray == 0)
            return {1, view.distance};
        return {2, view.distance / static_cast<double>(waited)};
    }

    void check_rays(const sl::Rays<D>& rays) {
        ASSERT_EQ(rays.ticket, number_);
        ASSERT_EQ(rays.size(),
                  options_.occlusion ? std::min<std::size_t>(options_.ray_budget, in_view_.size()) : 0);
        auto& asked = asked_[number_];
        std::pair<int, double> last{0, 0};
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Key key{rays.observer[i], rays.target[i]};
            ASSERT_TRUE(in_view_.contains(key) && (i == 0 || asked.back().first < key));
            View& view = in_view_[key];
            asked.emplace_back(key, Sighting{number_, seconds_, view.position});
            ASSERT_TRUE(view.last_ray != number_ && same(rays.from[i], view.eye) &&
                        same(rays.to[i], view.position));
            last = std::max(last, urgency(view));
            view.last_ray = number_;
        }
        last.second *= 1 - 1e-6;
        for (const auto& [key, view] : in_view_)
            ASSERT_TRUE(asked.empty() || view.last_ray == number_ || urgency(view) >= last)
                << "a ray jumped the queue";
    }

    void check_contacts(const sl::Tracker<D>& tracker, std::uint64_t observer) {
        const auto count = static_cast<std::size_t>(std::distance(
            known_.lower_bound({observer, 0}), known_.upper_bound({observer, ~std::uint64_t{0}})));
        std::vector<sl::Contact<D>> contacts(count + 1);
        ASSERT_EQ(tracker.contact_count(observer), count);
        ASSERT_EQ(tracker.contacts_of(observer, contacts).size(), count);
        std::set<std::uint64_t> listed;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t target = contacts[i].target;
            const std::optional<sl::Contact<D>> alone = tracker.contact(observer, target);
            ASSERT_TRUE(known_.contains({observer, target}) && listed.insert(target).second && alone);
            const Known& known = known_[{observer, target}];
            for (const sl::Contact<D>& contact : {contacts[i], *alone}) {
                ASSERT_TRUE(contact.seen == known.seen && contact.alert == known.alert &&
                            contact.last_seen_seconds == known.shown.seconds &&
                            contact.visibility == known.visibility &&
                            same(contact.last_seen_position, known.shown.position));
                ASSERT_NEAR(contact.awareness, known.meter, 1e-7);
            }
            const auto recency = [&](std::size_t at) {
                return std::pair(known_[{observer, contacts[at].target}].number, ~contacts[at].target);
            };
            ASSERT_TRUE(i == 0 || recency(i - 1) > recency(i));
        }
    }

    Tally& tally_;
    sl::TrackingFrame frame_;
    sl::TrackingOptions options_;
    std::uint64_t number_ = 0;
    double seconds_ = 0;
    std::map<Key, View> in_view_;
    std::map<Key, Known> known_;
    std::map<std::uint64_t, std::vector<std::pair<Key, Sighting>>> asked_;
    std::vector<Key> gained_, lost_, alerted_;
};

template <int D>
void follow(support::Script script, std::size_t frames, Tally& tally) {
    script.two_rosters = true;
    support::TrackingGame<D> game(script);
    sl::Tracker<D> tracker;
    Model<D> model(tally);
    for (std::size_t frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << script.seed << ", frame " << frame);
        game.advance();
        ASSERT_OK(game.update(tracker));
        model.update(game);
        model.check(tracker);
        for (const support::Answer& answer : game.cast(tracker.rays())) {
            ASSERT_OK(tracker.answer(answer.ticket, answer.clear));
            model.answer(answer);
        }
    }
}

sl::TrackingOptions walls(std::uint32_t budget, float memory_seconds = 1) {
    return {.occlusion = true, .ray_budget = budget, .memory_seconds = memory_seconds, .fill_per_second = 8};
}

// The back ends are held to each other by the golden hashes, so one is enough here.
TEST(Tracking, MatchesAPlainModel) {
    const support::Script scripts[] = {
        {.gain_cone = false, .options = {.memory_seconds = 2, .fill_per_second = 6}},
        {.turnover = false, .options = walls(~0U, sl::unlimited)},
        {.most_delay = 1, .options = walls(40)},
        {.varied = true, .most_delay = sl::max_answer_delay, .options = walls(~0U, 0)},
        {.shaped = true, .most_delay = 2, .options = walls(7)},
        {.varied = true, .shaped = true, .restless = true, .most_delay = sl::max_answer_delay},
        {.agents = 3, .half_width = 4, .restless = true, .most_delay = 1},
    };
    Tally tally;
    std::uint64_t seed = 0;
    for (std::size_t round = 0; round < support::scaled(2); ++round)
        for (support::Script script : scripts) {
            script.seed = ++seed;
            follow<2>(script, support::scaled(150, 40), tally);
            follow<3>(script, support::scaled(150, 40), tally);
        }
    for (const std::size_t total : {tally.gained, tally.lost, tally.alerted, tally.resumed, tally.forgotten,
                                    tally.despawned, tally.stale_answers, tally.backdated})
        EXPECT_GT(total, 100U);
}

TEST(Tracking, MatchesAPlainModelInACrowd) {
    Tally tally;
    follow<2>({.agents = 280, .half_width = 2, .varied = true, .options = walls(20'000)},
              support::scaled(4, 2), tally);
    follow<3>({.agents = 300, .most_delay = 1, .options = walls(500)}, support::scaled(20, 4), tally);
    EXPECT_GT(tally.gained, 1000U);
}

} // namespace
