// Finds the pairs of ray and shape that may touch. It can name a pair too many, and never one too few.
//
//  1. Rays in a row that share an eye make a bundle, of up to 16. It is bounded by `eye + t * (the box of
//     their directions)`, a frustum that for a lone ray is the ray itself.
//  2. A few dozen bundles go down the tree together, a level at a time, with no branch on a box.
//  3. Each shape that a bundle reaches meets that bundle's rays in a slab test, with a ray in each lane.
//  4. The pairs that are left wait, sorted by their test, until there are enough to judge.
//
// The error of a shape's own test grows with its distance from the ray's end, so each box is widened by a
// share of the bundle's length. That is 32 times the stated accuracy, and covers the lift of a mesh too.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/math/clamps.hpp"
#include "kernels/walls/shapes/crossings.hpp"
#include "kernels/walls/tree/box_screen.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// A shape's index above a byte that names the ray.
using ShapePair = std::uint32_t;

/// Some lone rays, few enough that a mesh's walk fits on the stack beside them.
template <int D>
struct ShapeRays {
    static constexpr std::size_t capacity = 128, room = capacity + max_lanes;

    std::size_t first, count; ///< Among the caller's rays.
    const float *from[3], *to[3];
    /// Those that are finite, have a length and are not yet blocked, and a word to spare.
    std::uint64_t open[capacity / 64 + 1];
    float ends[2][room][4]; ///< Side by side, for the lanes of the pairs to load.
};

/// Takes up to `ShapeWalk::pair_room` pairs, with a vector to spare, and may clear bits of `open`.
using PairJudge = void (*)(void* context, ShapeTest test, ShapePair* pairs, std::size_t count);

template <int D>
class ShapeWalk {
public:
    static constexpr std::size_t bundle_rays = 16, enough_pairs = 112, pair_room = enough_pairs + bundle_rays;

    SIGHTLANE_INLINE ShapeWalk(const ShapeTree<D>& tree, ShapeRays<D>& rays, PairJudge judge, void* context)
        : tree_(tree), rays_(rays), judge_(judge), context_(context) {}

    SIGHTLANE_LOOP void run() {
        set_rays();
        for (std::size_t ray = 0; ray < rays_.count;) {
            ray = make_bundles(ray);
            bound_bundles();
            Visit roots[most_bundles + 1];
            for (std::uint32_t i = 0; i <= most_bundles; ++i)
                roots[i] = i < bundles_ ? i : 0;
            descend(tree_.depth - 1, roots, bundles_);
        }
        for (std::size_t test = 0; test < shape_tests; ++test)
            if (pair_count_[test] != 0)
                judge_pairs(test);
    }

private:
    static constexpr std::size_t most_bundles = 32, enough_visits = 112;
    static constexpr std::size_t visit_room = enough_visits + 2 * max_lanes;

    using ByBundle = float[std::size_t{D}][most_bundles];

    /// A bundle reaches one side of a box at `(side - eye) * rate`. That is either the earliest time at which
    /// it can be inside or the latest, and the other rate is NaN, which `min` and `max` pass over.
    struct Side {
        ByBundle eye, enter_rate, leave_rate;
    };

    SIGHTLANE_INLINE static Float rate_of(Float along) {
        return 1.0F / select(abs(along) < 0x1p-100F, 0x1p-100F, along);
    }

    /// Leaves each ray's direction in `along_`, and a bit in `same_eye_` if it shares the last one's eye.
    SIGHTLANE_INLINE void set_rays() {
        const std::size_t count = rays_.count;
        for (int c = 0; c < D; ++c) {
            std::memset(along_[c] + count, 0, bundle_rays * sizeof(float));
            std::memset(rate_[c] + count, 0, bundle_rays * sizeof(float));
        }
        for (std::size_t i = 0; i < count; i += lane_count) {
            const auto read = [&](const float* const* points, std::size_t at) {
                if (SIGHTLANE_RARELY(count - at < lane_count))
                    return each<D>([&](int c) { return load_first(points[c] + at, count - at); });
                return each<D>([&](int c) { return load(points[c] + at); });
            };
            Vec<D> from = read(rays_.from, i), to = read(rays_.to, i);
            store_adjacent(reinterpret_cast<char*>(rays_.ends[0][i]), row_of(from, 0.0F));
            store_adjacent(reinterpret_cast<char*>(rays_.ends[1][i]), row_of(to, 0.0F));
            for_each_column<D>([&](std::size_t c) {
                const Float along = to.axes[c] * ray_scale - from.axes[c] * ray_scale;
                store(along_[c] + i, along);
                store(rate_[c] + i, rate_of(along));
            });
            const Bool usable = is_finite(from) & is_finite(to) &
                                on_any_axis<D>([&](int c) { return unequal(from[c], to[c]); });
            rays_.open[i / 64] &= ~(std::uint64_t{to_bits(!usable)} << i % 64);
            if (i + 1 < count) {
                Vec<D> next = read(rays_.from, i + 1);
                const Bool same = on_all_axes<D>([&](int c) { return equal(from[c], next[c]); });
                shares_eye_[i / 64] |= std::uint64_t{to_bits(same)} << i % 64;
            }
        }
    }

    SIGHTLANE_INLINE static std::uint32_t sixteen_bits(const std::uint64_t* words, std::size_t first) {
        const std::uint64_t bits = words[first / 64] >> first % 64 | words[first / 64 + 1]
                                                                         << 1 << (63 - first % 64);
        return static_cast<std::uint32_t>(bits) & 0xffffU;
    }

    /// Makes bundles from `ray` on while there is room, and returns the ray after them. For now the two
    /// sides' `enter_rate` hold the greatest and the least direction.
    SIGHTLANE_INLINE std::size_t make_bundles(std::size_t ray) {
        bundles_ = 0;
        all_lone_ = true;
        while (ray < rays_.count && bundles_ < most_bundles) {
            const std::uint32_t last =
                lowest_word_bit(~sixteen_bits(shares_eye_, ray) | 1U << (bundle_rays - 1));
            std::uint32_t size = ray < lone_until_ ? 1 : last + 1;
            std::uint32_t open = sixteen_bits(rays_.open, ray) & ((1U << size) - 1);
            if (size > 1 && open != 0 && !bound_directions(ray, open)) {
                lone_until_ = ray + size;
                size = 1;
                open &= 1;
            }
            for (int c = 0; c < D; ++c) {
                sides_[0].eye[c][bundles_] = rays_.ends[0][ray][c];
                if (size == 1)
                    sides_[0].enter_rate[c][bundles_] = sides_[1].enter_rate[c][bundles_] = along_[c][ray];
            }
            first_ray_[bundles_] = static_cast<std::uint32_t>(ray);
            open_[bundles_] = open;
            bundles_ += open != 0 ? 1 : 0;
            all_lone_ = all_lone_ && size == 1;
            ray += size;
        }
        return ray;
    }

    /// False if the rays spread over so many shapes that each is better off alone.
    SIGHTLANE_INLINE bool bound_directions(std::size_t ray, std::uint32_t open) {
        float spread = 0;
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c) {
            Float low = infinity, high = -infinity;
            for_ray_vectors(open, [&](std::size_t i) {
                const Float along = load(along_[c] + ray + i);
                low = min(select(from_bits(open >> i), along, infinity), low);
                high = max(select(from_bits(open >> i), along, -infinity), high);
            });
            const float most = -least_lane(-high), least = least_lane(low);
            sides_[0].enter_rate[c][bundles_] = most;
            sides_[1].enter_rate[c][bundles_] = least;
            spread = greater(most - least, spread);
        }
        return spread <=
               tree_.usual_leaf_size * (ray_scale * 0.75F) * static_cast<float>(count_word_bits(open));
    }

    /// Wide back ends take all 16, so that no branch depends on the count.
    SIGHTLANE_INLINE static void for_ray_vectors(std::uint32_t open, auto use) {
        for (std::size_t i = 0; i < bundle_rays && (lane_count >= 8 || open >> i != 0); i += lane_count)
            use(i);
    }

    SIGHTLANE_INLINE void bound_bundles() {
        for (std::size_t i = 0; i < bundles_; i += lane_count) {
            const auto read = [&](const ByBundle& values) {
                return each<D>([&](int c) { return load_first(values[c] + i, lanes_left(i, bundles_)); });
            };
            Vec<D> eye = read(sides_[0].eye), most = read(sides_[0].enter_rate),
                   least = read(sides_[1].enter_rate);
            const Float length = max(largest_magnitude(most), largest_magnitude(least)) * (1 / ray_scale);
            const Float to_any_shape = largest_magnitude(
                each<D>([&](int c) { return max(eye[c] - tree_.low[c], tree_.high[c] - eye[c]); }));
            const Float pad = min(length, min(to_any_shape + 32.0F, largest_float)) * 0x1p-14F +
                              min(length, 1.0F) * 0x1p-9F;
            for_each_column<D>([&](std::size_t c) {
                const auto set = [&](Side& side, Float side_eye, Float rate, Bool enters) {
                    store(side.eye[c] + i, clamp(side_eye, -largest_float, largest_float));
                    store(side.enter_rate[c] + i, select(enters, rate, not_a_number));
                    store(side.leave_rate[c] + i, select(enters, not_a_number, rate));
                };
                const Float up = rate_of(most.axes[c]), down = rate_of(least.axes[c]);
                set(sides_[0], eye.axes[c] + pad, up, up > 0.0F);
                set(sides_[1], eye.axes[c] - pad, down, down < 0.0F);
            });
        }
    }

    template <int skipped>
    SIGHTLANE_INLINE Bool bundle_misses(BoxLanes<D> box, const VisitLanes& lanes) const {
        // Two chains, which the CPU can overlap.
        Float enter[] = {0.0F, 0.0F}, leave[] = {1 / ray_scale, 1 / ray_scale};
        for_each_column<2 * D>([&](std::size_t i) {
            const std::size_t c = i / 2, high = i % 2;
            if (c == std::size_t{skipped})
                return;
            const auto of_bundle = [&](const ByBundle& values) {
                return lanes.of_walker([&](std::size_t bundle) { return values[c][bundle]; });
            };
            const Float offset = (high != 0 ? box.high : box.low).axes[c] - of_bundle(sides_[high].eye);
            enter[high] = max(offset * of_bundle(sides_[high].enter_rate), enter[high]);
            leave[high] = min(offset * of_bundle(sides_[high].leave_rate), leave[high]);
        });
        return min(leave[0], leave[1]) < max(enter[0], enter[1]);
    }

    /// One more visit follows the last, to fill a vector. It recurses as deep as the tree is.
    SIGHTLANE_NOINLINE void descend(std::size_t level, const Visit* visits, std::size_t count) {
        std::uint8_t touched[visit_room];
        with_skipped_axis(level + 1 < tree_.depth, [&](auto skipped) {
            test_children<skipped()>(tree_.levels[level], visits, count, touched);
        });
        Visit children[visit_room];
        for (std::size_t i = 0; i < count;) {
            std::size_t found = 0;
            for (; i < count && found <= enough_visits; ++i) {
                const Visit bundle = visits[i] & 0xffU,
                            first_child = (visits[i] - bundle) * tree_width + bundle;
                const std::uint32_t lanes =
                    touched[i] & (0U - static_cast<std::uint32_t>(open_[bundle] != 0));
                for (std::uint32_t lane = 0; lane < tree_width; lane += lane_count)
                    found +=
                        store_packed(children + found, (lane_indices() << 8) + (first_child + (lane << 8)),
                                     lanes >> lane & all_lanes);
            }
            children[found] = 0;
            level == 0 ? pair_up(children, found) : descend(level - 1, children, found);
        }
    }

    /// A loop of its own, like the next few: joined, they make a chain too long for a CPU to overlap.
    template <int skipped>
    SIGHTLANE_LOOP void test_children(const TreeNode<D>* nodes, const Visit* visits, std::size_t count,
                                      std::uint8_t* touched) const {
        for (std::size_t i = 0; i < count; i += visits_at_once) {
            std::uint32_t missed = 0;
            for_vectors(visits + i, [&](const VisitLanes& lanes) {
                missed |= lanes.bits(bundle_misses<skipped>(boxes_of(nodes, lanes), lanes));
            });
            for_each_column<visits_at_once>(
                [&](std::size_t k) { touched[i + k] = static_cast<std::uint8_t>(~missed >> 8 * k); });
        }
    }

    /// For each visit, the bundle's rays that touch the shape's box along all axes but `skipped`.
    template <int skipped>
    SIGHTLANE_LOOP void test_rays(const Visit* visits, std::size_t count, std::uint16_t* touching) const {
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t child = visits[i] >> 8, bundle = visits[i] & 0xff;
            const TreeNode<D>& leaf = tree_.levels[0][child / tree_width];
            const auto offsets = [&](const auto& sides, const Side& side) {
                return each<D>([&](int c) {
                    return c == skipped
                               ? 0.0F
                               : in_registers(Float(sides[c][child % tree_width])) - side.eye[c][bundle];
                });
            };
            BoxLanes<D> box{offsets(leaf.low, sides_[0]), offsets(leaf.high, sides_[1])};
            std::uint32_t rays = 0;
            for_ray_vectors(open_[bundle], [&](std::size_t first) {
                Float enter = 0.0F, leave = 1 / ray_scale;
                for_each_column<D>([&](std::size_t c) {
                    if (c == std::size_t{skipped})
                        return;
                    const Float rate = load(rate_[c] + first_ray_[bundle] + first);
                    const Float at_low = box.low.axes[c] * rate;
                    const Float at_high = box.high.axes[c] * rate;
                    enter = max(min(at_low, at_high), enter);
                    leave = min(max(at_low, at_high), leave);
                });
                rays |= to_bits(enter <= leave) << first;
            });
            touching[i] = static_cast<std::uint16_t>(rays);
        }
    }

    /// Calls `test` with an axis to skip, or with 3 for none. In a flat world, the test at the root does
    /// nearly all that the up axis can.
    SIGHTLANE_INLINE void with_skipped_axis(bool may_skip, auto test) const {
        if constexpr (D == 3) {
            if (may_skip && tree_.flat_axis == 1)
                return test(std::integral_constant<int, 1>());
            if (may_skip && tree_.flat_axis == 2)
                return test(std::integral_constant<int, 2>());
        }
        test(std::integral_constant<int, 3>());
    }

    SIGHTLANE_LOOP void pair_up(Visit* visits, std::size_t count) {
        std::uint16_t touching[visit_room];
        if (all_lone_)
            std::memset(touching, -1, sizeof touching);
        else
            with_skipped_axis(true, [&](auto skipped) { test_rays<skipped()>(visits, count, touching); });
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t rays = open_[visits[i] & 0xff] & touching[i];
            visits[kept] = visits[i];
            touching[kept] = static_cast<std::uint16_t>(rays);
            kept += rays != 0 ? 1 : 0;
        }
        for (std::size_t i = 0; i < kept; ++i) {
            const ShapeTag tag = tree_.tags[visits[i] >> 8];
            const std::size_t test = (tag & shape_test_mask) >> shape_index_bits;
            const ShapePair first = (tag & shape_index_mask) << 8 | first_ray_[visits[i] & 0xff];
            std::size_t size = pair_count_[test];
            for_ray_vectors(touching[i], [&](std::size_t k) {
                size += store_packed(pairs_[test] + size,
                                     lane_indices() + (first + static_cast<std::uint32_t>(k)),
                                     std::uint32_t{touching[i]} >> k & all_lanes);
            });
            if ((pair_count_[test] = size) > enough_pairs)
                judge_pairs(test);
        }
    }

    SIGHTLANE_NOINLINE void judge_pairs(std::size_t test) {
        const std::size_t count = pair_count_[test];
        assert(count != 0 && count <= pair_room);
        pair_count_[test] = 0;
        judge_(context_, static_cast<ShapeTest>(test), pairs_[test], count);
        for (std::size_t i = 0; i < bundles_; ++i)
            open_[i] &= sixteen_bits(rays_.open, first_ray_[i]);
    }

    const ShapeTree<D>& tree_;
    ShapeRays<D>& rays_;
    PairJudge judge_;
    void* context_;
    std::uint64_t shares_eye_[ShapeRays<D>::capacity / 64 + 1] = {}; ///< With the next ray.
    std::size_t lone_until_ = 0, bundles_ = 0;
    bool all_lone_ = true;
    float along_[std::size_t{D}][ShapeRays<D>::room], rate_[std::size_t{D}][ShapeRays<D>::room];
    Side sides_[2]; ///< Low, then high.
    std::uint32_t first_ray_[most_bundles], open_[most_bundles];
    std::size_t pair_count_[shape_tests] = {};
    ShapePair pairs_[shape_tests][pair_room + max_lanes];
};

} // namespace
} // namespace sightlane::kernels
