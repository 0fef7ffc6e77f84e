#include "harness/measure.hpp"
#include "harness/results.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include <unistd.h>

namespace bench {
namespace {

constexpr const char* usage = R"(Usage: sightlane_bench [OPTION]... [FILTER]...

Runs the rows whose path, /table/name/size, holds any FILTER; with none, every row (about three minutes).
  in_cone           every row that names in_cone      /normalize/1024   that kernel alone, at that size
  /perception/      one table                         /32               every kernel at n = 32

  --list            print the rows' paths and stop
  --all             print every row and every verdict, as a filter does
  --times           print times in place of ratios
  --only A,B        time only these columns beside the library's own back end
  --effort FACTOR   scale the number of rounds; 0 times each contender once, to check the answers
  --json FILE       also write every figure to FILE, for bench/tools/publish.py
)";

struct Options {
    std::vector<std::string> filters;
    std::optional<std::string> only;
    std::optional<std::string> json_path;
    std::string arguments; ///< Those that change what is measured.
    double effort = 1;
    bool help = false;
    bool list = false;
    bool all = false;
    bool times = false;
};

double parse_effort(const std::string& text) {
    char* end = nullptr;
    const double effort = std::strtod(text.c_str(), &end);
    if (text.empty() || *end != '\0' || !(effort >= 0 && effort <= 100))
        fail("--effort takes a number from 0 to 100, not '" + text + "'");
    return effort;
}

Options parse(const std::vector<std::string>& words) {
    Options options;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const auto value = [&]() -> const std::string& {
            if (++i == words.size())
                fail(word + " needs a value");
            if (word != "--json")
                options.arguments += " " + word + " " + words[i];
            return words[i];
        };
        if (word == "--help" || word == "-h")
            options.help = true;
        else if (word == "--list")
            options.list = true;
        else if (word == "--all")
            options.all = true;
        else if (word == "--times")
            options.times = true;
        else if (word == "--only")
            options.only = "," + value() + ",";
        else if (word == "--effort")
            options.effort = parse_effort(value());
        else if (word == "--json")
            options.json_path = value();
        else if (word.empty() || word[0] == '-')
            fail("unknown option '" + word + "'; try --help");
        else {
            options.filters.push_back(word);
            options.arguments += " " + word;
        }
    }
    options.all = options.all || !options.filters.empty();
    return options;
}

std::string path_of(const Table& table, const Row& row) {
    return "/" + table.key + "/" + row.name + "/" + std::to_string(row.size);
}

// A filter that ends in a digit takes in the whole size, so /10000 does not pick /1000000.
bool matches(const std::string& path, const std::string& filter) {
    const bool ends_in_digit = std::isdigit(static_cast<unsigned char>(filter.back())) != 0;
    return (path + "/").find(ends_in_digit ? filter + "/" : filter) != std::string::npos;
}

std::vector<Table> chosen_tables(const std::vector<std::string>& filters) {
    std::vector<Table> tables = registered_tables();
    std::vector<std::string> unused = filters;
    for (Table& table : tables)
        std::erase_if(table.rows, [&](const Row& row) {
            const auto picks = [&](const std::string& filter) {
                return matches(path_of(table, row), filter);
            };
            std::erase_if(unused, picks);
            return !filters.empty() && std::none_of(filters.begin(), filters.end(), picks);
        });
    if (!unused.empty())
        fail("no row's path holds '" + unused.front() + "'; --list prints them");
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

RowResult run_row(const Table& table, const Row& row, const Options& options) try {
    Trial trial = row.set_up();
    std::erase_if(trial.contenders, [&](const Contender& contender) {
        return options.only && contender.name != own_name() &&
               options.only->find("," + contender.name + ",") == std::string::npos;
    });
    const int rounds = std::max(1, static_cast<int>(table.rounds * options.effort));
    const Samples samples = measure(trial.contenders, rounds, table.seconds_per_contender * options.effort);
    RowResult result = summarise(table, row, trial, samples);
    result.listed = result.listed || options.all;
    return result;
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
    std::vector<TableResult> results;
    for (const Table& table : tables) {
        results.push_back({&table, {}});
        for (const Row& row : table.rows) {
            progress.start(path_of(table, row));
            results.back().rows.push_back(run_row(table, row, options));
        }
        progress.clear();
        print_table(results.back(), options.times);
    }
    print_targets(results, options.all);

    if (options.json_path) {
        std::ofstream json(*options.json_path);
        write_json(json, machine, options.arguments, results);
        if (!json.flush())
            fail("cannot write " + *options.json_path);
    }
}

void run_command(const Options& options) {
    if (options.help) {
        std::fputs(usage, stdout);
        return;
    }
    const std::vector<Table> tables = chosen_tables(options.filters);
    if (!options.list)
        return run(tables, options);
    for (const Table& table : tables)
        for (const Row& row : table.rows)
            std::puts(path_of(table, row).c_str());
}

} // namespace
} // namespace bench

int main(int argc, char** argv) try {
    bench::run_command(bench::parse({argv + 1, argv + argc}));
    return 0;
} catch (const std::runtime_error& error) {
    std::fprintf(stderr, "sightlane_bench: %s\n", error.what());
    return 1;
}
