#include "harness/registry.hpp"

#include <benchmark/benchmark.h>

#include <cctype>
#include <sstream>

namespace bench {
namespace {

std::vector<Table (*)()>& table_makers(Library library) {
    static std::map<Library, std::vector<Table (*)()>> makers;
    return makers[library];
}

sl::Backend& chosen_backend() {
    static sl::Backend backend = sl::available_backends().back();
    return backend;
}

struct Names : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        names.push_back(runs[0].run_name.function_name);
    }

    std::vector<std::string> names;
};

void do_nothing(benchmark::State& state) {
    while (state.KeepRunning()) {
    }
}

} // namespace

sl::Backend own_backend() { return chosen_backend(); }

void choose_backend(const std::string& name) {
    std::string names;
    for (const sl::Backend backend : sl::available_backends()) {
        if (name == sl::to_string(backend))
            return must(sl::set_backend(chosen_backend() = backend));
        names += std::string(" ") + sl::to_string(backend);
    }
    fail("this CPU has no back end '" + name + "'; it has:" + names);
}

void add_table(Table (*make)(), Library library) { table_makers(library).push_back(make); }

std::vector<Table> make_tables(Library library) {
    std::vector<Table> tables;
    for (const auto make : table_makers(library))
        tables.push_back(make());
    return tables;
}

std::map<std::string, Flag>& family_flags() {
    static std::map<std::string, Flag> flags;
    return flags;
}

const std::vector<std::string>& add_flag(const char* name, const char* value, const char* help) {
    return family_flags().try_emplace(name, Flag{value, help}).first->second.given;
}

// A row's contenders are not known until its scene is built, so an empty benchmark stands in for each row.
std::vector<std::string> paths_matching(const std::vector<Table>& tables, const std::string& regex) {
    for (const Table& table : tables)
        for (const Row& row : table.rows)
            benchmark::RegisterBenchmark(path_of(table, row).c_str(), do_nothing)->Iterations(1);
    Names reporter;
    std::ostringstream complaints;
    reporter.SetErrorStream(&complaints);
    benchmark::RunSpecifiedBenchmarks(&reporter, regex);
    benchmark::ClearRegisteredBenchmarks();
    return reporter.names;
}

std::string regex_for(const std::string& text) {
    std::string regex;
    for (const char letter : text) {
        if (std::string_view("\\^$.|?*+()[{").find(letter) != std::string_view::npos)
            regex += '\\';
        regex += letter;
    }
    if (std::isdigit(static_cast<unsigned char>(text.back())) != 0)
        regex += '/';
    // Google Benchmark ends each name in /iterations:1, in which the text must not be found.
    return regex + ".*iterations:1$";
}

} // namespace bench
