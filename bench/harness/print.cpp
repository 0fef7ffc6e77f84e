#include "harness/results.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace bench {
namespace {

using Line = std::vector<std::string>;

void print_aligned(const std::vector<Line>& lines) {
    std::vector<int> widths(lines.front().size());
    for (const Line& line : lines)
        for (std::size_t i = 0; i < line.size(); ++i)
            widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
    for (const Line& line : lines) {
        std::printf("%-*s", widths[0], line[0].c_str());
        for (std::size_t i = 1; i < line.size(); ++i)
            std::printf("  %*s", widths[i], line[i].c_str());
        std::puts("");
    }
}

struct Judged {
    std::string row;
    const Verdict* verdict;
};

void print_verdict(const Judged& judged, const std::string& prefix = "") {
    const Verdict& verdict = *judged.verdict;
    std::printf("  %-8s %6s  %s%s\n", verdict.outcome.c_str(),
                verdict.measured ? figure(*verdict.measured).c_str() : "-", prefix.c_str(),
                judged.row.c_str());
}

// A target that holds for every kernel would fill screens, so the rows that meet it share a line.
void print_target(const std::string& target, const std::vector<Judged>& rows, bool every_row) {
    constexpr std::size_t longest_list = 16;
    std::printf("%s\n", target.c_str());
    std::vector<Judged> met;
    for (const Judged& row : rows)
        if (!every_row && rows.size() > longest_list && row.verdict->margin >= 1)
            met.push_back(row);
        else
            print_verdict(row);
    const auto by_margin = [](const Judged& a, const Judged& b) {
        return a.verdict->margin < b.verdict->margin;
    };
    if (!met.empty())
        print_verdict(*std::min_element(met.begin(), met.end(), by_margin),
                      std::to_string(met.size()) + " rows; the closest is ");
}

} // namespace

std::string figure(double value) {
    const int decimals = value == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(value))));
    char text[64];
    std::snprintf(text, sizeof text, "%.*f", std::max(decimals, 0), value);
    return text;
}

void print_table(const TableResult& result, bool as_times) {
    Line columns{"", "n", own_name()};
    std::vector<std::map<std::string, std::string>> rows;
    const auto put = [&](const std::string& column, const std::string& text) {
        if (std::find(columns.begin(), columns.end(), column) == columns.end())
            columns.push_back(column);
        rows.back()[column] = text;
    };
    for (const RowResult& row : result.rows) {
        if (!row.listed)
            continue;
        rows.push_back({{"", row.name}, {"n", std::to_string(row.size)}});
        for (const Timing& timing : row.timings)
            put(timing.contender, as_times || timing.contender == own_name() ? figure(timing.time)
                                                                             : figure(timing.ratio) + "x");
        for (const auto& [name, value] : row.facts)
            put(name, figure(value));
    }

    std::vector<Line> lines{columns};
    for (auto& row : rows) {
        lines.emplace_back();
        for (const std::string& column : columns)
            lines.back().push_back(row[column]);
    }
    std::printf("\n%s: %s%s\n", result.table->title.c_str(), result.table->unit.c_str(),
                as_times ? "" : (" on " + own_name() + ", and the others' times over that").c_str());
    print_aligned(lines);
    std::fflush(stdout);
}

void print_targets(const std::vector<TableResult>& results, bool every_row) {
    std::vector<std::string> targets;
    std::map<std::string, std::vector<Judged>> rows_of;
    std::map<std::string, int> outcomes;
    for (const TableResult& result : results)
        for (const RowResult& row : result.rows)
            for (const Verdict& verdict : row.verdicts) {
                if (!rows_of.contains(verdict.target))
                    targets.push_back(verdict.target);
                rows_of[verdict.target].push_back({row.name + "/" + std::to_string(row.size), &verdict});
                ++outcomes[verdict.outcome];
            }
    if (targets.empty())
        return;
    std::puts("");
    for (const std::string& target : targets)
        print_target(target, rows_of[target], every_row);
    std::printf("\nTargets: %d met, %d missed, %d not run.\n", outcomes["met"] + outcomes["aim met"],
                outcomes["MISSED"], outcomes["not run"]);
}

} // namespace bench
