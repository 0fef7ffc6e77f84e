// Decides the rays of a fan together, where few segments are near it. This is packet tracing.
//
// A packet is up to 16 rays of one fan, and walks the tree once, as the box round them. The segments that
// touch the box are moved to the eye, a leaf at a time. There the weights of crossing_screen.hpp are linear
// in the ray, and are scaled so that the one on the ray's far end is positive and the error bound is 1. Each
// segment is then tried on the whole packet, with a ray in each lane. A ray's score is the greatest, over the
// segments, of the least weight. Above 1 it is blocked, below -1 it is clear, and otherwise it is left to
// ray_walk.hpp.
#pragma once

#include "kernels/math/clamps.hpp"
#include "kernels/math/scalars.hpp"
#include "kernels/math/words.hpp"
#include "kernels/walls/tree/box_screen.hpp"
#include "kernels/walls/tree/crossing_screen.hpp"

namespace sightlane::kernels {
namespace {

class PacketWalk {
public:
    SIGHTLANE_INLINE explicit PacketWalk(const TreeView<2>& tree) : tree_(tree) {}

    /// Clears in `undecided` the bits of the rays that it decides, which is none if packets would not pay.
    SIGHTLANE_INLINE void run(const Fans& fans, std::uint64_t* undecided) {
        if (!make_packets(fans) || !find_leaves())
            return;
        for (std::size_t first = 0; first < leaf_count_; first += leaves_at_once)
            try_leaves(leaves_ + first, lesser(leaf_count_ - first, leaves_at_once));

        // Each packet writes past its last ray, and the next one writes over that.
        float scores[max_rays + 2 * width];
        for (std::size_t i = 0; i < count_; ++i)
            std::memcpy(scores + packets_[i].first_ray, packets_[i].scores, sizeof Packet::scores);
        std::memset(scores + fans.ray_count, 0, sizeof Packet::scores);
        for (std::size_t i = 0; i < fans.ray_count; i += lane_count) {
            fans.clear[i / 64] &= ~(std::uint64_t{to_bits(load(scores + i) > 1.0F)} << i % 64);
            undecided[i / 64] &= ~(std::uint64_t{to_bits(abs(load(scores + i)) > 1.0F)} << i % 64);
        }
    }

private:
    static constexpr std::size_t width = 16, most_packets = 56, list_room = 384;
    static constexpr std::size_t leaves_at_once = 32, places = leaves_at_once * tree_width;
    static constexpr float clear_score = -2;

    using Point = float[2];

    struct alignas(64) Packet {
        float along[2][width], scores[width];
        Point eye, low, high;
        float size; ///< The sum of the box's extents.
        std::uint32_t first_ray;
    };

    /// A packet's work grows with the square of its size, and a lone ray's only with its length. So each ray
    /// adds to a balance, each packet pays from it by its size in leaves, and this gives up once it is spent.
    SIGHTLANE_INLINE bool make_packets(const Fans& fans) {
        constexpr float worth_of_ray = 6.2F;
        float balance = worth_of_ray * 2 * width;
        float to[2][max_rays + width];
        for_each_column<2>([&](std::size_t axis) {
            std::memcpy(to[axis], fans.to[axis], fans.ray_count * sizeof(float));
            std::memset(to[axis] + fans.ray_count, 0, width * sizeof(float));
        });
        for (std::uint32_t fan = 0, ray = 0; ray < fans.ray_count; fan += ray == fans.ends[fan] ? 1U : 0U) {
            const std::uint32_t rays = lesser(fans.ends[fan] - ray, width);
            Packet& packet = packets_[count_];
            for_each_column<2>(
                [&](std::size_t axis) { set_axis(packet, axis, fans.eye[axis][fan], to[axis] + ray, rays); });
            packet.size =
                (packet.high[0] - packet.low[0]) + (packet.high[1] - packet.low[1]) + least_screen_size;
            packet.first_ray = ray;
            ray += rays;
            const float span = packet.size / tree_.usual_leaf_size + 2;
            balance += worth_of_ray * static_cast<float>(rays) - span * span;
            nodes_[count_] = static_cast<Visit>(count_);
            if (!(++count_ < most_packets && balance >= 0 && packet.size <= most_screen_size))
                return false;
        }
        return true;
    }

    /// A spare lane gets a ray with no length. A NaN stays out of the box.
    SIGHTLANE_INLINE static void set_axis(Packet& packet, std::size_t axis, float eye, const float* ends,
                                          std::uint32_t rays) {
        Float low = eye, high = eye;
        for (std::uint32_t i = 0; i < width; i += lane_count) {
            const Float to = select(less_signed(lane_indices() + i, rays), load(ends + i), eye);
            low = min(to, low);
            high = max(to, high);
            store(packet.along[axis] + i, to - eye);
            store(packet.scores + i, Float(clear_score));
        }
        packet.eye[axis] = eye;
        packet.low[axis] = least_lane(low);
        packet.high[axis] = -least_lane(-high);
    }

    /// Breadth first, since every leaf is wanted. False if the packets meet a spot too dense for the lists.
    SIGHTLANE_INLINE bool find_leaves() {
        const TreeView<2> tree = tree_;
        std::size_t nodes = count_, leaves = 0;
        for (std::size_t next = 0; next < nodes; ++next) {
            if (SIGHTLANE_RARELY(nodes > list_room || leaves > list_room))
                return false;
            const Visit visit = nodes_[next];
            const TreeLinks links = tree.links[visit >> 8];
            Visit copies[visits_at_once];
            for_each_column<visits_at_once>([&](std::size_t k) { copies[k] = visit; });
            for_vectors(copies, [&](const VisitLanes& lanes) {
                const std::uint32_t touched = touches(boxes_of(tree.nodes, lanes), lanes);
                const Int by_lane = (lane_indices() + static_cast<std::uint32_t>(lanes.first_lane)) << 8;
                const auto append = [&](Visit* to, Siblings siblings) {
                    return store_packed(to, by_lane + ((siblings & ~all_children) | (visit & 0xff)),
                                        touched & (siblings & all_children) >> lanes.first_lane);
                };
                nodes += append(nodes_ + nodes, links.nodes);
                leaves += append(leaves_ + leaves, links.leaves);
            });
        }
        leaves_[leaves] = 0; // To fill the last vector.
        leaf_count_ = leaves;
        return true;
    }

    /// Nothing is rounded here.
    SIGHTLANE_INLINE std::uint32_t touches(BoxLanes<2> boxes, const VisitLanes& lanes) const {
        Vec<2> low = of_packets(&Packet::low, lanes), high = of_packets(&Packet::high, lanes);
        return to_bits((boxes.high[0] >= low[0]) & (boxes.low[0] <= high[0]) & (boxes.high[1] >= low[1]) &
                       (boxes.low[1] <= high[1]));
    }

    SIGHTLANE_INLINE Vec<2> of_packets(Point Packet::*point, const VisitLanes& lanes) const {
        return each<2>(
            [&](int axis) { return lanes.of_walker([&](auto i) { return (packets_[i].*point)[axis]; }); });
    }

    SIGHTLANE_LOOP void try_leaves(const Visit* visits, std::size_t count) {
        std::size_t listed = 0;
        for (std::size_t i = 0; i < count; i += visits_at_once)
            listed = move_to_eyes(visits + i, i * tree_width, listed);
        // Neighbours in the list wait for each other's scores, so this works from both ends.
        for (std::size_t i = 0; 2 * i < listed; ++i) {
            try_segment(near_[i]);
            try_segment(near_[listed - 1 - i]);
        }
    }

    /// Fills the places from `first_place` on, and appends the segments that touch their packet's box to the
    /// first `listed` of `near_`.
    SIGHTLANE_INLINE std::size_t move_to_eyes(const Visit* visits, std::size_t first_place,
                                              std::size_t listed) {
        std::uint32_t enabled = 0, edge_on = 0;
        for_each_column<visits_at_once>(
            [&](std::size_t k) { enabled |= std::uint32_t{tree_.enabled[visits[k] >> 8]} << 8 * k; });
        for_vectors(visits, [&](const VisitLanes& lanes) {
            WallLanes<2> walls = walls_of(tree_.leaves, lanes);
            Vec<2> a = walls.corners[0], b = walls.corners[1];
            const std::uint32_t touched =
                enabled >> lanes.first_lane &
                touches({{min(a[0], b[0]), min(a[1], b[1])}, {max(a[0], b[0]), max(a[1], b[1])}}, lanes);

            Vec<2> c = a - of_packets(&Packet::eye, lanes), e = b - a;
            const Float error =
                weight_error(c, lanes.of_walker([&](auto i) { return packets_[i].size; }), walls.size);
            const Float on_end = cross(c, e)[0];
            const Float scale = 1.0F / as_float(as_bits(error) | (as_bits(on_end) & 0x80000000U));
            const std::size_t place = first_place + lanes.first_lane;
            for_each_column<2>([&](std::size_t axis) {
                store(c_[axis] + place, c.axes[axis] * scale);
                store(e_[axis] + place, e.axes[axis] * scale);
            });
            store(on_end_ + place, on_end * scale);

            const std::uint32_t side_known = to_bits(abs(on_end) > error);
            const Int packet = as_bits(lanes.of_walker(
                [](auto i) { return __builtin_bit_cast(float, static_cast<std::uint32_t>(i)); }));
            listed += store_packed(near_ + listed,
                                   (lane_indices() + static_cast<std::uint32_t>(place)) << 8 | packet,
                                   touched & side_known);
            edge_on |= (touched & ~side_known) << lanes.first_lane;
        });
        for (; SIGHTLANE_RARELY(edge_on != 0); edge_on &= edge_on - 1)
            try_edge_on(visits[lowest_word_bit(edge_on) / tree_width], lowest_word_bit(edge_on) % tree_width);
        return listed;
    }

    SIGHTLANE_INLINE static void raise_scores(Packet& packet, auto score_of_ray) {
        for (std::size_t i = 0; i < width; i += lane_count) {
            Vec<2> d{load(packet.along[0] + i), load(packet.along[1] + i)};
            store(packet.scores + i, max(score_of_ray(d), load(packet.scores + i)));
        }
    }

    SIGHTLANE_INLINE void try_segment(std::uint32_t listed) {
        const std::size_t place = listed >> 8;
        Vec<2> c{c_[0][place], c_[1][place]}, e{e_[0][place], e_[1][place]};
        const Float on_end = on_end_[place];
        raise_scores(packets_[listed & 0xff], [&](Vec<2> d) {
            const Float whole = cross(d, e)[0], on_e = cross(c, d)[0];
            return min(whole - on_end, min(on_e, whole - on_e));
        });
    }

    /// For a segment whose line passes too near the eye to tell on which side. It can only leave rays
    /// undecided.
    SIGHTLANE_NOINLINE void try_edge_on(Visit visit, std::size_t lane) {
        Packet& packet = packets_[visit & 0xff];
        WallLanes<2> wall =
            read_walls<2>([&](auto row) { return Float(row(tree_.leaves[visit >> 8])[lane]); });
        raise_scores(packet, [&](Vec<2> d) {
            const Bool clear = screen_crossing({packet.eye[0], packet.eye[1]}, d, packet.size, wall).misses;
            return select(clear, clear_score, Float(0.0F));
        });
    }

    alignas(64) float c_[2][places], e_[2][places], on_end_[places];
    Packet packets_[most_packets];
    std::uint32_t near_[places + max_lanes]; ///< A place, above a byte for its packet.
    Visit nodes_[list_room + 2 * max_lanes], leaves_[list_room + 2 * max_lanes];
    std::size_t count_ = 0, leaf_count_ = 0;
    const TreeView<2>& tree_;
};

SIGHTLANE_LOOP void walk_packets(const TreeView<2>& tree, const Fans& fans, std::uint64_t* undecided) {
    static_assert(sizeof(PacketWalk) <= 24 * 1024, "WebAssembly has 64 KB of stack in all");
    PacketWalk(tree).run(fans, undecided);
}

} // namespace
} // namespace sightlane::kernels
