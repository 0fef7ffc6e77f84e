// A run's figures, and the two forms they are written in.
#pragma once

#include "harness/machine.hpp"
#include "harness/measure.hpp"

#include <iosfwd>
#include <span>

namespace bench {

struct Timing {
    std::string contender;
    double time;  ///< In the table's unit.
    double ratio; ///< Over the library's own back end.
    Run run;
};

struct RowResult {
    const Table* table;
    const Row* row;
    std::vector<Timing> timings;
    Facts facts;
};

RowResult summarise(const Table& table, const Row& row, const Trial& trial, const std::vector<Run>& runs);

void print_table(const Table& table, std::span<const RowResult> results, bool as_times);

/// Each contender's median run, with the counters `time` and `ratio`, and the table's unit for its label. The
/// row's facts are further counters.
void write_json(std::ostream& out, const Machine& machine, std::span<const RowResult> results);

} // namespace bench
