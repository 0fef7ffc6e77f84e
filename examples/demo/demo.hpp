#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace demo {

/// The whole program. Returns its exit code: 0, 2 for a bad flag, or 1 for any other failure.
int run(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors);

} // namespace demo
