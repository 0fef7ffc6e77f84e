// What tutorials teach, what other libraries have got wrong, and the corners that the headers spell out.
#include "support/harness.hpp"
#include "support/judge.hpp"
#include "support/oracle_maths.hpp"

namespace table {
namespace {

constexpr double inf = std::numeric_limits<double>::infinity();

/// A cone is written {degrees, range, near radius}.
struct Known {
    const char* kernel;
    Value in[max_operands];
    Value out;
    double tolerance = 0; ///< Beyond the rounding of `out` to floats.
};

constexpr Value yes{1}, no{0};

void expect_all(std::span<const Known> cases) {
    for (const Known& known : cases) {
        const Kernel& kernel = kernel_named(known.kernel);
        Batch batch(kernel, 19);
        for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
            const auto [x, y, z, w] = known.in[operand];
            const double parts[] = {x, y, z, w};
            for (std::size_t axis = 0; axis < kernel.width(operand); ++axis)
                batch.in[operand][axis].assign(batch.size, static_cast<float>(parts[axis]));
        }
        batch.build_cones();
        const Value expected = rounded(known.out);
        for (const unsigned singles : {0U, ~0U}) {
            batch.singles = singles;
            const Trial trial = trial_of(batch, run(batch), singles == 0 ? 0 : batch.size - 1);
            const Value error = (kernel.is_test() ? trial.bit ? yes : no : trial.out) - expected;
            EXPECT_TRUE(!std::isnan(norm(error)) && largest(error) <= known.tolerance)
                << describe(kernel, trial);
        }
    }
}

TEST_ON_EVERY_BACKEND(KnownAnswers, FromTutorials) {
    static constexpr Known cases[] = {
        {"distance 2D", {{4, 4}, {9, 6}}, {5.3851648}, 1.6e-6},
        {"direction 2D", {{4, 4}, {9, 6}}, {0.9284767, 0.3713907}, 4e-7},
        {"velocity_towards 2D", {{4, 4}, {9, 6}, {3}}, {2.7854301, 1.1141720}, 1.5e-6},
        {"in_cone 3D", {{}, {0, 0, 5}, {90, inf}, {1, 0, 2}}, yes},
        {"in_cone 3D", {{}, {0, 0, 5}, {90, inf}, {2, 0, 1}}, no},
        {"in_cone 3D", {{}, {0, 0, 5}, {90, inf}, {0, 0, -1}}, no},
        {"lengthdir 2D", {{1}, {90}}, {0, -1}},
        {"in_front 2D", {{}, {0, -1}, {3, -1}}, yes},
        {"in_front 2D", {{}, {0, -1}, {3, 0}}, no},
        {"in_front 2D", {{}, {0, -1}, {3, 1}}, no},
        {"project 2D", {{2, 3}, {4, 0}}, {2, 0}},
        {"project 2D", {{2, 3}, {1, 1}}, {2.5, 2.5}},
        {"project 2D", {{0, 3}, {4, 0}}, {0, 0}},
        {"scalar_project 2D", {{2, 3}, {4, 0}}, {2}},
        {"dot 2D", {{0.1, 0.3}, {-0.3, 0.1}}, {0}},
        {"dot 3D", {{1, 2, 3}, {3, 0, -1}}, {0}},
        {"in_sphere_trigger 2D", {{1, 1}, {0.01, 1}, {}, {1, 0}, {2}}, yes},
        {"in_sphere_trigger 2D", {{1, 1}, {0, 1}, {}, {1, 0}, {2}}, no},
        {"in_sphere_trigger 2D", {{1, 1}, {-1, 0}, {}, {1, 0}, {2}}, no},
        {"in_sphere_trigger 2D", {{2, 1}, {1, 0}, {}, {1, 0}, {2}}, no},
        {"in_box_trigger 2D", {{1, 2}, {0.01, 1}, {}, {1, 0}, {1.5}, {2.5}}, yes},
        {"in_box_trigger 2D", {{1, 2}, {0, 1}, {}, {1, 0}, {1.5}, {2.5}}, no},
        {"in_box_trigger 2D", {{2, 1}, {1, 0}, {}, {1, 0}, {1.5}, {2.5}}, no},
        {"in_reach 2D", {{-1, 0}, {1, 0}, {2}, {}}, yes},
        {"in_reach 2D", {{1, 0}, {-1, 0}, {2}, {}}, yes},
        {"in_reach 2D", {{0, 1}, {0, -1}, {2}, {}}, yes},
        {"in_reach 2D", {{0, -1}, {0, 1}, {2}, {}}, yes},
        {"in_reach 2D", {{1, 0}, {1, 0}, {2}, {}}, no},
        {"in_reach 2D", {{1, 0}, {0, 1}, {2}, {}}, no},
        {"in_reach 2D", {{3, 0}, {-1, 0}, {2}, {}}, no},
    };
    expect_all(cases);
}

TEST_ON_EVERY_BACKEND(KnownAnswers, FaultsThatOtherLibrariesShipped) {
    static constexpr Known cases[] = {
        {"normalize 3D", {{2e-23, 3e-23, 5e-23}}, {0.3244428, 0.4866643, 0.8111071}, 4e-7},
        {"normalize 2D", {{3e-6, 4e-6}}, {0.6, 0.8}, 4e-7},
        {"normalize 3D", {{3e19, 4e19, 0}}, {0.6, 0.8, 0}, 4e-7},
        {"length 3D", {{3e19, 4e19, 0}}, {5e19}, 1.5e13},
        {"length 2D", {{3, 4}}, {5}},
        {"project 3D", {{5, -2, 9}, {}}, {}},
        {"reflect 2D", {{100, 100}, {0, -1}}, {100, -100}},
        {"cross 2D", {{0.1, 0.3}, {0.1, 0.3}}, {0}},
        {"cross 3D", {{0.1, 0.3, 0.7}, {0.1, 0.3, 0.7}}, {}},
        {"angle_between 3D", {{1, 1, 0}, {1, 1, 0}}, {0}},
        {"angle_between 3D", {{1, 1, 0}, {-1, -1, 0}}, {pi}},
        {"angle_between 3D", {{1, 0, 0}, {1, 1e-4, 0}}, {1e-4}, 1e-10},
        {"angle_between 3D", {{1e10, 0, 0}, {1e10, 2e10, 0}}, {1.1071487}, 1e-6},
        {"move_towards 2D", {{}, {3, 4}, {7}}, {3, 4}},
        {"move_towards 2D", {{}, {3, 4}, {5}}, {3, 4}},
        {"move_towards 2D", {{10, 10}, {10, 10}, {-1}}, {10, 10}},
        {"rotate_towards 3D", {{1, 0, 0}, {-1, 0, 0}, {0.5}, {0, 1, 0}}, {0.8775826, 0, -0.4794255}, 4e-7},
        {"rotate_towards 3D", {{2, 0, 0}, {1, 5e-5, 0}, {0.1}, {0, 1, 0}}, {2, 1e-4, 0}, 5e-7},
        {"direction_from_degrees 2D", {{180}}, {-1, 0}},
        {"direction_from_degrees 2D", {{1e8}}, {0.1736482, -0.9848078}, 2e-7},
        {"forward_from_quaternion 3D", {{0, 0.8, 0, 0.8}, {0, 0, 1}}, {1, 0, 0}, 4e-7},
        {"in_cone 2D", {{}, {1, 0}, {270, inf}, {-1, 2}}, yes},
        {"in_cone 2D", {{}, {1, 0}, {270, inf}, {-2, 1}}, no},
        {"in_cone 2D", {{}, {1, 0}, {270, inf}, {-1, 1}}, no},
        {"in_cone 2D", {{}, {1, 0}, {360, inf}, {-5, 0}}, yes},
        {"in_cone 2D", {{7, 7}, {1, 0}, {90, inf}, {7, 7}}, yes},
        {"in_cone with options 2D", {{}, {1, 0}, {20, inf}, {1, 1}, {1}}, yes},
        {"in_cone with options 2D", {{}, {1, 0}, {20, inf}, {1, 1}, {0.8}}, no},
        {"crossed_gate 2D", {{-500, 0}, {700, 1}, {}, {1, 0}, {1}}, yes},
        {"crossed_gate 2D", {{700, 1}, {-500, 0}, {}, {1, 0}, {1}}, no},
        {"crossed_gate 2D", {{700, 1}, {1900, 2}, {}, {1, 0}, {1}}, no},
    };
    expect_all(cases);
}

TEST_ON_EVERY_BACKEND(KnownAnswers, CornersOfTheDeclarations) {
    static constexpr Known cases[] = {
        {"lerp 1D", {{1e8}, {0.1}, {1}}, {0.1}},
        {"lerp 1D", {{0.1}, {1e8}, {0}}, {0.1}},
        {"lerp 2D", {{1, 2}, {3, 6}, {-2}}, {-3, -6}},
        {"clamp_length 2D", {{3, 4}, {5}}, {3, 4}},
        {"clamp_length 2D", {{3, 4}, {-1}}, {0, 0}},
        {"signed_angle 2D", {{1, 0}, {0, 2}}, {pi / 2}, 1e-6},
        {"signed_angle 2D", {{-1, 0}, {1, 0}}, {pi}, 1e-6},
        {"signed_angle 3D", {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {-pi / 2}, 1e-6},
        {"signed_angle 3D", {{1, 0, 0}, {0, 1, 0}, {0, 1, 0}}, {pi / 2}, 1e-6},
        {"heading_degrees 2D", {{-1, -0.0}}, {180}},
        {"heading_radians 2D", {{-0.0, -0.0}}, {0}},
        {"forward_from_quaternion 3D", {{}, {1, 2, 3}}, {1, 2, 3}},
        {"rotate_towards 2D", {{1, 0}, {-1, 0}, {0.5}}, {0.8775826, 0.4794255}, 2e-6},
        {"rotate_towards 2D", {{0, 1}, {1, 0}, {-9}}, {-1, 0}, 2e-6},
        {"in_cone 2D", {{}, {1, 0}, {0, inf}, {1, 0}}, no},
        {"in_cone 2D", {{}, {1, 0}, {0, inf, 1}, {1, 0}}, yes},
        {"in_cone 3D", {{}, {0.1, 0.7, 0.3}, {1e-20, inf}, {0.3, 2.1, 0.9}}, yes},
        {"in_cone 2D", {{}, {}, {360, 5}, {3, 4}}, yes},
        {"in_cone 2D", {{}, {}, {359, 5}, {3, 4}}, no},
        {"in_cone 2D", {{}, {1, 0}, {90, 1, 9}, {-2, 0}}, no},
        {"in_range 2D", {{}, {}, {0}}, yes},
        {"in_range 2D", {{}, {}, {-1}}, no},
        {"in_range 2D", {{}, {}, {not_a_number}}, no},
        {"in_range 2D", {{}, {1e-45, 0}, {0}}, no},
        {"in_range 2D", {{}, {3e38, 3e38}, {inf}}, yes},
        {"in_cone with options 3D", {{}, {1, 0, 0}, {200, inf}, {1, 9, 0}, {0}, {180}, {0, 1, 0}}, yes},
        {"in_cone with options 3D", {{}, {1, 0, 0}, {200, inf}, {1, 9, 0}, {0}, {60}, {0, 1, 0}}, no},
        {"in_cone with options 3D", {{}, {1, 0, 0}, {200, inf}, {1, 9, 0}, {8}, {60}, {0, 1, 0}}, yes},
        {"in_cone with options 3D", {{}, {1, 0, 0}, {200, inf, 10}, {1, 9, 0}, {0}, {60}, {0, 1, 0}}, yes},
        {"in_sphere_trigger 2D", {{3, 4}, {1, 0}, {}, {1, 0}, {5}}, yes},
        {"in_box_trigger 3D", {{3, 2, 1}, {0, 0, 1}, {}, {0, 0, 1}, {1}, {3}, {2}, {0, 1, 0}}, yes},
        {"in_box_trigger 3D", {{2, 3, 1}, {0, 0, 1}, {}, {0, 0, 1}, {1}, {3}, {2}, {0, 1, 0}}, no},
        {"in_box_trigger 3D", {{2, 1, 3}, {0, 1, 0}, {}, {0, 1, 0}, {1}, {3}, {2}, {0, 1, 0}}, yes},
        {"crossed_gate 2D", {{-1, 0}, {0, 0}, {}, {1, 0}, {1}}, yes},
        {"crossed_gate 2D", {{0, 0}, {1, 0}, {}, {1, 0}, {1}}, no},
        {"crossed_gate 2D", {{-1, 0}, {1, 2}, {}, {1, 0}, {1}}, yes},
        {"crossed_gate 2D", {{-1, 0}, {1, 3}, {}, {1, 0}, {1}}, no},
    };
    expect_all(cases);
}

} // namespace
} // namespace table
