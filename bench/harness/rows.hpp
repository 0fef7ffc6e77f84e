// What a benchmark file declares: tables of rows, in each of which a few contenders do the same job.
#pragma once

#include <sightlane/backend.hpp>

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace sl = sightlane;

namespace bench {

/// The back end the library picks for itself. Every row has a contender of this name, and every ratio is
/// against it.
sl::Backend own_backend();
std::string own_name();

/// Ends the run: a figure for a call that failed or gave a wrong answer would mean nothing.
[[noreturn]] inline void fail(const std::string& why) { throw std::runtime_error(why); }

inline void must(sl::Status status) {
    if (status != sl::Status::ok)
        fail(sl::to_string(status));
}

struct Contender {
    std::string name;
    std::function<void()> run;
    /// How many of the table's units (elements, frames) one `run` does. Times and ratios are per unit.
    double units = 1;
    /// Called after the first `run` and before any timing; it calls `fail` on a wrong answer.
    std::function<void()> check = {};
    sl::Backend backend = own_backend();
    bool is_peer = false;
};

/// The same contender once per back end, narrowest first, each named after its back end.
std::vector<Contender> on_each_backend(const Contender& contender);

/// Nanoseconds per unit, one sample a round, by contender.
using Samples = std::map<std::string, std::vector<double>>;

/// Gives nothing when a contender it needs did not run.
using Measure = std::function<std::optional<double>(const Samples&)>;

/// The time of the fastest of `others` over the time of `name`.
Measure speed_up(std::vector<std::string> others, std::string name = own_name());

enum class Limit { at_least, at_most };

struct Target {
    std::string what;
    Measure measure;
    Limit limit;
    double bound;
    std::optional<double> aim = {};
};

/// A row, set up. The closures own its data, which is freed when the row is done.
struct Trial {
    std::vector<Contender> contenders;
    std::vector<Target> targets = {};
    /// Columns that are not times, such as a count of pairs.
    std::map<std::string, double> facts = {};
};

struct Row {
    std::string name;
    std::size_t size;
    std::function<Trial()> set_up; ///< Called only if the row is to run.
    bool listed = true;            ///< If not, it runs for its targets and is printed on request.
};

struct Table {
    std::string key; ///< The first part of its rows' paths, for filters.
    std::string title;
    std::string unit;
    double nanoseconds_per_unit = 1;
    int rounds = 21;
    double seconds_per_contender = 1; ///< A contender too slow for every round in this time sits some out.
    std::vector<Row> rows = {};
};

/// A file adds a table with `const Registration registration(make_table);` at namespace scope.
struct Registration {
    explicit Registration(Table (*make)());
};

std::vector<Table> registered_tables();

} // namespace bench
