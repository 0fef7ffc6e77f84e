// The element-wise kernels as data, so that each promise is tested once for all of them.
#pragma once

#include "oracle.hpp"

#include <sightlane/mask.hpp>
#include <sightlane/status.hpp>

#include <optional>
#include <string>
#include <vector>

namespace table {

namespace sl = sightlane;

/// What an operand means, which decides its width and the values drawn for it.
enum class Role {
    position,
    vector,
    quaternion,
    cone,
    radius,
    step,
    factor,
    turn,
    degrees,
    radians,
    target_radius,
    vertical_fov,
    unit_forward
};

enum class Output { floats, vectors, vectors_and_floats, mask };

enum Trait : unsigned {
    takes_where = 1,
    reports_arrival = 2,
    plain_ieee = 4, ///< Overflows and underflows as its formula does.
    approximate = 8 ///< In `sightlane::fast`: no promise about bits.
};

struct Operand {
    const float* arrays[4] = {};
    std::size_t size = 0;
    bool single = false; ///< Pass element 0 as one value.
};

/// The memory of one call.
struct Arguments {
    Operand in[max_operands];
    float* out[4] = {}; ///< The vector's components, then the float output.
    std::size_t vectors_size = 0;
    std::size_t floats_size = 0;
    std::optional<sl::MaskSpan> mask; ///< A test's result, or `arrived`.
    std::optional<sl::MaskView> where;
};

/// One overload.
struct Kernel {
    std::string name;
    std::size_t dimensions = 0;
    std::vector<Role> roles;
    Output output = Output::floats;
    sl::Status (*call)(const Arguments&) = nullptr;
    Oracle oracle = nullptr;
    double bound = 0;
    unsigned traits = 0;

    [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
    [[nodiscard]] bool is_test() const { return output == Output::mask; }
    [[nodiscard]] bool writes_mask() const { return is_test() || has(reports_arrival); }
    [[nodiscard]] std::size_t width(std::size_t operand) const;
    [[nodiscard]] std::size_t output_width() const;
};

const std::vector<Kernel>& kernels();

/// The row with a name such as "dot 3D".
const Kernel& kernel_named(const std::string& name);

} // namespace table
