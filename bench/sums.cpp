// The sums over pairs beside the loops over `targets_of` that they replace, and what sorted rows cost.
#include "harness/threads.hpp"
#include "peers/plain_sums.hpp"
#include "scenes.hpp"

#include <sightlane/sums.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

namespace bench {
namespace {

/// The uniform scene on the ground, with a range that gives rows of about `row_length`.
struct Battle {
    Battle(std::size_t n, int row_length, bool sorted) : scene(uniform_scene(n)) {
        const float range = 20 * std::sqrt(static_cast<float>(row_length) / 32);
        scene.cone = sl::Cone::from_fov_degrees(360, range);
        units.position = view_in<2>(scene.position);
        units.velocity = view_in<2>(scene.forward);
        units.close = 0.7F * range;
        for (std::size_t i = 0; i < n; ++i) {
            const bool first = units.velocity[i].x > 0;
            units.team.push_back(first ? 1 : 2);
            units.enemies.push_back(first ? 2 : 1);
            units.strength.push_back(2 + units.velocity[i].y);
            units.in_first_team.push_back(first);
        }
        look(sorted);
    }

    void look(bool sorted) {
        must(units.sight.update(scene.observers<2>(), scene.targets<2>(), {.sorted = sorted}));
    }

    Scene scene;
    Units units;
};

struct Job {
    const char* name;
    void (*plain)(const Units& units, SumOutputs& out);
    sl::PairFilter (*filter)(const Units& units);
    sl::Status (*ours)(const Units& units, const sl::Targets2& targets, SumOutputs& out,
                       const sl::PairFilter& filter);
};

sl::PairFilter every_pair(const Units& /*units*/) { return {}; }

constexpr Job jobs[] = {
    {"count", plain::count_close_enemies,
     [](const Units& units) { return sl::PairFilter{.sees_layers = units.enemies, .range = units.close}; },
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::count_targets(units.sight, units.position, targets, out.floats, filter);
     }},
    {"nearest", plain::nearest_enemy,
     [](const Units& units) { return sl::PairFilter{.sees_layers = units.enemies}; },
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::nearest_target(units.sight, units.position, targets, out.indices, out.floats, filter);
     }},
    {"sum", plain::sum_strength, every_pair,
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::sum_over_targets(units.sight, units.position, targets, units.strength, out.floats,
                                     filter);
     }},
    {"mean", plain::mean_velocity_of_friends,
     [](const Units& units) { return sl::PairFilter{.sees_layers = units.team}; },
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::mean_over_targets(units.sight, units.position, targets, units.velocity, out.vectors,
                                      filter);
     }},
    {"separation", plain::separation, every_pair,
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::separation(units.sight, units.position, targets, personal_space, out.vectors, filter);
     }},
    {"shared_vision", plain::shared_vision,
     [](const Units& units) { return sl::PairFilter{.where = units.in_first_team}; },
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::seen_by_any(units.sight, units.position, targets, out.mask, filter);
     }},
    {"blast", plain::blast, [](const Units& units) { return sl::PairFilter{.range = units.close}; },
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::sum_over_observers(units.sight, units.position, targets, units.strength, out.floats,
                                       filter);
     }},
    {"threat", plain::threat, every_pair,
     [](const Units& units, const sl::Targets2& targets, SumOutputs& out, const sl::PairFilter& filter) {
         return sl::sum_over_observers(units.sight, units.position, targets, units.strength, out.floats,
                                       filter);
     }},
};

/// The plain loops fuse multiplies and adds, so a few pairs at the edge of a range fall the other way.
void check_alike(const SumOutputs& a, const SumOutputs& b) {
    const auto alike = [](float x, float y) {
        return x == y || std::abs(x - y) <= 1e-4F * (1 + std::abs(x));
    };
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < a.floats.size(); ++i)
        if (!alike(a.floats[i], b.floats[i]) || !alike(a.vectors[i].x, b.vectors[i].x) ||
            !alike(a.vectors[i].y, b.vectors[i].y) || a.indices[i] != b.indices[i] || a.mask[i] != b.mask[i])
            ++unlike;
    if (unlike > a.floats.size() / 1000)
        fail("a sum differs from its plain loop");
}

Trial sum_trial(const Job& job, std::size_t n, int row_length) {
    const auto sorted = std::make_shared<Battle>(n, row_length, true);
    const auto right = std::make_shared<SumOutputs>(n);
    job.plain(sorted->units, *right);
    const auto pairs = static_cast<double>(sorted->units.sight.pair_count());
    const auto ours_on = [&](const std::shared_ptr<Battle>& battle, const char* name,
                             bool two_threads = false) {
        const auto out = std::make_shared<SumOutputs>(n);
        const ThreadedFrame frame = [job, battle, out]([[maybe_unused]] const sl::Executor& executor) {
            sl::PairFilter filter = job.filter(battle->units);
#ifndef SIGHTLANE_BENCH_BASELINE
            filter.executor = executor;
#endif
            must(job.ours(battle->units, {battle->units.position, battle->units.team}, *out, filter));
        };
        return Contender{name, two_threads ? on_two_threads(frame) : [frame] { frame({}); }, pairs,
                         [out, right] { check_alike(*out, *right); }};
    };
    Trial trial{on_each_backend(ours_on(sorted, ""))};
    trial.contenders.push_back(
        {"plain loop", [job, sorted, right] { job.plain(sorted->units, *right); }, pairs});
    trial.contenders.push_back(ours_on(std::make_shared<Battle>(n, row_length, false), "unsorted rows"));
    trial.contenders.push_back(ours_on(sorted, "two_threads", true));
    return trial;
}

/// Each contender includes the search.
Trial sort_trial(std::size_t n, int row_length) {
    const auto battle = std::make_shared<Battle>(n, row_length, true);
    const auto pairs = static_cast<double>(battle->units.sight.pair_count());
    const auto check = [battle, n] {
        for (std::size_t i = 0; i < n; ++i)
            if (!std::ranges::is_sorted(battle->units.sight.targets_of(i)))
                fail("a row is not sorted");
    };
    auto with_std_sort = [battle, n, row = std::vector<std::uint32_t>()]() mutable {
        battle->look(false);
        for (std::size_t i = 0; i < n; ++i) {
            const auto targets = battle->units.sight.targets_of(i);
            row.assign(targets.begin(), targets.end());
            std::ranges::sort(row);
        }
    };
    Trial trial{on_each_backend({"", [battle] { battle->look(true); }, pairs, check})};
    trial.contenders.push_back({"std::sort", with_std_sort, pairs});
    trial.contenders.push_back({"unsorted rows", [battle] { battle->look(false); }, pairs});
    return trial;
}

Table sums_table() {
    constexpr std::size_t n = 10'000;
    Table table{.key = "sums",
                .title = "Sums over pairs, in rows of about 10 and 200",
                .unit = "ns per pair",
                .seconds_per_contender = 0.2};
    for (const int length : {10, 200}) {
        const std::string suffix = "_of_" + std::to_string(length);
        for (const Job& job : jobs)
            table.rows.push_back(
                {job.name + suffix, n, [&job, length] { return sum_trial(job, n, length); }});
        table.rows.push_back({"sorted_search" + suffix, n, [length] { return sort_trial(n, length); }});
    }
    return table;
}

const Registration registration(sums_table);

} // namespace
} // namespace bench
