#include "harness/results.hpp"

#include "harness/measure.hpp"

#include <iomanip>
#include <sstream>

namespace bench {
namespace {

Verdict judge(const Target& target, const Samples& samples) {
    const bool at_least = target.limit == Limit::at_least;
    std::ostringstream words;
    words << target.what << (at_least ? ": at least " : ": at most ") << target.bound;
    if (target.aim)
        words << ", aim " << *target.aim;

    const std::optional<double> measured = target.measure(samples);
    if (!measured)
        return {words.str(), measured, 0, "not run"};
    const auto margin = [&](double bound) { return at_least ? *measured / bound : bound / *measured; };
    const char* outcome = margin(target.bound) < 1                 ? "MISSED"
                          : target.aim && margin(*target.aim) >= 1 ? "aim met"
                                                                   : "met";
    return {words.str(), measured, margin(target.bound), outcome};
}

template <class Items, class Write>
void write_list(std::ostream& out, const Items& items, const char* separator, Write write) {
    out << '[';
    const char* before = "";
    for (const auto& item : items) {
        out << before << '{';
        write(item);
        out << '}';
        before = separator;
    }
    out << ']';
}

void write_row(std::ostream& out, const RowResult& row) {
    out << "\"name\": " << std::quoted(row.name) << ", \"size\": " << row.size
        << ", \"listed\": " << row.listed << ", \"timings\": ";
    write_list(out, row.timings, ", ", [&](const Timing& timing) {
        out << "\"contender\": " << std::quoted(timing.contender) << ", \"is_peer\": " << timing.is_peer
            << ", \"time\": " << timing.time << ", \"ratio\": " << timing.ratio;
    });
    out << ", \"facts\": ";
    write_list(out, row.facts, ", ", [&](const auto& fact) {
        out << "\"name\": " << std::quoted(fact.first) << ", \"value\": " << fact.second;
    });
    out << ", \"verdicts\": ";
    write_list(out, row.verdicts, ", ", [&](const Verdict& verdict) {
        out << "\"target\": " << std::quoted(verdict.target)
            << ", \"outcome\": " << std::quoted(verdict.outcome) << ", \"margin\": " << verdict.margin
            << ", \"measured\": " << (verdict.measured ? std::to_string(*verdict.measured) : "null");
    });
}

} // namespace

RowResult summarise(const Table& table, const Row& row, const Trial& trial, const Samples& samples) {
    RowResult result{row.name, row.size, row.listed, {}, trial.facts, {}};
    for (const Contender& contender : trial.contenders) {
        const std::vector<double>& own = samples.at(contender.name);
        result.timings.push_back({contender.name, contender.is_peer, median(own) / table.nanoseconds_per_unit,
                                  time_ratio(own, samples.at(own_name()))});
    }
    for (const Target& target : trial.targets)
        result.verdicts.push_back(judge(target, samples));
    return result;
}

void write_json(std::ostream& out, const Machine& machine, const std::string& arguments,
                const std::vector<TableResult>& results) {
    out << std::boolalpha << "{\"cpu\": " << std::quoted(machine.cpu)
        << ", \"compiler\": " << std::quoted(machine.compiler)
        << ", \"missing\": " << std::quoted(machine.missing) << ", \"backend\": " << std::quoted(own_name())
        << ", \"arguments\": " << std::quoted(arguments) << ", \"tables\":\n";
    write_list(out, results, ",\n", [&](const TableResult& result) {
        out << "\"key\": " << std::quoted(result.table->key)
            << ", \"title\": " << std::quoted(result.table->title)
            << ", \"unit\": " << std::quoted(result.table->unit) << ", \"rows\":\n";
        write_list(out, result.rows, ",\n", [&](const RowResult& row) { write_row(out, row); });
    });
    out << "}\n";
}

} // namespace bench
