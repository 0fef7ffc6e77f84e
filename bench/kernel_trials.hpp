// Turns a line of the kernel table into rows: each back end, the peers that have the kernel, and the limits.
#pragma once

#include "kernel.hpp"

namespace bench {

/// A kernel with speed targets at 1,024 and 10,000 elements. A bound of 0 sets none.
struct Headline {
    Kernel<3> kernel;
    double over_peers = 0;
    double over_glm[2] = {};
    double over_scalar = 0;
    std::optional<double> aim_over_peers = {};
    /// For a variant, such as a `fast` form: the kernel it varies, which is timed as "plain" and lends its
    /// peers.
    std::optional<Kernel<3>> plain = {};
};

void add_rows(Table& table, const Headline& headline);

template <int D>
void add_rows(Table& table, const Kernel<D>& kernel);

} // namespace bench
