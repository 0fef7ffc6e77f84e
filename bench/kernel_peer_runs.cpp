#include "kernel_peer_runs.hpp"

#include "peers/kernel_peers.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace bench {
namespace {

std::vector<KernelPeer>& kernel_peers() {
    static std::vector<KernelPeer> peers;
    return peers;
}

/// The library's arrays, shared with the peers, and the packed copies that some of them want.
class PeerArrays {
public:
    PeerArrays(KernelData<3>& data, const sl::Vec3Buffer& a) : data_(data), flags_(a.size()) {
        view = {.n = a.size(),
                .a = both_layouts(a, a_),
                .b = both_layouts(data.b, b_),
                .forward = both_layouts(data.forward, forward_),
                .fraction = data.fraction.data(),
                .point = {data.point.x, data.point.y, data.point.z},
                .facing = {data.facing.x, data.facing.y, data.facing.z},
                .min_cosine = data.cone.min_cosine(),
                .range = data.range,
                .step = data.step,
                .out = {data.out.x().data(), data.out.y().data(), data.out.z().data(), &data.out_packed[0].x},
                .floats = data.floats.data(),
                .flags = reinterpret_cast<std::uint8_t*>(flags_.data())};
    }

    /// So that a peer which writes nothing cannot pass on what the last contender left.
    void spoil_outputs() {
        for (float* array : {view.out.x, view.out.y, view.out.z, view.floats})
            std::fill_n(array, view.n, NAN);
        std::fill_n(view.out.packed, 3 * view.n, NAN);
        std::fill_n(view.flags, view.n, 0xff);
    }

    /// The last answer as plain numbers: the peer's, or with none the library's.
    std::vector<float> answer(Output output, const KernelPeer* peer) const {
        std::vector<float> values;
        for (std::size_t i = 0; i < view.n; ++i) {
            if (output == Output::vectors) {
                const sl::Vec3 v =
                    peer != nullptr && peer->packs_vectors ? data_.out_packed[i] : data_.out[i];
                values.insert(values.end(), {v.x, v.y, v.z});
            } else if (output == Output::floats) {
                values.push_back(data_.floats[i]);
            } else if (peer == nullptr) {
                values.push_back(data_.mask[i]);
            } else {
                values.push_back(
                    static_cast<float>(peer->packs_bits ? view.flags[i / 8] >> i % 8 & 1 : view.flags[i]));
            }
        }
        return values;
    }

    PeerData view{};

private:
    static PeerVectors<const float> both_layouts(const sl::Vec3Buffer& v, sl::FloatBuffer& packed) {
        packed.resize(3 * v.size());
        for (std::size_t i = 0; i < v.size(); ++i)
            std::copy_n(std::array{v[i].x, v[i].y, v[i].z}.begin(), 3, packed.data() + 3 * i);
        return {v.x().data(), v.y().data(), v.z().data(), packed.data()};
    }

    KernelData<3>& data_;
    sl::FloatBuffer a_, b_, forward_, flags_; // Float buffers for their alignment.
};

// Rounding may flip a test on an edge, and an arc cosine loses half its digits near 0 and pi. Those few may
// be a little further off; any other value is within `close` of the largest.
void compare(const std::vector<float>& got, const std::vector<float>& expected, Output output) {
    constexpr float close = 2e-6F;
    const float far = output == Output::mask ? 1 : 1e-3F;
    const std::size_t most_strays = got.size() / (output == Output::mask ? 100'000 : 100);
    float largest = 1;
    for (const float value : expected)
        largest = std::max(largest, std::abs(value));

    std::size_t strays = 0;
    for (std::size_t i = 0; i < got.size(); ++i) {
        const float error = std::abs(got[i] - expected[i]) / largest;
        if (!(error <= close) && (!(error <= far) || ++strays > most_strays))
            fail("value " + std::to_string(i) + " is " + std::to_string(got[i]) + ", and the library's is " +
                 std::to_string(expected[i]));
    }
}

} // namespace

bool add_kernel_peer(KernelPeer peer) {
    kernel_peers().push_back(std::move(peer));
    return true;
}

std::vector<Contender> peer_contenders(const Kernel<3>& kernel, const std::string& peer_kernel,
                                       KernelData<3>& data) {
    const bool half_zero = std::string_view(kernel.name).ends_with(":half_zero");
    const Output output = kernel.traffic.output;

    std::shared_ptr<PeerArrays> arrays;
    std::vector<Contender> contenders;
    for (const KernelPeer& peer : kernel_peers()) {
        if (!peer.kernels.contains(peer_kernel))
            continue;
        if (!arrays)
            arrays = std::make_shared<PeerArrays>(data, half_zero ? data.half_zero : data.a);
        const auto run = [arrays, call = peer.kernels.at(peer_kernel)] { call(arrays->view); };
        const auto check = [=, &data, &peer] {
            must(kernel.call(data));
            const std::vector<float> expected = arrays->answer(output, nullptr);
            arrays->spoil_outputs();
            run();
            compare(arrays->answer(output, &peer), expected, output);
        };
        contenders.push_back({peer.name, run, static_cast<double>(data.a.size()), check});
    }
    return contenders;
}

} // namespace bench
