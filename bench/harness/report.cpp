#include "harness/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace bench {
namespace {

/// Three significant digits, and never an exponent.
std::string figure(double value) {
    const int decimals = value == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(value))));
    char text[64];
    std::snprintf(text, sizeof text, "%.*f", std::max(decimals, 0), value);
    return text;
}

struct Column {
    std::vector<std::string> cells; ///< The heading, then one for each row.
    std::size_t width = 0;
};

} // namespace

RowResult summarise(const Table& table, const Row& row, const Trial& trial, const std::vector<Run>& runs) {
    RowResult result{&table, &row, {}, trial.facts ? trial.facts() : Facts()};
    const auto time_of = [&](std::size_t i) {
        return runs[i].GetAdjustedRealTime() / trial.contenders[i].units / table.nanoseconds_per_unit;
    };
    for (std::size_t i = 0; i < runs.size(); ++i)
        result.timings.push_back({trial.contenders[i].name, time_of(i), time_of(i) / time_of(0), runs[i]});
    return result;
}

void print_table(const Table& table, std::span<const RowResult> results, bool as_times) {
    std::vector<Column> columns;
    const auto put = [&](std::size_t row, const std::string& heading, const std::string& text) {
        auto column = std::ranges::find(columns, heading, [](const Column& c) { return c.cells[0]; });
        if (column == columns.end()) {
            column = columns.insert(column, {{heading}, heading.size()});
            column->cells.resize(results.size() + 1);
        }
        column->cells[row + 1] = text;
        column->width = std::max(column->width, text.size());
    };
    for (std::size_t i = 0; i < results.size(); ++i) {
        put(i, "", results[i].row->name);
        put(i, "n", std::to_string(results[i].row->size));
        for (const Timing& timing : results[i].timings)
            put(i, timing.contender,
                as_times || timing.contender == own_name() ? figure(timing.time)
                                                           : figure(timing.ratio) + "x");
    }
    for (std::size_t i = 0; i < results.size(); ++i)
        for (const auto& [name, value] : results[i].facts)
            put(i, name, figure(value));

    std::printf("\n%s: %s%s\n", table.title.c_str(), table.unit.c_str(),
                as_times ? "" : (" on " + own_name() + ", and the others' times over that").c_str());
    for (std::size_t line = 0; line <= results.size(); ++line) {
        for (const Column& column : columns)
            std::printf(&column == columns.data() ? "%-*s" : "  %*s", static_cast<int>(column.width),
                        column.cells[line].c_str());
        std::puts("");
    }
    std::fflush(stdout);
}

void write_json(std::ostream& out, const Machine& machine, std::span<const RowResult> results) {
    benchmark::AddCustomContext("cpu", machine.cpu);
    benchmark::AddCustomContext("compiler", machine.compiler);
    benchmark::AddCustomContext("missing", machine.missing);
    benchmark::AddCustomContext("backend", own_name());
    benchmark::JSONReporter reporter;
    reporter.SetOutputStream(&out);
    reporter.ReportContext({});
    for (const RowResult& result : results)
        for (const Timing& timing : result.timings) {
            Run run = timing.run;
            run.run_name.iterations = run.run_name.repetitions = "";
            run.report_label = result.table->unit;
            run.counters = {{"time", timing.time}, {"ratio", timing.ratio}};
            run.counters.insert(result.facts.begin(), result.facts.end());
            reporter.ReportRuns({run});
        }
    reporter.Finalize();
}

} // namespace bench
