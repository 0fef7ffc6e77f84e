// A run's figures, and the two forms they are written in.
#pragma once

#include "harness/machine.hpp"
#include "harness/rows.hpp"

#include <iosfwd>

namespace bench {

struct Timing {
    std::string contender;
    bool is_peer;
    double time;  ///< In the table's unit.
    double ratio; ///< Over the library's own back end.
};

struct Verdict {
    std::string target; ///< In words, with its bound.
    std::optional<double> measured;
    double margin; ///< At least 1 when the target is met.
    std::string outcome;
};

struct RowResult {
    std::string name;
    std::size_t size;
    bool listed;
    std::vector<Timing> timings;
    std::map<std::string, double> facts;
    std::vector<Verdict> verdicts;
};

struct TableResult {
    const Table* table;
    std::vector<RowResult> rows;
};

RowResult summarise(const Table& table, const Row& row, const Trial& trial, const Samples& samples);

/// Three significant digits, and never an exponent.
std::string figure(double value);

void print_table(const TableResult& result, bool as_times);
void print_targets(const std::vector<TableResult>& results, bool every_row);
void write_json(std::ostream& out, const Machine& machine, const std::string& arguments,
                const std::vector<TableResult>& results);

} // namespace bench
