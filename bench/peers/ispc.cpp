#include "peers/kernel_peers.hpp"

namespace bench {

// Defined in kernels.ispc.
extern "C" {
void ispc_dot(const PeerData&);
void ispc_normalize(const PeerData&);
void ispc_one_eye(const PeerData&);
void ispc_many_eyes(const PeerData&);
void ispc_angle_between(const PeerData&);
void ispc_move_towards(const PeerData&);
}

namespace {

const bool added = add_kernel_peer({.name = "ISPC",
                                    .kernels = {{"dot", ispc_dot},
                                                {"normalize", ispc_normalize},
                                                {"in_cone:one_eye", ispc_one_eye},
                                                {"in_cone:many_eyes", ispc_many_eyes},
                                                {"angle_between", ispc_angle_between},
                                                {"move_towards", ispc_move_towards}},
                                    .packs_bits = true});

} // namespace
} // namespace bench
