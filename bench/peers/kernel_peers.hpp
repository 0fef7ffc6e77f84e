// Other ways to compute the kernels. Each peer is one file, built for the machine it runs on.
//
// Peers take the short cuts their users would: forward is a unit vector, the cone is under 180 degrees, no
// square overflows, and an angle is the arc cosine of a dot product.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// The same vectors as three arrays and as one array of packed x, y, z.
template <class Float>
struct PeerVectors {
    Float* x;
    Float* y;
    Float* z;
    Float* packed;
};

struct PeerData {
    std::size_t n;
    PeerVectors<const float> a, b, forward;
    const float* fraction;
    float point[3];  ///< The one eye, or the one target.
    float facing[3]; ///< The one eye's forward.
    float min_cosine, range, step;

    PeerVectors<float> out;
    float* floats;
    std::uint8_t* flags; ///< A byte an element, or a bit if the peer `packs_bits`.
};

using PeerKernel = void (*)(const PeerData&);

struct KernelPeer {
    std::string name;
    std::map<std::string, PeerKernel> kernels;
    bool packs_vectors = false;
    bool packs_bits = false;
};

/// A peer's file adds it with `const bool added = add_kernel_peer({...});`.
bool add_kernel_peer(KernelPeer peer);

} // namespace bench
