// Eigen arrays. Its selects and comparisons are not vectorised, so these use min and max where they can, and
// they work in blocks so that temporaries stay on the stack and in the first cache.
#include "peers/kernel_peers.hpp"

#include <Eigen/Core>

#include <algorithm>

namespace bench {
namespace {

constexpr int block_size = 512;
constexpr float tiny = 1e-30F;

using Temporary = Eigen::Array<float, Eigen::Dynamic, 1, 0, block_size, 1>;

struct Block {
    std::size_t first;
    Eigen::Index size;

    auto operator()(const float* array) const { return Eigen::ArrayXf::MapAligned(array + first, size); }
    auto operator()(float* array) const { return Eigen::ArrayXf::MapAligned(array + first, size); }
    auto operator()(std::uint8_t* array) const {
        return Eigen::ArrayX<std::uint8_t>::Map(array + first, size);
    }

    auto dot(const PeerVectors<const float>& a, const PeerVectors<const float>& b) const {
        const Block& at = *this;
        return at(a.x) * at(b.x) + at(a.y) * at(b.y) + at(a.z) * at(b.z);
    }
};

template <void (*Body)(const PeerData&, Block)>
void in_blocks(const PeerData& data) {
    for (std::size_t first = 0; first < data.n; first += block_size)
        Body(data, {first, static_cast<Eigen::Index>(std::min<std::size_t>(block_size, data.n - first))});
}

void dot(const PeerData& d) {
    const Block at{0, static_cast<Eigen::Index>(d.n)};
    at(d.floats) = at.dot(d.a, d.b);
}

void normalize(const PeerData& d, Block at) {
    const Temporary scale = at.dot(d.a, d.a).max(tiny).rsqrt();
    at(d.out.x) = at(d.a.x) * scale;
    at(d.out.y) = at(d.a.y) * scale;
    at(d.out.z) = at(d.a.z) * scale;
}

template <class Offset, class Forward>
void in_cone(const PeerData& d, Block at, const Offset& x, const Offset& y, const Offset& z,
             const Forward& forward_x, const Forward& forward_y, const Forward& forward_z) {
    const Temporary square = x.square() + y.square() + z.square();
    const Temporary ahead = x * forward_x + y * forward_y + z * forward_z;
    const Temporary margin =
        (ahead * ahead.abs() - d.min_cosine * d.min_cosine * square).min(d.range * d.range - square);
    at(d.flags) = (margin > 0).cast<std::uint8_t>();
}

void one_eye(const PeerData& d, Block at) {
    in_cone(d, at, at(d.a.x) - d.point[0], at(d.a.y) - d.point[1], at(d.a.z) - d.point[2], d.facing[0],
            d.facing[1], d.facing[2]);
}

void many_eyes(const PeerData& d, Block at) {
    in_cone(d, at, d.point[0] - at(d.a.x), d.point[1] - at(d.a.y), d.point[2] - at(d.a.z), at(d.forward.x),
            at(d.forward.y), at(d.forward.z));
}

void angle_between(const PeerData& d, Block at) {
    // Stored first: where Eigen has no vector acos, it would make the whole expression scalar.
    const Temporary cosine =
        (at.dot(d.a, d.b) * (at.dot(d.a, d.a) * at.dot(d.b, d.b)).max(tiny).rsqrt()).max(-1.0F).min(1.0F);
    at(d.floats) = cosine.acos();
}

void move_towards(const PeerData& d, Block at) {
    const auto x = at(d.b.x) - at(d.a.x);
    const auto y = at(d.b.y) - at(d.a.y);
    const auto z = at(d.b.z) - at(d.a.z);
    const Temporary share = (d.step * (x.square() + y.square() + z.square()).max(tiny).rsqrt()).min(1.0F);
    at(d.out.x) = at(d.a.x) + x * share;
    at(d.out.y) = at(d.a.y) + y * share;
    at(d.out.z) = at(d.a.z) + z * share;
}

const bool added = add_kernel_peer({.name = "Eigen",
                                    .kernels = {{"dot", dot},
                                                {"normalize", in_blocks<normalize>},
                                                {"in_cone:one_eye", in_blocks<one_eye>},
                                                {"in_cone:many_eyes", in_blocks<many_eyes>},
                                                {"angle_between", in_blocks<angle_between>},
                                                {"move_towards", in_blocks<move_towards>}}});

} // namespace
} // namespace bench
