// What a game's own flags can break in the public headers. CI builds it with -ffast-math, and under Clang
// with hardened libc++.
#include <sightlane/sightlane.h>
#include <sightlane/sightlane.hpp>

#include <cstdio>

namespace sl = sightlane;

namespace {

int failures = 0;

void check(bool holds, const char* what) {
    if (!holds) {
        std::printf("Wrong: %s\n", what);
        ++failures;
    }
}

bool sees(sl::Cone cone, sl::Vec2 target) {
    sl::MaskBuffer seen(1);
    return sl::in_cone(sl::Vec2{0, 0}, {1, 0}, cone, target, seen) == sl::Status::ok && seen[0];
}

void check_no_limit(bool sniper) {
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, sniper ? sl::unlimited : 20.0F);
    check(sees(cone, {1e30F, 0}), "a range chosen at run time has no limit");
    check(cone.range() == sl::unlimited, "that range comes back");
    check(sees(sl::Cone::from_fov_degrees(90), {1e30F, 0}), "the default range has no limit");
    check(sl_cone_range(sl_cone_from_fov_degrees(90, sniper ? SL_UNLIMITED : 20.0F)) > 1e38F,
          "so it is in C");

    const sl::Cone blind;
    check(blind.valid() && !sees(blind, {0, 0}), "a default cone sees nothing");

    sl::MaskBuffer crossed(1);
    const sl::Gate2 gate{.forward = {1, 0}};
    check(sl::crossed_gate({-1, 1e30F}, {1, 1e30F}, gate, crossed) == sl::Status::ok && crossed[0],
          "a default gate has no end");
}

void check_bad_arrays() {
    constexpr sl::Status refused = sl::Status::invalid_argument;
    sl::FloatBuffer floats(4);
    sl::Vec2Buffer vectors(4);
    check(sl::length(vectors, floats.subspan(2, 4)) == refused, "an output past a buffer's end is refused");
    check(sl::length(vectors, vectors.subspan(2, 4).x()) == refused, "so is one component of it");
    check(sl::add(sl::FloatIn(floats).subspan(2, 4), 1.0F, floats) == refused, "so is an input");
    const sl::Vec2 structs[4] = {};
    check(sl::load_strided(sl::strided(structs, sizeof(sl::Vec2), 4), vectors.subspan(2, 4)) == refused,
          "so is a copy");
    check(sl_add(sl_float_one(1), sl_float_one(1), {nullptr, 4}) == SL_STATUS_INVALID_ARGUMENT,
          "so is a null C array");
}

} // namespace

int main(int argc, char** /*argv*/) {
    check_no_limit(argc > 0);
    check_bad_arrays();
    return failures;
}
