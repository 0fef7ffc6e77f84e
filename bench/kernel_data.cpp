#include "kernel_data.hpp"

#include "harness/random.hpp"

namespace bench {
namespace {

template <int N>
sl::VecBuffer<N> uniform_vectors(Random& random, std::size_t n) {
    sl::VecBuffer<N> vectors(n);
    const sl::VecSpan<N> span = vectors;
    for (int axis = 0; axis < N; ++axis)
        for (float& value : std::span(span.arrays()[axis], n))
            value = random.uniform(-100, 100);
    return vectors;
}

} // namespace

template <int D>
KernelData<D>::KernelData(std::size_t n)
    : forward(n), half_zero(n), fraction(n), cones(n), half(n), other_half(n), indices(n), packed(n),
      padded(n), transforms(n), doubles(n), point{3, -2}, facing{0.6F, 0.8F}, out(n), out_rotation(n),
      floats(n), mask(n), out_packed(n), out_indices(n) {
    Random random;
    a = uniform_vectors<D>(random, n);
    b = uniform_vectors<D>(random, n);
    rotation = uniform_vectors<4>(random, n);
    const sl::VecBuffer<D> directions = uniform_vectors<D>(random, n);
    must(sl::normalize(directions, forward));

    std::vector<sl::Cone> kinds;
    for (int i = 0; i < 64; ++i)
        kinds.push_back(
            sl::Cone::from_fov_degrees(random.uniform(30, 240), range + static_cast<float>(i - 32)));

    const sl::VecView<D> source = a;
    for (std::size_t i = 0; i < n; ++i) {
        half_zero.set(i, random.coin() ? a[i] : sl::Vec<D>{});
        fraction.set(i, random.uniform(0, 1));
        must(cones.set(i, kinds[random.below(kinds.size())]));
        half.set(i, random.coin());
        other_half.set(i, random.coin());
        indices[i] = static_cast<std::uint32_t>(random.coin() || i == 0 ? i : indices[i - 1]);
        packed[i] = a[i];
        for (std::size_t axis = 0; axis < D; ++axis)
            doubles[i][axis] = transforms[i].position[axis] = source.arrays()[axis][i];
        padded[i] = {transforms[i].position[0], transforms[i].position[1], transforms[i].position[2]};
    }
}

template <int D>
KernelData<D>& kernel_data(std::size_t n) {
    static std::map<std::size_t, KernelData<D>> by_size;
    return by_size.try_emplace(n, n).first->second;
}

template KernelData<2>& kernel_data(std::size_t);
template KernelData<3>& kernel_data(std::size_t);

} // namespace bench
