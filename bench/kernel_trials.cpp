#include "kernel_trials.hpp"

#include "kernel_peer_runs.hpp"
#include "peers/limits.hpp"

#include <algorithm>

namespace bench {
namespace {

constexpr std::size_t small = 32, medium = 10'000;
constexpr std::size_t kernel_sizes[] = {small, 1024, medium, 1'000'000};

// The kernels' own arrays come first, so that both sides meet the same pages and cache sets.
template <int D>
Contender bytes_only(KernelData<D>& data, const Traffic& traffic) {
    std::vector<const float*> inputs;
    const auto add_inputs = [&]<int N>(const sl::VecView<N>& view) {
        std::copy_n(view.arrays(), N, std::back_inserter(inputs));
    };
    for (const sl::VecBuffer<D>* vectors : {&data.a, &data.b, &data.forward, &data.half_zero})
        add_inputs(sl::VecView<D>(*vectors));
    add_inputs(sl::QuatView(data.rotation));
    add_inputs(sl::ConeView(data.cones).storage());
    inputs.push_back(data.fraction.data());

    const sl::VecSpan<D> out = data.out;
    std::vector<float*> outputs(out.arrays(), out.arrays() + D);
    outputs.insert(traffic.floats_written == 1 ? outputs.begin() : outputs.end(), data.floats.data());
    outputs.push_back(data.out_rotation.x().data());

    const MoveBytes loop = bytes_loop(traffic.floats_read, traffic.floats_written);
    const std::size_t count = data.a.size() / traffic.elements_per_float;
    return {"bytes", [=] { loop(inputs.data(), outputs.data(), count); }, static_cast<double>(data.a.size())};
}

template <int D>
Trial kernel_trial(const Kernel<D>& kernel, std::size_t n, const std::string& peer_kernel) {
    KernelData<D>& data = kernel_data<D>(n);
    const auto run = [&data, call = kernel.call] { must(call(data)); };
    Trial trial{on_each_backend({"", run, static_cast<double>(n)})};
    if constexpr (D == 3) {
        const std::vector<Contender> peers = peer_contenders(kernel, peer_kernel, data);
        trial.contenders.insert(trial.contenders.end(), peers.begin(), peers.end());
    }
    if (n / kernel.traffic.elements_per_float >= small)
        trial.contenders.push_back(bytes_only(data, kernel.traffic));
    return trial;
}

Trial headline_trial(const Headline& headline, std::size_t n) {
    Trial trial = kernel_trial(headline.kernel, n, headline.plain.value_or(headline.kernel).name);
    if (headline.plain) {
        const auto run = [&data = kernel_data<3>(n), call = headline.plain->call] { must(call(data)); };
        trial.contenders.push_back({"plain", run, static_cast<double>(n)});
    }
    return trial;
}

} // namespace

void add_rows(Table& table, const Headline& headline) {
    for (const std::size_t n : kernel_sizes)
        table.rows.push_back({headline.kernel.name, n, [=] { return headline_trial(headline, n); },
                              n == medium ? Runs::by_default : Runs::on_request});
}

template <int D>
void add_rows(Table& table, const Kernel<D>& kernel) {
    const std::string name = std::string(kernel.name) + (D == 2 ? ":2d" : "");
    for (const std::size_t n : kernel_sizes)
        table.rows.push_back({name, n, [=] { return kernel_trial(kernel, n, kernel.name); }});
}

template void add_rows(Table&, const Kernel<2>&);
template void add_rows(Table&, const Kernel<3>&);

} // namespace bench
