// Quadrants of any size, by shadow casting with the beams of many viewers in the lanes.
//
// A beam is the directions from one slope to another that no wall has hidden yet. Beams wait on a stack, with
// an array for each field. One step takes a beam along one row of one 32-column strip, as far as the end of
// the first run of walls. It lights the centres that the beam holds and the walls behind them, and leaves up
// to two beams:
//
// - What lies before the walls goes to the next row. So does a beam that met none and ends in this strip.
// - What lies after the walls stays in this row. So does a beam that met none and goes on to the next strip.
//
// A wall is lit from the open tile before it, which may be in the last strip: `after_open` carries that over.
#pragma once

#include "kernels/fog/fog_canvas.hpp"
#include "kernels/fog/fog_viewer.hpp"
#include "kernels/fog/fog_wedges.hpp"

namespace sightlane::kernels {
namespace {

/// The two quadrants on one side of the viewers.
template <bool leftwards>
class BeamCaster {
public:
    /// `words` holds the viewers' areas.
    SIGHTLANE_INLINE BeamCaster(const FogScene& scene, std::uint32_t* words)
        : map_(scene.map), wedges_(scene.scratch->wedges), words_(words), stack_(scene.beams),
          capacity_(beam_slack + map_.frame.size[0] + map_.frame.size[1]) {}

    /// Queues the part of a quadrant that the viewer's cone covers. Its own tile is left to the caller.
    SIGHTLANE_NOINLINE void add(const FogViewer& viewer, bool falls, Reach reach) {
        const auto add_edges = [&](const WedgeEdges& edges) {
            add_wedge(viewer, falls, reach.radius, edges);
        };
        if (reach.cut)
            cone_edges_.for_each_wedge(viewer.k, forward_along(viewer, 0, leftwards),
                                       forward_along(viewer, 1, falls), add_edges);
        else
            add_edges(whole_quadrant);
    }

    SIGHTLANE_NOINLINE void add_wedge(const FogViewer& viewer, bool falls, float radius,
                                      const WedgeEdges& edges) {
        if (wedge_count_ == fog_batch)
            finish();
        const auto column = static_cast<std::uint32_t>(viewer.column);
        const auto row = static_cast<std::uint32_t>(viewer.row);
        const std::uint32_t width = map_.frame.size[0], height = map_.frame.size[1];
        const float whole_grid = 2 * static_cast<float>(width * width + height * height);
        assert(viewer.area.column % 32 == 0);
        const FogWedge& added = wedges_[wedge_count_] = {
            .limit = static_cast<float>(static_cast<int>(lesser(radius * radius, whole_grid))),
            .place = column | (falls ? 2 * height - 1 - row : row) << 16,
            .first = word_of(viewer.area, viewer.column, viewer.row) - column / 32 * viewer.area.rows,
            .rows = viewer.area.rows,
            .sure_slopes = {edges.sure_low, edges.sure_high},
            .forward = {forward_along(viewer, 0, leftwards), forward_along(viewer, 1, falls)},
            .k = viewer.k,
            .near_radius = viewer.near_radius};
        any_cut_ |= edges.sure_low >= 0 || edges.sure_high < sure_of_x_axis;
        any_long_ |= added.limit >= margin_limit;
        any_far_ |= added.limit >= exact_limit;

        // The viewer's own tile never blocks, so the beam starts after it.
        const std::uint32_t walls = map_.words[map_.layers[0].first + column / 32 * strip_words() + row];
        field(low_slope)[size_] = edges.low.packed();
        field(high_slope)[size_] = edges.high.packed();
        field(place)[size_] = 1U << 16 | ((walls >> column % 32 & 1) == 0 ? after_open : 0);
        field(wedge)[size_++] = wedge_count_++;
    }

    /// Lights all that is queued.
    SIGHTLANE_LOOP void finish() {
        while (size_ != 0) {
            // A step adds one beam at most. When the slack is used up they go one at a time, and then only
            // one beam's descendants are added. Those are at most `width + height`: by x / (x + y) all
            // directions span 1 and a wall's shadow 1 / (a + b), and a whole shadow lies between any two.
            constexpr std::size_t slack = beam_slack - std::size_t{2} * max_lanes;
            const std::size_t count = size_ < slack ? lesser(lesser(size_, slack - size_), round) : 1;
            size_ -= count;
            if (any_long_)
                step<true>(count);
            else
                step<false>(count);
            assert(size_ + max_lanes <= capacity_);
        }
        wedge_count_ = 0;
        any_cut_ = any_long_ = any_far_ = false;
    }

private:
    /// A beam's `place` is its row, `after_open`, and above 16 bits the first x that it has yet to pass.
    enum Field { low_slope, high_slope, place, wedge };
    /// Set if the tile before that x is seen and open, so that the walls behind it are still to be lit.
    static constexpr std::uint32_t after_open = 1U << 15;

    /// So many beams step together, in three short loops that the CPU can overlap.
    static constexpr std::size_t round = 64;
    /// Below this, `x + y` is at most 128, so walls need not be grown by the margin.
    static constexpr float margin_limit = 64 * 64 + 65 * 65;
    /// Below this, the squares of whole numbers and the floors of their roots are exact in floats.
    static constexpr float exact_limit = 0x1p22F;
    static constexpr std::size_t wedge_words = sizeof(FogWedge) / 4;

    /// Tiles of a beam's row and of the next.
    struct RowPair {
        Int here, next;
    };

    /// A vector of beams, each in one strip of its row. The sets of tiles are bits in the grid's order.
    struct Crossing {
        Int low, high, place;
        Int origin;  ///< See `from`.
        Int touched; ///< The tiles in range that the beam touches, and has yet to pass.
        Int centres; ///< Those whose centres it holds.
        RowPair in_range;
        Int first_tile; ///< The first that it has yet to pass.
        Int last_x;     ///< The row's last tile in range.
        Int falls;      ///< All ones if rows fall as y rises.
        Bool alive, has_next_row, leaves_strip;
    };

    /// Where a round's beams read, and what they write: two rows of a strip, in the grid's order.
    struct Addresses {
        std::uint32_t wedge[round], walls[round], lit[round], rows[2][round];
    };

    SIGHTLANE_INLINE std::uint32_t* field(Field which) const { return stack_ + which * capacity_; }

    /// The map's strips overlap by half, and beams read every other one.
    SIGHTLANE_INLINE std::uint32_t strip_words() const { return 32 / strip_columns * map_.layers[0].stride; }

    /// A strip's tiles from `x` on. `origin` is the x of its bit 0, plus 1 leftwards.
    SIGHTLANE_INLINE static Int from(Int origin, Int x) {
        return leftwards ? bits_at_least(origin - x) ^ ~0U : bits_at_least(x - origin);
    }

    SIGHTLANE_INLINE static Int next_strip(Int origin) { return leftwards ? origin : origin + 32U; }

    /// The x of the nearest of a strip's tiles, or of the next strip's first if there is none.
    SIGHTLANE_INLINE static Int nearest_of(Int origin, Int tiles) {
        return leftwards ? origin - 1U - highest_bit(tiles) : origin + lowest_bit(tiles);
    }

    /// The last x up to `edge` that passes the range test of `in_cone`, in a row whose first does.
    SIGHTLANE_INLINE Int last_in_range(Float limit, Float y_squared, Float edge) const {
        Float x = whole_part(min(sqrt(max(limit - y_squared, 0.0F)), edge));
        if (SIGHTLANE_RARELY(any_far_)) {
            const auto passes = [&](Float at) { return square(at) + y_squared <= limit; };
            for (Bool more; any(more = (x < edge) & passes(x + 1.0F));)
                x = select(more, x + 1.0F, x);
            for (Bool fewer; any(fewer = (x > 0.0F) & !passes(x));)
                x = select(fewer, x - 1.0F, x);
        }
        return truncate(x);
    }

    template <bool grown>
    SIGHTLANE_INLINE void step(std::size_t count) {
        if (count % lane_count != 0) {
            // The spare lanes of the last vector get a beam that can be read.
            const std::uint32_t idle[] = {1, 1, 0, 0};
            for (std::size_t k = 0; k < beam_fields; ++k)
                store(stack_ + k * capacity_ + size_ + count, Int(idle[k]));
        }
        Crossing crossings[round / lane_count];
        alignas(Int) Addresses at;
        for (std::size_t i = 0; i < count; i += lane_count)
            enter<grown>(i, count, crossings[i / lane_count], at);
        std::size_t size = size_;
        for (std::size_t i = 0; i < count; i += lane_count)
            cross<grown>(i, crossings[i / lane_count], at, size);
        size_ = size;
        std::uint32_t* const words = words_;
        SIGHTLANE_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) {
            std::uint32_t* const rows = words + at.lit[i];
            rows[0] |= at.rows[0][i];
            rows[1] |= at.rows[1][i];
        }
    }

    /// All of a step that does not depend on the walls.
    template <bool grown>
    SIGHTLANE_INLINE void enter(std::size_t i, std::size_t count, Crossing& beam, Addresses& at) const {
        beam.low = load(field(low_slope) + size_ + i);
        beam.high = load(field(high_slope) + size_ + i);
        beam.place = load(field(place) + size_ + i);
        store(at.wedge + i, load(field(wedge) + size_ + i));
        Vec<4> viewer = look_up_four(wedges_, field(wedge) + size_ + i, wedge_words);
        const std::uint32_t width = map_.frame.size[0], height = map_.frame.size[1];
        Int y = beam.place & (after_open - 1), column = as_bits(viewer[1]) & 0xffffU;
        Int map_row = (as_bits(viewer[1]) >> 16) + y;
        beam.falls = only_in(less_signed(height - 1, map_row), ~0U);

        Float edge = to_float(leftwards ? column : Int(width - 1) - column);
        Float next_squared = square(to_float(y) + 1.0F);
        beam.last_x = last_in_range(viewer[0], square(to_float(y)), edge);
        beam.has_next_row =
            (next_squared <= viewer[0]) & less_signed(map_row, (beam.falls & height) + (height - 1));
        Int next_end_x = only_in(beam.has_next_row, last_in_range(viewer[0], next_squared, edge) + 1U);

        EdgeInRow low = edge_in_row<false, grown>(Slopes::unpack(beam.low), y);
        EdgeInRow high = edge_in_row<true, grown>(Slopes::unpack(beam.high), y);
        Int end_touched = min_signed(high.touched, beam.last_x + 1U);
        Int end_centre = select(equal(beam.high, along_x_axis.packed()), end_touched, high.centre);
        beam.alive = from_bits(lanes_in_use(i, count)) & !less_signed(beam.last_x, low.touched);

        Int x = max_signed(low.touched, beam.place >> 16);
        Int on_grid = min_signed(x, beam.last_x);
        Int strip = (leftwards ? column - on_grid : column + on_grid) >> 5;
        Int origin = leftwards ? column + 1U - (strip << 5) : (strip << 5) - column;
        Int ahead = from(origin, x);
        beam.origin = origin;
        beam.first_tile = without(ahead, outwards<leftwards>(ahead));
        beam.touched = without(ahead, from(origin, end_touched));
        beam.centres = without(beam.touched & from(origin, low.centre), from(origin, end_centre));
        beam.in_range = {from(origin, beam.last_x + 1U) ^ ~0U, from(origin, next_end_x) ^ ~0U};
        beam.leaves_strip = less_signed(next_strip(origin), end_touched);

        store(at.walls + i, times(strip, strip_words()) + map_row);
        store(at.lit + i, as_bits(viewer[2]) + times(strip, as_bits(viewer[3])) + (y ^ beam.falls));
    }

    /// Narrows `in_view` to the cone, for the tiles of `lit`. False if all of those are surely inside.
    SIGHTLANE_INLINE bool narrow_to_cone(const std::uint32_t* wedges, Int origin, Float y, RowPair lit,
                                         RowPair& in_view) const {
        Vec<2> sure = look_up<2>(wedges_->sure_slopes, wedges, wedge_words);
        // Row 0 counts as a little above 0, so that only the slope of the x axis reaches along it.
        const auto past = [&](Float slope, Float row) {
            return from(origin, truncate(min(slope * max(row, 1e-20F), 0x1p15F)) + 1U);
        };
        Int too_high = past(sure[1], y);
        Int doubts[] = {without(lit.here, without(past(sure[0], y), too_high)),
                        without(lit.next, without(past(sure[0], y + 1.0F), too_high))};
        if (!any(unequal(doubts[0] | doubts[1], 0U)))
            return false;
        Vec<4> cone = look_up_four(wedges_->forward, wedges, wedge_words);
        TileCone exact_cone({cone[0], cone[1]}, {cone[2], infinity, cone[3]});
        const auto outside = [&](Int left, Float row) {
            Int found = 0U;
            while (any(unequal(left, 0U))) {
                Int tile = left & (Int(0U) - left);
                found = found | only_in(!exact_cone.holds(to_float(nearest_of(origin, tile)), row), tile);
                left = left ^ tile;
            }
            return found;
        };
        in_view = {without(in_view.here, outside(doubts[0], y)),
                   without(in_view.next, outside(doubts[1], y + 1.0F))};
        return true;
    }

    /// What the first run of walls that a beam touches makes of it. With none, the run is empty and stands at
    /// the start of the next strip.
    struct Split {
        Bool meets_wall;
        Int end_x;                  ///< The first tile after the run.
        Int clear;                  ///< The centres that this step finds clear.
        Int high_before, low_after; ///< The new edges of the parts on each side.
        Bool has_before, has_after;
    };

    template <bool grown>
    SIGHTLANE_INLINE static Split split(const Crossing& beam, Int y, Int walls) {
        Int met = walls & beam.touched;
        Bool meets_wall = unequal(met, 0U);
        if (!any(meets_wall))
            return {meets_wall, next_strip(beam.origin), beam.centres, beam.high, beam.low, meets_wall,
                    meets_wall};
        Int first_x = nearest_of(beam.origin, met);
        Int past_first = from(beam.origin, first_x + 1U);
        Int end_x = nearest_of(beam.origin, without(past_first, walls));
        Slopes shadow_low{first_x + first_x - 1U, y + y + 1U}, shadow_high{end_x + end_x - 1U, y + y - 1U};
        // Only from the diagonal on are rays flat enough for a wall to hide tiles of its own row: for a grown
        // one, where 129 x > 127 y. The half step of 1/258 outweighs the rounding.
        Int first_flat = grown ? truncate(to_float(y) * (127.0F / 129) + (1 + 1.0F / 258)) : y;
        // In row 0 the shadow's high slope is negative, and nothing is left after it. A part that only the
        // margins close is kept, and holds no centre.
        return {meets_wall,
                end_x,
                without(beam.centres, past_first & from(beam.origin, first_flat)),
                select(meets_wall, shadow_low.packed(), beam.high),
                select(meets_wall, shadow_high.packed(), beam.low),
                meets_wall & Slopes::unpack(beam.low).below(shadow_low),
                meets_wall & shadow_high.below(Slopes::unpack(beam.high))};
    }

    /// Lights what the beams see, and pushes what is left of them.
    template <bool grown>
    SIGHTLANE_INLINE void cross(std::size_t i, const Crossing& beam, Addresses& at, std::size_t& size) const {
        Vec<2> map_rows = look_up_two(map_.words + map_.layers[0].first, at.walls + i);
        RowPair walls{as_bits(map_rows[0]), as_bits(map_rows[1])};
        Int y = beam.place & (after_open - 1);
        Split parts = split<grown>(beam, y, walls.here);

        Int carried = only_in(unequal(beam.place & after_open, 0U), beam.first_tile);
        Int open;
        const auto light = [&](RowPair in_view) {
            open = without(parts.clear & in_view.here, walls.here);
            Int beside = outwards<leftwards>(open) | carried;
            return RowPair{(parts.clear | (beside & walls.here)) & in_view.here,
                           (open | beside) & walls.next & in_view.next};
        };
        RowPair in_view = beam.in_range;
        RowPair lit = light(in_view);
        if (any_cut_ && narrow_to_cone(at.wedge + i, beam.origin, to_float(y), lit, in_view))
            lit = light(in_view);
        Int swapped = (lit.here ^ lit.next) & beam.falls;
        store(at.rows[0] + i, lit.here ^ swapped);
        store(at.rows[1] + i, lit.next ^ swapped);

        Bool ends_open = unequal(open & (leftwards ? 1U : 1U << 31), 0U) & !parts.meets_wall;
        Bool row_goes_on = !less_signed(beam.last_x, parts.end_x);
        Bool goes_on = (beam.leaves_strip | ends_open) & row_goes_on & !parts.meets_wall;
        Int wedges = load(at.wedge + i);
        const auto push = [&](Bool which, Int low, Int high, Int new_place) {
            const std::uint32_t lanes = to_bits(which & beam.alive);
            store_packed(field(low_slope) + size, low, lanes);
            store_packed(field(high_slope) + size, high, lanes);
            store_packed(field(place) + size, new_place, lanes);
            size += store_packed(field(wedge) + size, wedges, lanes);
        };
        push(beam.has_next_row & (parts.has_before | !(parts.meets_wall | goes_on)), beam.low,
             parts.high_before, y + 1U);
        push((parts.has_after & row_goes_on) | goes_on, parts.low_after, beam.high,
             parts.end_x << 16 | only_in(ends_open, after_open) | y);
    }

    TileMap map_;
    FogWedge* wedges_;
    std::uint32_t* words_;
    std::uint32_t* stack_;
    std::size_t capacity_;
    std::size_t size_ = 0;
    std::uint32_t wedge_count_ = 0;
    bool any_cut_ = false;  ///< Whether any wedge needs the cone test.
    bool any_long_ = false; ///< Whether any wedge's limit is `margin_limit` or more.
    bool any_far_ = false;  ///< The same for `exact_limit`.
    ConeEdges cone_edges_;
};

} // namespace
} // namespace sightlane::kernels
