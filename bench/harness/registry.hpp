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

} // namespace bench
