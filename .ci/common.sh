# shellcheck shell=bash
# What every step starts from: ./dev's functions, and these.
# shellcheck source=dev
source ./dev

# Compiling AVX-512 takes a sixth of a build. Where it cannot run, only the steps that inspect or emulate it do.
runnable_backends=(-DSIGHTLANE_AVX512="$(grep -qw avx512vl /proc/cpuinfo && echo ON || echo OFF)")

# The hashes alone, under one more compiler, build type or CPU.
check_golden() {
    configure "$1" TESTS
    build "$1" sightlane_golden
    ctest --test-dir "build/$1" --tests-regex '^sightlane_golden$' --no-tests=error --output-on-failure
}

# The linker keeps one copy of a weak function for all files. If it picks the copy from a file built for AVX,
# older CPUs crash. Only an unoptimised build shows them all. Those in a file's own copy of xsimd's namespace
# cannot be shared, and Clang's terminate stub does no arithmetic.
check_no_weak_code() {
    local objects=("build/$1"/CMakeFiles/sightlane_kernels.dir/kernels/backends/avx*.o) symbols
    symbols=$(nm --demangle --defined-only --print-file-name "${objects[@]}")
    if grep ' W ' <<<"$symbols" | grep -vE '/(\w+)\.cpp\.o:.*sightlane_xsimd_\1::| __clang_call_terminate$'; then
        fail "files with instruction-set flags define the weak functions above, which other files may share"
    fi
    echo "No shared weak functions in ${#objects[@]} files with instruction-set flags"
}

# Sets `outside` to a folder outside the checkout that holds a copy of tests/consumers until the step ends.
go_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cp -r tests/consumers/. "$outside"
}

# check_subproject CMAKE_OPTION...: a game builds the library with its own flags, which must neither change a
# hash nor be joined by ours.
check_subproject() {
    local build=$outside/build
    cmake -S "$outside/subproject" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DSIGHTLANE_WERROR=ON \
        -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_UNITY_BUILD=ON "${runnable_backends[@]}" "$@"
    cmake --build "$build" --parallel "$(cores)"
    "$build/game"

    local game_command
    game_command=$(grep '"command".*/game\.dir/' "$build/compile_commands.json")
    if grep -E -- '-ffp-contract=off|-fno-(fast-math|lto)|-mavx|-fvisibility|-fPIC|xsimd' <<<"$game_command"; then
        fail "the library's flags reach the game"
    fi
    if grep -E '"file".*/(tests|examples|bench)/' "$build/compile_commands.json"; then
        fail "a subproject builds more than the library"
    fi

    cmake -B "$build" -S "$outside/subproject" -DSIGHTLANE_BUILD_TESTS=ON -DSIGHTLANE_QUICK_TEST_BUILD=ON
    cmake --build "$build" --parallel "$(cores)" --target golden
}
