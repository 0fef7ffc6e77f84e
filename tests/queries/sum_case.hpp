// Seeded arguments for every sum over a world's pairs, each array against a guard page.
#pragma once

#include "flat.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/sums.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace support {

/// Each call's output as bits, one component after another.
using SumResults = std::map<std::string, std::vector<std::uint32_t>>;

template <int D>
class SumCase {
public:
    /// The low three bits of `seed` turn on the filter's layers, range and mask.
    SumCase(const World& world, const sl::Perception<D>& sight, std::uint64_t seed)
        : observer_count(sight.observer_count()), target_count(sight.target_count()), random_(seed),
          edge_(random_.one_in(4) ? Edge::front : Edge::back) {
        const int scale = world.recipe.range_exponent;
        eye = guarded(observers_in<D>(world).eye);
        targets.position = guarded(targets_in<D>(world).position);
        targets.layers =
            draw<std::uint32_t>(target_count, [&](std::uint32_t& to) { to = 1U << random_.below(3); });
        if ((seed & 1) != 0)
            filter.sees_layers =
                draw<std::uint32_t>(observer_count, [&](std::uint32_t& to) { to = random_.below(8); });
        if ((seed & 2) != 0)
            filter.range = floats(observer_count, [&] {
                return std::abs(random_.any_magnitude(std::max(scale - 2, -149), std::min(scale, 127)));
            });
        if ((seed & 4) != 0) {
            const auto words = room<std::uint64_t>(sl::mask_words(observer_count));
            std::ranges::generate(words, [&] { return random_.next(); });
            filter.where = sl::MaskView(words.data(), observer_count);
        }
        const auto any = [&] { return random_.any_magnitude(-8, 8); };
        target_values = floats(target_count, any);
        observer_values = floats(observer_count, any);
        min_distance = floats(observer_count, [&] { return random_.any_magnitude(-4, 3); });
        const float* axes[3] = {};
        for (const float*& axis : axes)
            axis = floats(target_count, any, false).view().data();
        vectors = sl::VecView<D>(axes, target_count);
        for (float*& array : out_)
            array = room<float>(observer_count).data();
        index_ = room<std::uint32_t>(observer_count);
        by_target_ = room<float>(target_count);
        seen_ = sl::MaskSpan(room<std::uint64_t>(sl::mask_words(target_count)).data(), target_count);
    }

    [[nodiscard]] SumResults run(sl::PairView pairs) const {
        const std::span<float> one(out_[0], observer_count);
        const sl::VecSpan<D> all(out_, observer_count);
        SumResults results;
        // Spoils the output as it goes, so that the next call cannot pass by writing nothing.
        const auto take = [&](const char* name, std::span<float> values) {
            for (float& value : values) {
                results[name].push_back(canonical_bits(value));
                value = 77.0F;
            }
        };
        const auto keep = [&](const char* name, int width, sl::Status status) {
            EXPECT_OK(status) << name;
            for (int c = 0; c < width; ++c)
                take(name, {out_[c], observer_count});
        };
        keep("count", 1, sl::count_targets(pairs, eye, targets, one, filter));
        keep("distance", 1, sl::nearest_target(pairs, eye, targets, index_, one, filter));
        for (std::uint32_t& index : index_)
            results["nearest"].push_back(std::exchange(index, 77));
        keep("sum", 1, sl::sum_over_targets(pairs, eye, targets, target_values, one, filter));
        keep("mean", 1, sl::mean_over_targets(pairs, eye, targets, target_values, one, filter));
        keep("vector sum", D, sl::sum_over_targets(pairs, eye, targets, vectors, all, filter));
        keep("vector mean", D, sl::mean_over_targets(pairs, eye, targets, vectors, all, filter));
        keep("separation", D, sl::separation(pairs, eye, targets, min_distance, all, filter));
        EXPECT_OK(sl::sum_over_observers(pairs, eye, targets, observer_values, by_target_, filter));
        take("over observers", by_target_);
        std::fill_n(seen_.words(), sl::mask_words(target_count), ~std::uint64_t{0});
        EXPECT_OK(sl::seen_by_any(pairs, eye, targets, seen_, filter));
        for (std::size_t j = 0; j < sl::mask_words(target_count) * 64; ++j)
            results["seen"].push_back(seen_[j] ? 1 : 0);
        return results;
    }

    std::size_t observer_count, target_count;
    sl::VecIn<D> eye, vectors;
    sl::Targets<D> targets;
    sl::PairFilter filter;
    sl::FloatIn target_values, observer_values, min_distance;

private:
    template <class T>
    std::span<T> room(std::size_t count) {
        return pages_.emplace_back(count * sizeof(T) + 1).template place<T>(count, edge_);
    }

    /// Now and then one value for all.
    template <class T, class Fill>
    sl::In<T, std::span<const T>> draw(std::size_t count, Fill fill, bool may_be_single = true) {
        const bool single = may_be_single && random_.one_in(4);
        const std::span<T> values = room<T>(single ? 1 : count);
        std::ranges::for_each(values, fill);
        if (single)
            return values[0];
        return values;
    }

    template <class Next>
    sl::FloatIn floats(std::size_t count, Next next, bool may_be_single = true) {
        const auto fill = [&](float& to) {
            to = next();
            const std::uint32_t awkward = random_.awkward_bits();
            if (random_.one_in(50))
                std::memcpy(&to, &awkward, sizeof to);
        };
        return draw<float>(count, fill, may_be_single);
    }

    sl::VecIn<D> guarded(const sl::VecIn<D>& in) {
        if (in.is_single())
            return in;
        float* axes[3] = {};
        for (int c = 0; c < D; ++c) {
            axes[c] = room<float>(in.view().size()).data();
            std::copy_n(in.view().arrays()[c], in.view().size(), axes[c]);
        }
        return sl::VecSpan<D>(axes, in.view().size());
    }

    Random random_;
    Edge edge_;
    std::deque<GuardedPages> pages_;
    float* out_[3] = {};
    std::span<std::uint32_t> index_;
    std::span<float> by_target_;
    sl::MaskSpan seen_;
};

} // namespace support
