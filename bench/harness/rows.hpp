// What a family of benchmarks declares: tables of rows, in each of which a few contenders do the same job.
#pragma once

#include <sightlane/backend.hpp>

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace sl = sightlane;

namespace bench {

/// The back end the library picks for itself, or the one that `--backend` names. Every row has a contender of
/// this name, and every ratio is against it.
[[gnu::visibility("default")]] sl::Backend own_backend();
inline std::string own_name() { return sl::to_string(own_backend()); }

/// Ends the run: a figure for a call that failed or gave a wrong answer would mean nothing.
[[noreturn]] inline void fail(const std::string& why) { throw std::runtime_error(why); }

inline void must(sl::Status status) {
    if (status != sl::Status::ok)
#ifdef SIGHTLANE_BENCH_BASELINE
        fail(sl::to_string(status));
#else
        fail(sl::last_failure().cause);
#endif
}

struct Contender {
    std::string name;
    std::function<void()> run;
    /// How many of the table's units (elements, frames) one `run` does. Times and ratios are per unit.
    double units = 1;
    /// Called after the first `run` and before any timing; it calls `fail` on a wrong answer.
    std::function<void()> check = {};
    /// Called before the first `run`. Slow set-up goes here, so that a contender left out costs nothing.
    std::function<void()> prepare = {};
    sl::Backend backend = own_backend();
    /// A pointer, because a baseline's contender has its own copy of the library to switch.
    sl::Status (*set_backend)(sl::Backend) = sl::set_backend;
};

/// The same contender once per back end, from its own down, each named after its back end.
inline std::vector<Contender> on_each_backend(Contender contender) {
    std::vector<Contender> contenders;
    for (const sl::Backend backend : sl::available_backends()) {
        contender.name = sl::to_string(backend);
        contender.backend = backend;
        contenders.insert(contenders.begin(), contender);
        if (backend == own_backend())
            break;
    }
    return contenders;
}

/// Columns that are not times, such as a count of pairs.
using Facts = std::map<std::string, double>;

/// A row, set up. The closures own its data, which is freed when the row is done.
struct Trial {
    std::vector<Contender> contenders; ///< The library's own back end comes first, and is checked first.
    std::function<Facts()> facts = {}; ///< Called after the timing.
};

/// The default rows of all families together fill one screen and take about a minute.
enum class Runs { on_request, by_default };

struct Row {
    std::string name;
    std::size_t size;
    std::function<Trial()> set_up; ///< Called only if the row is to run.
    Runs runs = Runs::on_request;
};

struct Table {
    std::string key; ///< The first part of its rows' paths.
    std::string title;
    std::string unit; ///< "ms per frame", say.
    double nanoseconds_per_unit = 1;
    int repetitions = 21;
    double seconds_per_contender = 1; ///< A contender too slow for every repetition in this time gets fewer.
    std::vector<Row> rows = {};
};

inline std::string path_of(const Table& table, const Row& row) {
    return "/" + table.key + "/" + row.name + "/" + std::to_string(row.size);
}

enum class Library { current, baseline };

[[gnu::visibility("default")]] void add_table(Table (*make)(), Library library);

/// A file adds a table with `const Registration registration(make_table);` at namespace scope.
struct Registration {
#ifdef SIGHTLANE_BENCH_BASELINE
    explicit Registration(Table (*make)()) { add_table(make, Library::baseline); }
#else
    explicit Registration(Table (*make)()) { add_table(make, Library::current); }
#endif
};

/// A family adds a flag with `const auto& levels = add_flag("--level", "FILE", "what it does");` at namespace
/// scope. By the time its tables are made, the list holds each value that the flag was given.
[[gnu::visibility("default")]] const std::vector<std::string>& add_flag(const char* name, const char* value,
                                                                        const char* help);

} // namespace bench
