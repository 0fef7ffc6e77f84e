# shellcheck shell=bash
# Platforms that cannot be run here. Zig's Clang brings their headers. Nothing is optimised, since nothing runs.
need_tools_for release
use_toolchain zig zig=0.15.2
export CXX="zig c++"

# compile_for TARGET SYSTEM PROCESSOR. Without -c, CMake would link a program to identify the compiler, and Zig
# would build libc++ for that.
compile_for() {
    cmake -S . -B "build/$1" -G Ninja "-DCMAKE_SYSTEM_NAME=$2" "-DCMAKE_SYSTEM_PROCESSOR=$3" -DCMAKE_BUILD_TYPE=None \
        "-DCMAKE_CXX_FLAGS=-c -target $1 -O0 -g0 -fno-sanitize=undefined" -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
        -DBUILD_TESTING=OFF -DSIGHTLANE_BUILD_EXAMPLES=OFF -DSIGHTLANE_WERROR=ON -DSIGHTLANE_UNITY_BUILD=ON
    build "$1" sightlane sightlane_kernels_neon
}

compile_for aarch64-macos Darwin arm64
compile_for aarch64-windows-gnu Windows ARM64
