// Turns a line of the kernel table into rows: each back end, the peers that have the kernel, and the limits.
#pragma once

#include "kernel.hpp"

#include <optional>

namespace bench {

/// A kernel that every peer has.
struct Headline {
    Kernel<3> kernel;
    /// For a variant, such as a `fast` form: the kernel it varies, which is timed as "plain" and lends its
    /// peers.
    std::optional<Kernel<3>> plain = {};
};

void add_rows(Table& table, const Headline& headline);

template <int D>
void add_rows(Table& table, const Kernel<D>& kernel);

} // namespace bench
