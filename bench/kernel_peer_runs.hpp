#pragma once

#include "kernel.hpp"

namespace bench {

/// A contender for each peer that has `peer_kernel`, checked against what `kernel` gives. If that one's name
/// ends in ":half_zero", they run on that array too.
std::vector<Contender> peer_contenders(const Kernel<3>& kernel, const std::string& peer_kernel,
                                       KernelData<3>& data);

} // namespace bench
