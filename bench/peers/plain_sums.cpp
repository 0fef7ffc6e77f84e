// A test that a predictor cannot learn is written as arithmetic, as a careful programmer would.
#include "peers/plain_sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bench::plain {
namespace {

struct Places {
    explicit Places(sightlane::Vec2View view) : x(view.x().data()), y(view.y().data()) {}

    [[nodiscard]] float squared(std::size_t i, std::size_t j) const {
        return (x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]);
    }

    const float *x, *y;
};

float one_if(bool test) { return static_cast<float>(static_cast<int>(test)); }

} // namespace

void count_close_enemies(const Units& units, SumOutputs& out) {
    const Places at(units.position);
    for (std::size_t i = 0; i < out.floats.size(); ++i) {
        int count = 0;
        for (const std::uint32_t j : units.sight.targets_of(i))
            count += static_cast<int>((units.team[j] & units.enemies[i]) != 0) &
                     static_cast<int>(at.squared(i, j) <= units.close * units.close);
        out.floats[i] = static_cast<float>(count);
    }
}

void nearest_enemy(const Units& units, SumOutputs& out) {
    const Places at(units.position);
    constexpr std::uint64_t none = ~std::uint64_t{0};
    for (std::size_t i = 0; i < out.floats.size(); ++i) {
        std::uint64_t best = none;
        for (const std::uint32_t j : units.sight.targets_of(i)) {
            const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(at.squared(i, j))} << 32 | j;
            best = std::min(best,
                            key | none * static_cast<std::uint64_t>((units.team[j] & units.enemies[i]) == 0));
        }
        out.indices[i] = static_cast<std::uint32_t>(best);
        out.floats[i] = best == none
                            ? sightlane::unlimited
                            : std::sqrt(std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32)));
    }
}

void sum_strength(const Units& units, SumOutputs& out) {
    for (std::size_t i = 0; i < out.floats.size(); ++i) {
        float sum = 0;
        for (const std::uint32_t j : units.sight.targets_of(i))
            sum += units.strength[j];
        out.floats[i] = sum;
    }
}

void mean_velocity_of_friends(const Units& units, SumOutputs& out) {
    const Places velocity(units.velocity);
    const sightlane::Vec2Span mean = out.vectors;
    for (std::size_t i = 0; i < mean.size(); ++i) {
        float x = 0, y = 0, count = 0;
        for (const std::uint32_t j : units.sight.targets_of(i)) {
            const float weight = one_if((units.team[j] & units.team[i]) != 0);
            x += weight * velocity.x[j];
            y += weight * velocity.y[j];
            count += weight;
        }
        mean.set(i, {x / std::max(count, 1.0F), y / std::max(count, 1.0F)});
    }
}

void separation(const Units& units, SumOutputs& out) {
    const Places at(units.position);
    const sightlane::Vec2Span push = out.vectors;
    for (std::size_t i = 0; i < push.size(); ++i) {
        float x = 0, y = 0;
        for (const std::uint32_t j : units.sight.targets_of(i)) {
            const float weight = 1 / std::max(at.squared(i, j), personal_space * personal_space);
            x += weight * (at.x[i] - at.x[j]);
            y += weight * (at.y[i] - at.y[j]);
        }
        push.set(i, {x, y});
    }
}

void shared_vision(const Units& units, SumOutputs& out) {
    const sightlane::MaskSpan seen = out.mask;
    std::uint64_t* const words = seen.words();
    std::fill_n(words, sightlane::mask_words(seen.size()), 0);
    for (const std::size_t i : units.in_first_team)
        for (const std::uint32_t j : units.sight.targets_of(i))
            words[j / 64] |= std::uint64_t{1} << j % 64;
}

void blast(const Units& units, SumOutputs& out) {
    const Places at(units.position);
    std::ranges::fill(out.floats, 0.0F);
    for (std::size_t i = 0; i < out.floats.size(); ++i) {
        const float strength = units.strength[i], squared = units.close * units.close;
        for (const std::uint32_t j : units.sight.targets_of(i))
            out.floats[j] += strength * one_if(at.squared(i, j) <= squared);
    }
}

void threat(const Units& units, SumOutputs& out) {
    std::ranges::fill(out.floats, 0.0F);
    for (std::size_t i = 0; i < out.floats.size(); ++i) {
        const float strength = units.strength[i];
        for (const std::uint32_t j : units.sight.targets_of(i))
            out.floats[j] += strength;
    }
}

} // namespace bench::plain
