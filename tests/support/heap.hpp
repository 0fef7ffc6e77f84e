// Counts the program's heap allocations, for the tests that promise none.
#pragma once

#include <cstddef>

namespace support {

/// How often any thread has called `operator new` since the first call of this.
std::size_t heap_allocations();

} // namespace support
