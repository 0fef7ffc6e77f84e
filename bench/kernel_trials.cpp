#include "kernel_trials.hpp"

#include "kernel_peer_runs.hpp"
#include "peers/limits.hpp"

#include <algorithm>
#include <fstream>

namespace bench {
namespace {

constexpr std::size_t small = 32, in_first_cache = 1024, medium = 10'000, large = 1'000'000;
constexpr std::size_t kernel_sizes[] = {small, in_first_cache, medium, large};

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

/// Cycles per element, from the file that the build has tools/ports.py write.
std::optional<double> port_bound(const std::string& row) {
    std::ifstream file(SIGHTLANE_BENCH_PORTS);
    std::string name;
    std::string backend;
    std::string rest;
    for (double cycles = 0; file >> name >> backend >> cycles && std::getline(file, rest);)
        if (name == row && backend == own_name())
            return cycles;
    return {};
}

template <int D>
Trial kernel_trial(const Kernel<D>& kernel, std::size_t n, const std::string& peer_kernel) {
    KernelData<D>& data = kernel_data<D>(n);
    const auto run = [&data, call = kernel.call] { must(call(data)); };
    Trial trial{on_each_backend({"", run, static_cast<double>(n)})};
    if constexpr (D == 3) {
        const std::vector<Contender> peers = peer_contenders(kernel, peer_kernel, data);
        trial.contenders.insert(trial.contenders.end(), peers.begin(), peers.end());
        if (n == small && !peers.empty())
            trial.targets.push_back({"Speed over GLM at n = 32", speed_up({"GLM"}), Limit::at_least, 1});
    }
    if (n / kernel.traffic.elements_per_float >= small)
        trial.contenders.push_back(bytes_only(data, kernel.traffic));
    if (n == large)
        trial.targets.push_back(
            {"Time over moving the same bytes", speed_up({own_name()}, "bytes"), Limit::at_most, 1.15});
    return trial;
}

void add_headline_targets(const Headline& headline, std::size_t n, Trial& trial) {
    std::vector<std::string> peers;
    for (const Contender& contender : trial.contenders)
        if (contender.is_peer)
            peers.push_back(contender.name);
    const auto add = [&](const char* what, Measure measure, double bound, std::optional<double> aim = {}) {
        if (bound > 0)
            trial.targets.push_back({what, std::move(measure), Limit::at_least, bound, aim});
    };
    add("Speed over the fastest peer", speed_up(peers), headline.over_peers, headline.aim_over_peers);
    add("Speed over GLM", speed_up({"GLM"}), headline.over_glm[n == medium ? 1 : 0]);
    if (n == in_first_cache && own_backend() != sl::Backend::neon)
        add("Speed of avx2 over scalar", speed_up({"scalar"}, "avx2"), headline.over_scalar);
    if (n == in_first_cache && std::string_view(headline.kernel.name).starts_with("fast::"))
        add("Speed over the exact kernel", speed_up({"plain"}), 1.1);
}

Trial headline_trial(const Headline& headline, std::size_t n) {
    Trial trial = kernel_trial(headline.kernel, n, headline.plain.value_or(headline.kernel).name);
    if (const std::optional<double> cycles = port_bound(headline.kernel.name))
        trial.contenders.push_back({"ports", spin, spin_cycles / *cycles});
    if (headline.plain) {
        const auto run = [&data = kernel_data<3>(n), call = headline.plain->call] { must(call(data)); };
        trial.contenders.push_back({"plain", run, static_cast<double>(n)});
    }
    if (n == in_first_cache || n == medium)
        add_headline_targets(headline, n, trial);
    return trial;
}

} // namespace

void add_rows(Table& table, const Headline& headline) {
    for (const std::size_t n : kernel_sizes)
        table.rows.push_back({headline.kernel.name, n, [=] { return headline_trial(headline, n); }});
}

template <int D>
void add_rows(Table& table, const Kernel<D>& kernel) {
    const std::string name = std::string(kernel.name) + (D == 2 ? ":2d" : "");
    for (const std::size_t n : kernel_sizes)
        table.rows.push_back(
            {name, n, [=] { return kernel_trial(kernel, n, kernel.name); }, n == in_first_cache});
}

template void add_rows(Table&, const Kernel<2>&);
template void add_rows(Table&, const Kernel<3>&);

} // namespace bench
