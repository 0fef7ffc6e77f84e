#include "harness/options.hpp"
#include "harness/registry.hpp"
#include "harness/report.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <set>

#include <unistd.h>

namespace bench {
namespace {

std::vector<Table> chosen_tables(const Options& options) {
    std::vector<Table> tables = make_tables(Library::current);
    std::set<std::string> picked;
    for (const Filter& filter : options.filters) {
        std::set<std::string> paths;
        for (const Table& table : tables)
            for (const Row& row : table.rows)
                if (filter.picks(path_of(table, row)))
                    paths.insert(path_of(table, row));
        if (paths.empty())
            fail("no row's path holds '" + filter.as_typed + "'; --list prints them");
        picked.merge(paths);
    }
    for (Table& table : tables)
        std::erase_if(table.rows, [&](const Row& row) {
            if (!options.filters.empty())
                return !picked.contains(path_of(table, row));
            return row.runs == Runs::on_request && !options.all && !options.list;
        });
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return tables;
}

/// One line that rewrites itself on a terminal, and a line every so often in a log.
class Progress {
public:
    explicit Progress(const std::vector<Table>& tables) {
        for (const Table& table : tables)
            total_ += table.rows.size();
    }

    void start(const std::string& path) {
        if (++started_ % 25 == 0 || on_terminal_)
            std::fprintf(stderr, on_terminal_ ? "\r\033[K[%zu/%zu] %s" : "[%zu/%zu] %s\n", started_, total_,
                         path.c_str());
    }

    void clear() const { std::fputs(on_terminal_ ? "\r\033[K" : "", stderr); }

private:
    bool on_terminal_ = isatty(fileno(stderr)) != 0;
    std::size_t started_ = 0;
    std::size_t total_ = 0;
};

/// Adds the library's own contender from the same row of the baseline, if it has that row.
void add_baseline(const std::string& path, std::vector<Contender>& contenders) {
    static const std::vector<Table> tables = make_tables(Library::baseline);
    for (const Table& table : tables)
        for (const Row& row : table.rows)
            if (path_of(table, row) == path)
                for (Contender& contender : row.set_up().contenders)
                    if (contender.name == own_name()) {
                        contender.name = "baseline";
                        contenders.insert(contenders.begin() + 1, contender);
                    }
}

RowResult run_row(const Table& table, const Row& row, const Options& options) try {
    const auto wanted = [&](const std::string& name) {
        return options.only.empty() || name == own_name() || std::ranges::count(options.only, name) != 0;
    };
    Trial trial = row.set_up();
    if (trial.contenders.empty() || trial.contenders[0].name != own_name())
        fail("the first contender must be named " + own_name());
    std::erase_if(trial.contenders, [&](const Contender& contender) { return !wanted(contender.name); });
    if (wanted("baseline"))
        add_baseline(path_of(table, row), trial.contenders);
    const int repetitions = std::max(1, static_cast<int>(table.repetitions * options.effort));
    return summarise(table, row, trial,
                     measure(path_of(table, row), trial.contenders, repetitions,
                             table.seconds_per_contender * options.effort));
} catch (const std::runtime_error& error) {
    fail(path_of(table, row) + ": " + error.what());
}

void run(const std::vector<Table>& tables, const Options& options) {
    // Appending finds a bad path now, and keeps an earlier run's figures until this one has its own.
    if (options.json_path && !std::ofstream(*options.json_path, std::ios::app))
        fail("cannot write " + *options.json_path);
    if (!sl::float_mode_is_default())
        fail("flush-to-zero is on: this program was linked with -ffast-math");

    const Machine machine = this_machine();
    std::printf("%s; %s\n", machine.cpu.c_str(), machine.compiler.c_str());
    if (!machine.missing.empty())
        std::printf("Not installed, so left out: %s\n", machine.missing.c_str());
    std::fflush(stdout);

    Progress progress(tables);
    std::vector<RowResult> results;
    for (const Table& table : tables) {
        for (const Row& row : table.rows) {
            progress.start(path_of(table, row));
            results.push_back(run_row(table, row, options));
        }
        progress.clear();
        print_table(table, std::span(results).last(table.rows.size()), options.times);
    }

    if (options.json_path) {
        std::ofstream json(*options.json_path);
        write_json(json, machine, results);
        if (!json.flush())
            fail("cannot write " + *options.json_path);
    }
}

void run_command(const Options& options) {
    const std::vector<Table> tables = chosen_tables(options);
    if (!options.list)
        return run(tables, options);
    for (const Table& table : tables)
        for (const Row& row : table.rows)
            std::puts(path_of(table, row).c_str());
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    if (const auto options = bench::parse_options(argc, argv))
        bench::run_command(*options);
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "sightlane_bench: %s\n", error.what());
    return 1;
}
