// Rays as `Perception` hands them to the walls: in fans of all sizes, which a call's end may cut in two.
#pragma once

#include "support/harness.hpp"
#include "walls/grid_cases.hpp"

#include <sightlane/perception.hpp>

#include <algorithm>
#include <optional>

namespace grid_cases {

/// The rays' starts look all round, each at some of the rays' ends and of the starts themselves. Every pair
/// must get the answer of a lone ray, and that of `oracle(ray)` where it gives one.
template <int D, class Oracle>
void expect_fans_to_match(support::Random& random, const sl::Occluders<D>& walls,
                          const std::vector<Ray<D>>& rays, Oracle oracle) {
    sl::VecBuffer<D> eyes, targets;
    std::vector<std::uint32_t> sees_layers, layers;
    for (const Ray<D>& ray : rays) {
        eyes.push_back(ray.from);
        targets.push_back(random.one_in(8) ? ray.from : ray.to);
        sees_layers.push_back(random.one_in(10) ? sl::all_layers : 7U << random.below(32));
        layers.push_back(1U << random.below(32));
    }
    std::vector<Ray<D>> pairs;
    for (std::size_t i = 0; i < eyes.size(); ++i)
        for (std::size_t k = 0; k < targets.size(); ++k)
            if ((sees_layers[i] & layers[k]) != 0)
                pairs.push_back({eyes[i], targets[k]});
    const std::vector<bool> expected = blocked<D>(walls, pairs);
    for (std::size_t i = 0; i < pairs.size(); ++i)
        ASSERT_EQ(oracle(pairs[i]).value_or(expected[i]), expected[i]) << "pair " << i;

    support::on_every_backend([&] {
        sl::Vec<D> forward{};
        forward.x = 1;
        sl::Perception<D> sight;
        ASSERT_OK(sight.update({.eye = eyes,
                                .forward = forward,
                                .cone = sl::Cone::from_fov_degrees(360, sl::unlimited),
                                .sees_layers = sees_layers,
                                .occluders = walls},
                               {.position = targets, .layers = layers}, {.sorted = true}));
        for (std::size_t i = 0, pair = 0; i < eyes.size(); ++i) {
            std::vector<std::uint32_t> clear;
            for (std::uint32_t k = 0; k < targets.size(); ++k)
                if ((sees_layers[i] & layers[k]) != 0 && !expected[pair++])
                    clear.push_back(k);
            ASSERT_TRUE(std::ranges::equal(sight.targets_of(i), clear)) << "observer " << i;
        }
    });
}

} // namespace grid_cases
