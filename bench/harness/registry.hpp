// The tables and flags that the families in this program have added.
#pragma once

#include "harness/rows.hpp"

namespace bench {

/// Sets what `own_backend` returns.
void choose_backend(const std::string& name);

struct Flag {
    std::string value, help;
    std::vector<std::string> given = {};
};

std::map<std::string, Flag>& family_flags();

std::vector<Table> make_tables(Library library);

/// The paths of the rows that Google Benchmark's filter picks with `regex`.
std::vector<std::string> paths_matching(const std::vector<Table>& tables, const std::string& regex);

/// Finds `text` in a path. Text that ends in a digit takes in the whole size, so /10000 is not in /1000000.
std::string regex_for(const std::string& text);

} // namespace bench
