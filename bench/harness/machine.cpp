#include "harness/machine.hpp"

#include <benchmark/benchmark.h>

#include <fstream>

namespace bench {
namespace {

std::string cpuinfo(const std::string& key) {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);)
        if (const std::size_t colon = line.find(": "); line.starts_with(key + '\t') && colon != line.npos)
            return line.substr(colon + 2);
    return "";
}

// Virtual machines often hide the product name; the family and model still tell the microarchitecture.
std::string cpu_name() {
    if (const std::string name = cpuinfo("model name"); !name.empty())
        return name + " (family " + cpuinfo("cpu family") + ", model " + cpuinfo("model") + ")";
    if (const std::string part = cpuinfo("CPU part"); !part.empty())
        return "Arm implementer " + cpuinfo("CPU implementer") + ", part " + part;
    return "Unnamed CPU";
}

} // namespace

Machine this_machine() {
    return {cpu_name() + ", " + std::to_string(benchmark::CPUInfo::Get().num_cpus) + " cores",
            SIGHTLANE_BENCH_COMPILER, SIGHTLANE_BENCH_MISSING};
}

} // namespace bench
