// What sight, smoke and casts each make of the pairs that the walk finds.
#pragma once

#include "kernels/walls/cast/spread.hpp"
#include "kernels/walls/shapes/shape_walk.hpp"
#include "kernels/walls/tree/raised_ends.hpp"

namespace sightlane::kernels {
namespace {

/// One vector of pairs. The spare lanes repeat the first.
template <int D>
struct ShapePairs {
    std::uint32_t ray[lane_count], shape[lane_count];
    std::uint32_t in_use;

    SIGHTLANE_INLINE ShapePairs(const ShapePair* pairs, std::size_t count)
        : in_use(count < lane_count ? (1U << count) - 1 : all_lanes) {
        const Int pair = select(from_bits(in_use), load(pairs), Int(pairs[0]));
        store(ray, pair & 0xffU);
        store(shape, pair >> 8);
    }

    SIGHTLANE_INLINE EndLanes<D> ends(const ShapeRays<D>& rays) const {
        return {first_axes<D>(look_up_four(rays.ends[0], ray, 4)),
                first_axes<D>(look_up_four(rays.ends[1], ray, 4))};
    }

    /// From arrays with an element for each of the caller's rays.
    SIGHTLANE_INLINE Vec<D> points(const ShapeRays<D>& rays, const float* const* arrays) const {
        return each<D>([&](int c) { return look_up<1>(arrays[c] + rays.first, ray)[0]; });
    }
};

/// Walks the rays a part at a time, and calls `query.finish()` after each. The query has a `view`, `rays`,
/// `judge<Crossing>` for a vector of pairs, and `judge_instances` for pairs that have one kind.
template <int D, class Query>
class PairRounds {
public:
    SIGHTLANE_INLINE static void run(const ShapeTree<D>& tree, const Fans& fans, Query& query) {
        assert(tree.depth != 0);
        float eyes[std::size_t{D}][Query::has_fans ? spread_room : 1];
        const bool lone = fans.count == fans.ray_count;
        if constexpr (Query::has_fans)
            if (!lone)
                spread_eyes<D>(fans, fans.eye, eyes);
        ShapeRays<D>& rays = query.rays;
        for (rays.first = 0; rays.first < fans.ray_count; rays.first += rays.capacity) {
            rays.count = lesser(fans.ray_count - rays.first, rays.capacity);
            for (int c = 0; c < D; ++c) {
                rays.from[c] = (lone ? fans.eye[c] : eyes[c]) + rays.first;
                rays.to[c] = fans.to[c] + rays.first;
            }
            std::uint64_t* const clear = fans.clear + rays.first / 64;
            std::memset(rays.open, 0, sizeof rays.open);
            std::memcpy(rays.open, clear, (rays.count + 63) / 64 * sizeof *clear);
            clear_past(rays.open, rays.count);
            std::uint64_t blocked[ShapeRays<D>::capacity / 64] = {};
            query.start(blocked);
            ShapeWalk<D>(tree, rays, judge, &query).run();
            query.finish();
            for (std::size_t i = 0; i < rays.count; i += 64)
                clear[i / 64] &= ~blocked[i / 64];
        }
    }

private:
    static void judge(void* context, ShapeTest test, ShapePair* pairs, std::size_t count) {
        Query& query = *static_cast<Query*>(context);
        if (test == ShapeTest::round)
            judge_all<RoundCrossing<D>>(query, pairs, count);
        else if (test == ShapeTest::box)
            judge_all<BoxCrossing<D>>(query, pairs, count);
        else if constexpr (Query::has_solids)
            judge_by_kind(query, pairs, count);
    }

    /// Most pairs of a crowd are an agent's own body, which needs no more than this.
    template <class Crossing>
    SIGHTLANE_LOOP static std::size_t drop_held(Query& query, ShapePair* pairs, std::size_t count) {
        std::uint32_t held[ShapeWalk<D>::pair_room / lane_count];
        for (std::size_t i = 0; i < count; i += lane_count) {
            const ShapePairs<D> lanes(pairs + i, count - i);
            ShapeFrame<D> frame(query.view.shapes, lanes.shape);
            held[i / lane_count] = to_bits(query.is_held(lanes, frame, Crossing(frame))) | ~lanes.in_use;
        }
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count; i += lane_count)
            kept += store_packed(pairs + kept, load(pairs + i), ~held[i / lane_count]);
        return kept;
    }

    template <class Crossing>
    SIGHTLANE_LOOP static void judge_crossings(Query& query, const ShapePair* pairs, std::size_t count) {
        for (std::size_t i = 0; i < count; i += lane_count) {
            const ShapePairs<D> lanes(pairs + i, count - i);
            ShapeFrame<D> frame(query.view.shapes, lanes.shape);
            EndLanes<D> ends = lanes.ends(query.rays);
            LocalRay<D> ray(frame, ends.a, ends.b);
            Crossing shape(frame);
            shape.cross(frame, ray);
            query.judge(lanes, frame, ray, shape);
        }
    }

    template <class Crossing>
    SIGHTLANE_INLINE static void judge_all(Query& query, ShapePair* pairs, std::size_t count) {
        if constexpr (Query::has_solids)
            count = drop_held<Crossing>(query, pairs, count);
        judge_crossings<Crossing>(query, pairs, count);
    }

    /// The rays of all the instances of one mesh go to it together.
    static void judge_by_kind(Query& query, ShapePair* pairs, std::size_t count) {
        while (count != 0) {
            const std::uint32_t kind = query.view.shapes[pairs[0] >> 8].kind;
            ShapePair alike[ShapeWalk<D>::pair_room + max_lanes];
            std::size_t taken = 0, left = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const ShapePair pair = alike[taken] = pairs[left] = pairs[i];
                const bool same = query.view.shapes[pair >> 8].kind == kind;
                const std::size_t open = query.rays.open[(pair & 0xff) / 64] >> pair % 64 & 1;
                taken += same ? open : 0;
                left += same ? 0 : open;
            }
            count = left;
            if (taken != 0)
                query.judge_instances(query.view.walls[kind], alike, taken);
        }
    }
};

template <int D>
struct ShapeQuery {
    static constexpr bool has_fans = true, has_solids = true;

    SIGHTLANE_INLINE explicit ShapeQuery(const ShapeView<D>& shapes) : view(shapes) {}

    SIGHTLANE_INLINE void start(std::uint64_t* blocked_rays) { blocked = blocked_rays; }
    SIGHTLANE_INLINE void finish() {}

    SIGHTLANE_INLINE void block_if(std::uint32_t ray, std::uint64_t bit) {
        blocked[ray / 64] |= bit << ray % 64;
        rays.open[ray / 64] &= ~(bit << ray % 64);
    }

    /// Writes the points that `points_of(frame, ends)` gives for each pair, in the frame of its instance.
    /// Sets the bit of each pair in `wanted`, and in `pulled` if its point 1 was pulled in.
    template <std::size_t N, std::size_t room>
    SIGHTLANE_INLINE void take_into_frames(const ShapePair* pairs, std::size_t count,
                                           float (&local)[N][std::size_t{D}][room], std::uint64_t* wanted,
                                           std::uint64_t* pulled, auto point_of) const {
        for (std::size_t i = 0; i < count; i += lane_count) {
            const ShapePairs<D> lanes(pairs + i, count - i);
            ShapeFrame<D> frame(view.shapes, lanes.shape);
            EndLanes<D> ends = lanes.ends(rays);
            for_each_column<N>([&](std::size_t k) {
                Bool too_far = no_lanes();
                Vec<D> point = frame.local_end(point_of(k, frame, ends), too_far);
                if (k == 1 && pulled != nullptr)
                    pulled[i / 64] |= std::uint64_t{to_bits(too_far)} << i % 64;
                for_each_column<D>([&](std::size_t c) { store(local[k][c] + i, point.axes[c]); });
            });
            wanted[i / 64] |= std::uint64_t{lanes.in_use} << i % 64;
        }
    }

    const ShapeView<D>& view;
    ShapeRays<D> rays;
    std::uint64_t* blocked;
};

template <int D>
struct SightQuery : ShapeQuery<D> {
    SIGHTLANE_INLINE SightQuery(const ShapeView<D>& shapes, const Bodies* targets)
        : ShapeQuery<D>(shapes), bodies(targets) {}

    SIGHTLANE_INLINE Bool is_held(const ShapePairs<D>& lanes, const ShapeFrame<D>& frame,
                                  const auto& shape) const {
        EndLanes<D> ends = lanes.ends(this->rays);
        if (bodies != nullptr)
            ends = {bodies->eye[0] != nullptr ? lanes.points(this->rays, bodies->eye) : ends.a,
                    lanes.points(this->rays, bodies->centre)};
        return shape.holds(frame.local(ends.a)) | shape.holds(frame.local(ends.b));
    }

    SIGHTLANE_INLINE void judge(const ShapePairs<D>& lanes, const ShapeFrame<D>& /*frame*/,
                                const LocalRay<D>& ray, const auto& shape) {
        const Bool spared = shape.is_left(ray, no_lanes(), false) | shape.is_left(ray, !no_lanes(), false);
        block_lanes(lanes.ray, to_bits(shape.chord.touches(ray.end) & !spared) & lanes.in_use);
    }

    SIGHTLANE_LOOP void judge_instances(const void* walls, const ShapePair* pairs, std::size_t count) {
        constexpr std::size_t room = ShapeWalk<D>::pair_room;
        float local[2][std::size_t{D}][room];
        std::uint64_t wanted[room / 64] = {}, clear[room / 64];
        this->take_into_frames(pairs, count, local, wanted, nullptr,
                               [&](std::size_t k, const auto&, EndLanes<D> ends) {
                                   EndLanes<D> lifted = raised(ends, this->view.z_is_up);
                                   return k == 0 ? lifted.a : lifted.b;
                               });
        std::memcpy(clear, wanted, sizeof clear);
        Fans lone{count, count, {}, nullptr, {}, clear};
        for (int c = 0; c < D; ++c) {
            lone.eye[c] = local[0][c];
            lone.to[c] = local[1][c];
        }
        this->view.block_by_walls(walls, lone);
        for (std::size_t i = 0; i < count; i += 64)
            for (std::uint64_t bits = wanted[i / 64] & ~clear[i / 64]; bits != 0; bits &= bits - 1)
                this->block_if(pairs[i + lowest_word_bit(bits)] & 0xff, 1);
    }

    /// The two words stay in registers, and no branch depends on the lanes.
    SIGHTLANE_INLINE void block_lanes(const std::uint32_t* ray, std::uint32_t lanes) {
        static_assert(ShapeRays<D>::capacity == 128);
        std::uint64_t words[2] = {};
        for (std::size_t k = 0; k < lane_count; ++k) {
            const std::uint64_t bit = std::uint64_t{lanes >> k & 1} << ray[k] % 64;
            words[0] |= ray[k] < 64 ? bit : 0;
            words[1] |= ray[k] < 64 ? 0 : bit;
        }
        for (std::size_t i = 0; i < 2; ++i) {
            this->blocked[i] |= words[i];
            this->rays.open[i] &= ~words[i];
        }
    }

    const Bodies* bodies;
};

/// The shares of the sight depth are added as whole numbers, so that their order does not matter.
template <int D>
struct SmokeQuery : ShapeQuery<D> {
    static constexpr bool has_solids = false;
    static constexpr std::uint32_t opaque = 1U << 24;

    SIGHTLANE_INLINE SmokeQuery(const ShapeView<D>& shapes, float* by_ray)
        : ShapeQuery<D>(shapes), clarity(by_ray) {}

    SIGHTLANE_INLINE void start(std::uint64_t* blocked_rays) {
        this->blocked = blocked_rays;
        std::memset(lost, 0, sizeof lost);
    }

    SIGHTLANE_INLINE void judge(const ShapePairs<D>& lanes, const ShapeFrame<D>& frame,
                                const LocalRay<D>& ray, const auto& shape) {
        const Float inside =
            (min(shape.chord.leave, ray.end) - max(shape.chord.enter, 0.0F)) * norm(ray.world_heading);
        const Float share = min(max(inside * frame.density, 0.0F), 1.0F);
        std::uint32_t terms[lane_count];
        store(terms, only_in(shape.chord.touches(ray.end) & from_bits(lanes.in_use),
                             truncate(share * static_cast<float>(opaque) + 0.5F)));
        for (std::size_t k = 0; k < lane_count; ++k)
            lost[lanes.ray[k]] = lesser(lost[lanes.ray[k]] + terms[k], opaque);
    }

    SIGHTLANE_INLINE void finish() {
        const std::size_t count = this->rays.count;
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Float left = to_float(Int(opaque) - load(lost + i)) * (1.0F / opaque);
            this->blocked[i / 64] |= std::uint64_t{to_bits(equal(left, 0.0F))} << i % 64;
            if (clarity == nullptr)
                continue;
            // A product that underflowed would be 0 for a ray that is not blocked.
            float* const product = clarity + this->rays.first + i;
            store_first(product, max(load_first(product, lanes_left(i, count)) * left, 0x1p-100F),
                        lanes_left(i, count));
        }
    }

    float* clarity;
    std::uint32_t lost[ShapeRays<D>::capacity];
};

template <int D>
struct CastQuery : ShapeQuery<D> {
    static constexpr bool has_fans = false;
    static_assert(max_casts <= ShapeRays<D>::capacity);

    SIGHTLANE_INLINE CastQuery(const ShapeView<D>& shapes, Hits& nearest)
        : ShapeQuery<D>(shapes), hits(nearest) {}

    SIGHTLANE_INLINE Bool is_held(const ShapePairs<D>& lanes, const ShapeFrame<D>& frame,
                                  const auto& shape) const {
        return shape.holds(frame.local(lanes.ends(this->rays).a));
    }

    SIGHTLANE_INLINE void judge(const ShapePairs<D>& lanes, const ShapeFrame<D>& frame,
                                const LocalRay<D>& ray, const auto& shape) {
        const Bool touches = shape.chord.touches(ray.end);
        const Bool stopped = (touches | shape.holds(ray.to())) & !shape.is_left(ray, ray.reversed, true);
        const Float share =
            select(ray.reversed, 1.0F - shape.chord.leave / ray.end, shape.chord.enter / ray.end);
        float fraction[lane_count], normal[3][lane_count] = {};
        store(fraction, select(touches, min(max(share, 0.0F), last_fraction), last_fraction));
        Vec<D> outward = frame.normal_in_world(shape.normal(ray));
        for_each_column<D>([&](std::size_t c) { store(normal[c], outward.axes[c]); });
        for (std::uint32_t bits = to_bits(stopped) & lanes.in_use; bits != 0; bits &= bits - 1) {
            const std::uint32_t k = lowest_word_bit(bits);
            offer(hits, lanes.ray[k],
                  {fraction[k], lanes.shape[k], {normal[0][k], normal[1][k], normal[2][k]}});
        }
    }

    SIGHTLANE_INLINE void judge_instances(const void* walls, const ShapePair* pairs, std::size_t count) {
        for (std::size_t first = 0; first < count; first += batch)
            cast_batch(walls, pairs + first, lesser(count - first, batch));
    }

    static constexpr std::size_t batch = 32;

    /// Whether a lift changes more than one coordinate in the shape's frame.
    SIGHTLANE_INLINE bool is_tilted(const PlacedShape& shape) const {
        int changed = 0;
        for (const auto& row : shape.rows)
            changed += row[this->view.z_is_up ? 2 : 1] != 0 ? 1 : 0;
        return changed > 1;
    }

    /// Point `k` of `tilted_cast_points`. The triangle clears the end by several times the frame's rounding.
    SIGHTLANE_INLINE Vec<D> point_of(std::size_t k, const ShapeFrame<D>& frame, EndLanes<D> ends) const {
        const bool z_is_up = this->view.z_is_up;
        if (k < cast_points<D>)
            return cast_point(k, ends, frame.margin * 2.0F, z_is_up);
        Vec<D> end = raised(ends, z_is_up).b;
        const Float reach =
            largest_magnitude(end * 0x1p-20F - frame.position * 0x1p-20F) + largest_magnitude(end) * 0x1p-23F;
        const float across = k == 5 ? 2.0F : k == 6 ? -2.0F : 0.0F, ahead = across == 0 ? 2.0F : -1.0F;
        return each<D>([&](int c) {
            const float step = c == 0 ? ahead : c == (z_is_up ? 1 : 2) ? across : 0.0F;
            return clamp(end[c] + reach * step, -largest_float, largest_float);
        });
    }

    SIGHTLANE_LOOP void cast_batch(const void* walls, const ShapePair* pairs, std::size_t count) {
        float local[tilted_cast_points<D>][std::size_t{D}][batch];
        std::uint64_t wanted = 0, pulled = 0;
        this->take_into_frames(pairs, count, local, &wanted, &pulled,
                               [&](std::size_t k, const ShapeFrame<D>& frame, EndLanes<D> ends) {
                                   return point_of(k, frame, ends);
                               });
        TreeCasts casts{count, &wanted, {}};
        for (std::size_t k = 0; k < tilted_cast_points<D>; ++k)
            for (int c = 0; c < D; ++c)
                casts.points[k][c] = local[k][c];
        const auto share_cast = [&](std::size_t i) { return (pulled >> i & 1) != 0 ? far_pull : 1.0F; };
        Hit found[batch];
        for (std::size_t i = 0; i < count; ++i) {
            // A pulled ray's fraction may round into a tie, so no earlier hit limits it.
            found[i] = {share_cast(i) < 1 ? 1 : hits.nearest[pairs[i] & 0xff].fraction, no_element, {}};
            casts.tilted |= std::uint64_t{D == 3 && is_tilted(this->view.shapes[pairs[i] >> 8])} << i;
        }
        this->view.cast_at_walls(walls, casts, found);
        for (std::size_t i = 0; i < count; ++i) {
            if (found[i].element == no_element)
                continue;
            Hit hit{found[i].fraction * share_cast(i), pairs[i] >> 8, {}};
            for (int k = 0; k < D; ++k)
                for (int c = 0; c < D; ++c)
                    hit.normal[c] += this->view.shapes[hit.element].rows[k][c] * found[i].normal[k];
            offer(hits, pairs[i] & 0xff, hit);
        }
    }

    Hits& hits;
};

template <int D>
void block_by_shapes(const ShapeView<D>& view, const Fans& fans, const Bodies* bodies) {
    SightQuery<D> query(view, bodies);
    PairRounds<D, SightQuery<D>>::run(view.solids, fans, query);
}

template <int D>
void fade_by_shapes(const ShapeView<D>& view, const Fans& fans, float* clarity) {
    SmokeQuery<D> query(view, clarity);
    PairRounds<D, SmokeQuery<D>>::run(view.smoke, fans, query);
}

template <int D>
void cast_at_shapes(const ShapeView<D>& view, const Fans& rays, Hits& hits) {
    CastQuery<D> query(view, hits);
    PairRounds<D, CastQuery<D>>::run(view.solids, rays, query);
}

} // namespace
} // namespace sightlane::kernels
