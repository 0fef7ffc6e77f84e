#pragma once

#include <string>

namespace bench {

struct Machine {
    std::string cpu;
    std::string compiler;
    std::string missing; ///< The optional packages this build went without.
};

Machine this_machine();

} // namespace bench
