// Highway, for the one target that -march=native gives, with FMA and a refined estimate for 1 / sqrt. Every
// size here is a multiple of 16, which spares it a tail, as padded arrays would.
#include "peers/kernel_peers.hpp"

// Without this, Highway 1.0 does not compile for a CPU that has the newer parts of AVX-512.
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> tag;
using F = hn::Vec<decltype(tag)>;

struct V {
    F x, y, z;
};

F all(float value) { return hn::Set(tag, value); }
V all(const float* v) { return {all(v[0]), all(v[1]), all(v[2])}; }
V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
F dot(V a, V b) { return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z)); }

V load(const PeerVectors<const float>& v, std::size_t i) {
    return {hn::Load(tag, v.x + i), hn::Load(tag, v.y + i), hn::Load(tag, v.z + i)};
}

void store(V value, const PeerVectors<float>& out, std::size_t i) {
    hn::Store(value.x, tag, out.x + i);
    hn::Store(value.y, tag, out.y + i);
    hn::Store(value.z, tag, out.z + i);
}

F inverse_root(F square) {
    square = hn::Max(square, all(1e-30F));
    F root = hn::ApproximateReciprocalSqrt(square);
    // Arm's estimate has 8 good bits, against 12 or 14 on x86.
    for (int step = 0; step < (HWY_ARCH_ARM ? 2 : 1); ++step)
        root = root * all(0.5F) * hn::NegMulAdd(square * root, root, all(3.0F));
    return root;
}

void dot_product(const PeerData& shared) {
    const PeerData d = shared;
    for (std::size_t i = 0; i < d.n; i += hn::Lanes(tag))
        hn::Store(dot(load(d.a, i), load(d.b, i)), tag, d.floats + i);
}

void normalize(const PeerData& shared) {
    const PeerData d = shared;
    for (std::size_t i = 0; i < d.n; i += hn::Lanes(tag)) {
        const V v = load(d.a, i);
        const F scale = inverse_root(dot(v, v));
        store({v.x * scale, v.y * scale, v.z * scale}, d.out, i);
    }
}

template <bool one_eye>
void in_cone(const PeerData& shared) {
    const PeerData d = shared;
    const V point = all(d.point);
    const V facing = all(d.facing);
    const F range_squared = all(d.range * d.range);
    const F cosine_squared = all(d.min_cosine * d.min_cosine);
    for (std::size_t i = 0; i < d.n; i += hn::Lanes(tag)) {
        const V offset = one_eye ? load(d.a, i) - point : point - load(d.a, i);
        const F square = dot(offset, offset);
        const F ahead = dot(one_eye ? facing : load(d.forward, i), offset);
        const auto seen = hn::And(square <= range_squared, ahead * hn::Abs(ahead) > cosine_squared * square);
        if constexpr (hn::MaxLanes(tag) >= 8) {
            hn::StoreMaskBits(tag, seen, d.flags + i / 8);
        } else {
            std::uint8_t bits[8];
            hn::StoreMaskBits(tag, seen, bits);
            d.flags[i / 8] =
                static_cast<std::uint8_t>(i % 8 == 0 ? bits[0] : d.flags[i / 8] | bits[0] << i % 8);
        }
    }
}

void angle_between(const PeerData& shared) {
    const PeerData d = shared;
    for (std::size_t i = 0; i < d.n; i += hn::Lanes(tag)) {
        const V a = load(d.a, i);
        const V b = load(d.b, i);
        const F cosine = dot(a, b) * inverse_root(dot(a, a) * dot(b, b));
        hn::Store(hn::Acos(tag, hn::Clamp(cosine, all(-1.0F), all(1.0F))), tag, d.floats + i);
    }
}

void move_towards(const PeerData& shared) {
    const PeerData d = shared;
    for (std::size_t i = 0; i < d.n; i += hn::Lanes(tag)) {
        const V from = load(d.a, i);
        const V offset = load(d.b, i) - from;
        const F share = hn::Min(all(d.step) * inverse_root(dot(offset, offset)), all(1.0F));
        store({hn::MulAdd(offset.x, share, from.x), hn::MulAdd(offset.y, share, from.y),
               hn::MulAdd(offset.z, share, from.z)},
              d.out, i);
    }
}

const bool added = add_kernel_peer({.name = "Highway",
                                    .kernels = {{"dot", dot_product},
                                                {"normalize", normalize},
                                                {"in_cone:one_eye", in_cone<true>},
                                                {"in_cone:many_eyes", in_cone<false>},
                                                {"angle_between", angle_between},
                                                {"move_towards", move_towards}},
                                    .packs_bits = true});

} // namespace
} // namespace bench
HWY_AFTER_NAMESPACE();
