// Which instruction set runs the kernels. The widest is chosen on first use; there is no init call.
#pragma once

#include <sightlane/status.hpp>

#include <span>

namespace sightlane {

enum class Backend { scalar, sse2, avx2, avx512, neon, wasm };

/// The back ends this CPU can run, narrowest first. `scalar` is always the first.
[[nodiscard]] std::span<const Backend> available_backends() noexcept;

[[nodiscard]] Backend active_backend() noexcept;

/// Forces a back end for the whole process, or returns `unsupported_backend`. Safe while other threads are
/// inside kernels: they finish on the old one, with the same bits.
Status set_backend(Backend backend) noexcept;

/// "scalar", "sse2", "avx2", "avx512", "neon" or "wasm".
[[nodiscard]] const char* to_string(Backend backend) noexcept;

/// Whether the calling thread rounds to nearest and keeps subnormals. Result bits are promised only then;
/// linking a program with -ffast-math turns flush-to-zero on.
[[nodiscard]] bool float_mode_is_default() noexcept;

} // namespace sightlane
