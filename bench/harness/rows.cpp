#include "harness/rows.hpp"

#include "harness/measure.hpp"

namespace bench {
namespace {

std::vector<Table (*)()>& table_makers() {
    static std::vector<Table (*)()> makers;
    return makers;
}

} // namespace

sl::Backend own_backend() { return sl::available_backends().back(); }

std::string own_name() { return sl::to_string(own_backend()); }

std::vector<Contender> on_each_backend(const Contender& contender) {
    std::vector<Contender> contenders;
    for (const sl::Backend backend : sl::available_backends()) {
        contenders.push_back(contender);
        contenders.back().name = sl::to_string(backend);
        contenders.back().backend = backend;
    }
    return contenders;
}

Measure speed_up(std::vector<std::string> others, std::string name) {
    return [others = std::move(others), name = std::move(name)](const Samples& samples) {
        std::optional<double> least;
        for (const std::string& other : others) {
            if (!samples.contains(other) || !samples.contains(name))
                continue;
            const double ratio = time_ratio(samples.at(other), samples.at(name));
            if (!least || ratio < *least)
                least = ratio;
        }
        return least;
    };
}

Registration::Registration(Table (*make)()) { table_makers().push_back(make); }

std::vector<Table> registered_tables() {
    std::vector<Table> tables;
    for (const auto make : table_makers())
        tables.push_back(make());
    return tables;
}

} // namespace bench
