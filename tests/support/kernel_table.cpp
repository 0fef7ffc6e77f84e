#include "kernel_table.hpp"

#include <sightlane/angles.hpp>
#include <sightlane/arithmetic.hpp>
#include <sightlane/fast.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/prompts.hpp>
#include <sightlane/steering.hpp>
#include <sightlane/triggers.hpp>
#include <sightlane/vision.hpp>

#include <stdexcept>

namespace table {
namespace {

/// `Arguments` as the types of a D-dimensional overload.
template <int D>
struct Call {
    const Arguments& arguments;

    template <int N>
    auto input(std::size_t i) const {
        const Operand& operand = arguments.in[i];
        if constexpr (N == 1) {
            const std::span<const float> view(operand.arrays[0], operand.size);
            return operand.single ? sl::FloatIn(view[0]) : sl::FloatIn(view);
        } else {
            const sl::VecView<N> view(operand.arrays, operand.size);
            return operand.single ? sl::VecIn<N>(view[0]) : sl::VecIn<N>(view);
        }
    }

    auto v(std::size_t i) const { return input<D>(i); }
    sl::FloatIn f(std::size_t i) const { return input<1>(i); }
    sl::QuatIn quat(std::size_t i) const { return input<4>(i); }

    sl::ConeIn cone(std::size_t i) const {
        const sl::ConeView view(sl::Vec3View(arguments.in[i].arrays, arguments.in[i].size));
        return arguments.in[i].single ? sl::ConeIn(view[0]) : sl::ConeIn(view);
    }

    auto out() const {
        if constexpr (D == 1)
            return floats();
        else
            return sl::VecSpan<D>(arguments.out, arguments.vectors_size);
    }

    std::span<float> floats(std::size_t array = 0) const {
        return {arguments.out[array], arguments.floats_size};
    }
    std::span<float> second() const { return floats(D); }
    sl::MaskSpan mask() const { return *arguments.mask; }
    sl::SteerOptions steer() const { return {.where = arguments.where}; }
    sl::MoveOptions move() const { return {.where = arguments.where, .arrived = arguments.mask}; }
    sl::RotateOptions turn() const { return {.where = arguments.where}; }
    sl::RotateOptions turn(std::size_t up) const { return {.where = arguments.where, .up = v(up)}; }
};

using Adapter = sl::Status (*)(const Arguments&);

struct Overload {
    std::size_t dimensions;
    Adapter call;
};

template <int D, class Lambda>
sl::Status adapt(const Arguments& arguments) {
    return Lambda{}(Call<D>{arguments});
}

template <int... D, class Lambda>
std::vector<Overload> overloads(Lambda) {
    return {{D, adapt<D, Lambda>}...};
}

struct Row {
    const char* name;
    std::vector<Role> roles;
    Output output;
    std::vector<Overload> overloads;
    Oracle oracle;
    double bound;
    unsigned traits = 0;
};

#define IN_2D(...) overloads<2>([](auto c) { return sl::__VA_ARGS__; })
#define IN_3D(...) overloads<3>([](auto c) { return sl::__VA_ARGS__; })
#define IN_2D_3D(...) overloads<2, 3>([](auto c) { return sl::__VA_ARGS__; })
#define IN_1D_2D_3D(...) overloads<1, 2, 3>([](auto c) { return sl::__VA_ARGS__; })

// Each bound is the one at the kernel's declaration; its oracle says what it is relative to.
std::vector<Row> rows() {
    using enum Role;
    using enum Output;
    // clang-format off
    return {
        {"add", {position, position}, vectors, IN_1D_2D_3D(add(c.v(0), c.v(1), c.out())),
         oracle::add, 0, plain_ieee},
        {"subtract", {position, position}, vectors, IN_1D_2D_3D(subtract(c.v(0), c.v(1), c.out())),
         oracle::subtract, 0, plain_ieee},
        {"scale", {vector, factor}, vectors, IN_1D_2D_3D(scale(c.v(0), c.f(1), c.out())),
         oracle::scale, 0, plain_ieee},
        {"add_scaled", {position, position, factor}, vectors,
         IN_1D_2D_3D(add_scaled(c.v(0), c.v(1), c.f(2), c.out(), c.steer())),
         oracle::add_scaled, 1.2e-7, plain_ieee | takes_where},
        {"lerp", {position, position, factor}, vectors, IN_1D_2D_3D(lerp(c.v(0), c.v(1), c.f(2), c.out())),
         oracle::lerp, 2e-7, plain_ieee},
        {"dot", {vector, vector}, floats, IN_2D_3D(dot(c.v(0), c.v(1), c.floats())),
         oracle::dot, 2e-7, plain_ieee},
        {"cross", {vector, vector}, floats, IN_2D(cross(c.v(0), c.v(1), c.floats())),
         oracle::cross, 1.2e-7, plain_ieee},
        {"cross", {vector, vector}, vectors, IN_3D(cross(c.v(0), c.v(1), c.out())),
         oracle::cross, 1.2e-7, plain_ieee},

        {"length", {vector}, floats, IN_2D_3D(length(c.v(0), c.floats())), oracle::length, 3e-7},
        {"length_squared", {vector}, floats, IN_2D_3D(length_squared(c.v(0), c.floats())),
         oracle::length_squared, 2e-7, plain_ieee},
        {"distance", {position, position}, floats, IN_2D_3D(distance(c.v(0), c.v(1), c.floats())),
         oracle::distance, 3e-7},
        {"distance_squared", {position, position}, floats,
         IN_2D_3D(distance_squared(c.v(0), c.v(1), c.floats())), oracle::distance_squared, 3e-7, plain_ieee},
        {"normalize", {vector}, vectors, IN_2D_3D(normalize(c.v(0), c.out())), oracle::normalize, 4e-7},
        {"normalize_or", {vector, vector}, vectors, IN_2D_3D(normalize_or(c.v(0), c.v(1), c.out())),
         oracle::normalize_or, 4e-7},
        {"direction", {position, position}, vectors, IN_2D_3D(direction(c.v(0), c.v(1), c.out(), c.steer())),
         oracle::direction, 4e-7, takes_where},
        {"direction_and_distance", {position, position}, vectors_and_floats,
         IN_2D_3D(direction_and_distance(c.v(0), c.v(1), c.out(), c.second(), c.steer())),
         oracle::direction_and_distance, 4e-7, takes_where},
        {"project", {vector, vector}, vectors, IN_2D_3D(project(c.v(0), c.v(1), c.out())),
         oracle::project, 6e-7},
        {"scalar_project", {vector, vector}, floats, IN_2D_3D(scalar_project(c.v(0), c.v(1), c.floats())),
         oracle::scalar_project, 4e-7},
        {"reject", {vector, vector}, vectors, IN_2D_3D(reject(c.v(0), c.v(1), c.out())), oracle::reject, 7e-7},
        {"reflect", {vector, vector}, vectors, IN_2D_3D(reflect(c.v(0), c.v(1), c.out())),
         oracle::reflect, 1.4e-6},
        {"clamp_length", {position, radius}, vectors, IN_2D_3D(clamp_length(c.v(0), c.f(1), c.out())),
         oracle::clamp_length, 4e-7},

        {"cos_between", {vector, vector}, floats, IN_2D_3D(cos_between(c.v(0), c.v(1), c.floats())),
         oracle::cos_between, 5e-7},
        {"angle_between", {vector, vector}, floats, IN_2D_3D(angle_between(c.v(0), c.v(1), c.floats())),
         oracle::angle_between, 1e-6},
        {"signed_angle", {vector, vector}, floats, IN_2D(signed_angle(c.v(0), c.v(1), c.floats())),
         oracle::signed_angle, 1e-6},
        {"signed_angle", {vector, vector, vector}, floats,
         IN_3D(signed_angle(c.v(0), c.v(1), c.v(2), c.floats())), oracle::signed_angle_about, 1e-6},
        {"heading_radians", {vector}, floats, IN_2D(heading_radians(c.v(0), c.floats())),
         oracle::heading_radians, 1e-6},
        {"heading_degrees", {vector}, floats, IN_2D(heading_degrees(c.v(0), c.floats())),
         oracle::heading_degrees, 6e-5},
        {"direction_from_degrees", {degrees}, vectors, IN_2D(direction_from_degrees(c.f(0), c.out())),
         oracle::direction_from_degrees, 2e-7},
        {"direction_from_radians", {radians}, vectors, IN_2D(direction_from_radians(c.f(0), c.out())),
         oracle::direction_from_radians, 2e-7},
        {"lengthdir", {factor, degrees}, vectors, IN_2D(lengthdir(c.f(0), c.f(1), c.out())),
         oracle::lengthdir, 3e-7},
        {"forward_from_quaternion", {quaternion, vector}, vectors,
         IN_3D(forward_from_quaternion(c.quat(0), c.v(1), c.out())), oracle::forward_from_quaternion, 8e-7},

        {"velocity_towards", {position, position, factor}, vectors,
         IN_2D_3D(velocity_towards(c.v(0), c.v(1), c.f(2), c.out(), c.steer())),
         oracle::velocity_towards, 5e-7, takes_where},
        {"move_towards", {position, position, step}, vectors,
         IN_2D_3D(move_towards(c.v(0), c.v(1), c.f(2), c.out(), c.move())),
         oracle::move_towards, 4e-7, takes_where | reports_arrival},
        {"rotate_towards", {vector, vector, turn}, vectors,
         IN_2D(rotate_towards(c.v(0), c.v(1), c.f(2), c.out(), c.turn())),
         oracle::rotate_towards, 2e-6, takes_where},
        {"rotate_towards", {vector, vector, turn, vector}, vectors,
         IN_3D(rotate_towards(c.v(0), c.v(1), c.f(2), c.out(), c.turn(3))),
         oracle::rotate_towards, 2e-6, takes_where},
        {"turn_to_face", {vector, position, position, turn}, vectors,
         IN_2D(turn_to_face(c.v(0), c.v(1), c.v(2), c.f(3), c.out(), c.turn())),
         oracle::turn_to_face, 2e-6, takes_where},
        {"turn_to_face", {vector, position, position, turn, vector}, vectors,
         IN_3D(turn_to_face(c.v(0), c.v(1), c.v(2), c.f(3), c.out(), c.turn(4))),
         oracle::turn_to_face, 2e-6, takes_where},

        {"in_range", {position, position, radius}, mask, IN_2D_3D(in_range(c.v(0), c.v(1), c.f(2), c.mask())),
         oracle::in_range, 1e-6},
        {"in_front", {position, vector, position}, mask, IN_2D_3D(in_front(c.v(0), c.v(1), c.v(2), c.mask())),
         oracle::in_front, 1e-6},
        {"in_cone", {position, vector, cone, position}, mask,
         IN_2D_3D(in_cone(c.v(0), c.v(1), c.cone(2), c.v(3), c.mask())), oracle::in_cone, 1e-6},
        {"in_cone with options", {position, vector, cone, position, target_radius}, mask,
         IN_2D(in_cone(c.v(0), c.v(1), c.cone(2), c.v(3), c.mask(), {c.f(4)})), oracle::in_view, 1e-6},
        {"in_cone with options", {position, vector, cone, position, target_radius, vertical_fov, vector}, mask,
         IN_3D(in_cone(c.v(0), c.v(1), c.cone(2), c.v(3), c.mask(), {c.f(4), c.f(5), c.v(6)})),
         oracle::in_view, 1e-6},
        {"in_reach", {position, vector, radius, position}, mask,
         IN_2D_3D(in_reach(c.v(0), c.v(1), c.f(2), c.v(3), c.mask())), oracle::in_reach, 1e-6},

        {"in_sphere_trigger", {position, vector, position, vector, radius}, mask,
         IN_2D_3D(in_sphere_trigger(c.v(0), c.v(1), {c.v(2), c.v(3), c.f(4)}, c.mask())),
         oracle::in_sphere_trigger, 1e-6},
        {"in_box_trigger", {position, vector, position, vector, radius, radius}, mask,
         IN_2D(in_box_trigger(c.v(0), c.v(1), {c.v(2), c.v(3), c.f(4), c.f(5)}, c.mask())),
         oracle::in_box_trigger, 1e-6},
        {"in_box_trigger", {position, vector, position, vector, radius, radius, radius, vector}, mask,
         IN_3D(in_box_trigger(c.v(0), c.v(1), {c.v(2), c.v(3), c.f(4), c.f(5), c.f(6), c.v(7)}, c.mask())),
         oracle::in_box_trigger, 1e-6},
        {"crossed_gate", {position, position, position, vector, radius}, mask,
         IN_2D(crossed_gate(c.v(0), c.v(1), {c.v(2), c.v(3), c.f(4)}, c.mask())), oracle::crossed_gate, 1e-6},
        {"crossed_gate", {position, position, position, vector, radius, radius, vector}, mask,
         IN_3D(crossed_gate(c.v(0), c.v(1), {c.v(2), c.v(3), c.f(4), c.f(5), c.v(6)}, c.mask())),
         oracle::crossed_gate, 1e-6},

        {"fast::normalize", {vector}, vectors, IN_2D_3D(fast::normalize(c.v(0), c.out())),
         oracle::fast_normalize, 5e-7, approximate},
        {"fast::angle_between", {vector, vector}, floats,
         IN_2D_3D(fast::angle_between(c.v(0), c.v(1), c.floats())), oracle::fast_angle_between, 2e-6, approximate},
        {"fast::move_towards", {position, position, step}, vectors,
         IN_2D_3D(fast::move_towards(c.v(0), c.v(1), c.f(2), c.out(), c.move())),
         oracle::fast_move_towards, 8e-7, approximate | takes_where | reports_arrival},
        {"fast::in_cone", {position, Role::unit_forward, cone, position}, mask,
         IN_2D_3D(fast::in_cone(c.v(0), c.v(1), c.cone(2), c.v(3), c.mask())), oracle::fast_in_cone, 2e-6, approximate},
    };
    // clang-format on
}

std::vector<Kernel> one_per_overload() {
    std::vector<Kernel> all;
    for (const Row& row : rows())
        for (const auto& [dimensions, call] : row.overloads)
            all.push_back({row.name + (' ' + std::to_string(dimensions) + 'D'), dimensions, row.roles,
                           dimensions == 1 ? Output::floats : row.output, call, row.oracle, row.bound,
                           row.traits});
    return all;
}

} // namespace

std::size_t Kernel::width(std::size_t operand) const {
    switch (roles[operand]) {
    case Role::position:
    case Role::unit_forward:
    case Role::vector: return dimensions;
    case Role::quaternion: return 4;
    case Role::cone: return 3;
    default: return 1;
    }
}

std::size_t Kernel::output_width() const {
    switch (output) {
    case Output::floats: return 1;
    case Output::vectors: return dimensions;
    case Output::vectors_and_floats: return dimensions + 1;
    default: return 0;
    }
}

const std::vector<Kernel>& kernels() {
    static const std::vector<Kernel> all = one_per_overload();
    return all;
}

const Kernel& kernel_named(const std::string& name) {
    for (const Kernel& kernel : kernels())
        if (kernel.name == name)
            return kernel;
    throw std::invalid_argument("no kernel is named " + name);
}

} // namespace table
