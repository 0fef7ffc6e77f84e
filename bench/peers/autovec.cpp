// Plain loops over x, y and z arrays, which the compiler vectorises with -ffast-math.
#include "peers/kernel_peers.hpp"

#include <cmath>

// No output overlaps an input, so the loop needs no run-time checks.
#if defined(__clang__)
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

namespace bench {
namespace {

struct V {
    float x, y, z;
};

V at(const PeerVectors<const float>& v, std::size_t i) { return {v.x[i], v.y[i], v.z[i]}; }
V one(const float* v) { return {v[0], v[1], v[2]}; }
V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// Keeps zero from dividing, more cheaply than a select would.
float inverse_root(float square) { return 1 / std::sqrt(std::fmax(square, 1e-30F)); }

bool sees(V forward, V offset, const PeerData& d) {
    const float square = dot(offset, offset);
    const float ahead = dot(forward, offset);
    return (square <= d.range * d.range) & (ahead * std::fabs(ahead) > d.min_cosine * d.min_cosine * square);
}

template <class Body>
PeerKernel loop(Body /*body*/) {
    return [](const PeerData& shared) {
        const PeerData data = shared;
        INDEPENDENT
        for (std::size_t i = 0; i < data.n; ++i)
            Body{}(data, i);
    };
}

constexpr auto dot_at = [](const PeerData& d, std::size_t i) { d.floats[i] = dot(at(d.a, i), at(d.b, i)); };

constexpr auto normalize_at = [](const PeerData& d, std::size_t i) {
    const V v = at(d.a, i);
    const float scale = inverse_root(dot(v, v));
    d.out.x[i] = v.x * scale;
    d.out.y[i] = v.y * scale;
    d.out.z[i] = v.z * scale;
};

constexpr auto one_eye_at = [](const PeerData& d, std::size_t i) {
    d.flags[i] = sees(one(d.facing), at(d.a, i) - one(d.point), d);
};

constexpr auto many_eyes_at = [](const PeerData& d, std::size_t i) {
    d.flags[i] = sees(at(d.forward, i), one(d.point) - at(d.a, i), d);
};

constexpr auto angle_at = [](const PeerData& d, std::size_t i) {
    const V a = at(d.a, i);
    const V b = at(d.b, i);
    const float cosine = dot(a, b) * inverse_root(dot(a, a) * dot(b, b));
    d.floats[i] = std::acos(std::fmin(std::fmax(cosine, -1.0F), 1.0F));
};

constexpr auto move_at = [](const PeerData& d, std::size_t i) {
    const V from = at(d.a, i);
    const V offset = at(d.b, i) - from;
    const float share = std::fmin(d.step * inverse_root(dot(offset, offset)), 1.0F);
    d.out.x[i] = from.x + offset.x * share;
    d.out.y[i] = from.y + offset.y * share;
    d.out.z[i] = from.z + offset.z * share;
};

const bool added = add_kernel_peer({.name = "autovec",
                                    .kernels = {{"dot", loop(dot_at)},
                                                {"normalize", loop(normalize_at)},
                                                {"in_cone:one_eye", loop(one_eye_at)},
                                                {"in_cone:many_eyes", loop(many_eyes_at)},
                                                {"angle_between", loop(angle_at)},
                                                {"move_towards", loop(move_at)}}});

} // namespace
} // namespace bench
