// What src/ knows of the layout kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// The call holds the arrays; `first` and `stride_bytes` are the structs.
struct LayoutKernels {
    using Load = void (*)(const Call& call, const char* first, std::size_t stride_bytes);
    using Store = void (*)(const Call& call, char* first, std::size_t stride_bytes);
    using LoadRelative = void (*)(const Call& call, const char* first, std::size_t stride_bytes,
                                  const double* origin);

    Load load[4];                  ///< By components less 1.
    Store store[4];                ///< By components less 1.
    LoadRelative load_relative[2]; ///< By dimension less 2.
};

SIGHTLANE_DECLARE_TABLES(LayoutKernels, layout_tables, exact);

} // namespace sightlane::kernels
