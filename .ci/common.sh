# shellcheck shell=bash
# What every step starts from: ./dev's functions, and these.
# shellcheck source=dev
source ./dev
shopt -s inherit_errexit
export SIGHTLANE_NEED_ALL=1

# The cache is the user's own, so it outlasts a checkout. With paths made relative, trees that compile a file alike
# share its object. In depend mode a miss costs no second run of the preprocessor.
need_tool ccache ccache
export SIGHTLANE_CCACHE=1 CCACHE_BASEDIR=$root CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1

# Compiling AVX-512 takes a sixth of a build. Where it cannot run, only the steps that inspect or emulate it do.
runnable_backends=(-DSIGHTLANE_AVX512="$(grep -qw avx512vl /proc/cpuinfo && echo ON || echo OFF)")

# The hashes alone, under one more compiler, build type or CPU.
check_golden() {
    need_apt libgtest-dev
    configure "$1" TESTS
    build "$1" sightlane_golden
    ctest --test-dir "build/$1" --tests-regex '^sightlane_golden$' --no-tests=error --output-on-failure
}

check_no_weak_code() { compile_commands no-weak-code "build/$1"; }

# check_sources listed|compiled BUILD_TREE NAME_PATTERN FOLDER...: sources are listed by hand, and a test that is
# on no list would never fail.
check_sources() {
    local files
    readarray -d '' files < <(find "${@:4}" -name "$3" -print0)
    wait $!
    compile_commands "$1" "$2" "${files[@]}"
}

# Sets `outside` to a folder outside the checkout that holds a copy of tests/consumers until the step ends.
go_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cp -r tests/consumers/. "$outside"
}

# check_subproject BUILD_TREE CMAKE_OPTION...: a game builds the library with its own flags, which must neither
# change a hash nor be joined by ours.
check_subproject() {
    local build=$1
    shift
    need_apt libgtest-dev
    cmake -S "$outside/subproject" -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DSIGHTLANE_WERROR=ON \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_UNITY_BUILD=ON "${runnable_backends[@]}" "$@"
    cmake --build "$build" --parallel "$(jobs_at_once)"
    "$build/game"
    "$build/strict_game"

    local game_command
    game_command=$(grep '"command".*/game\.dir/' "$build/compile_commands.json")
    if grep -E -- '-ffp-contract=off|-fno-(fast-math|math-errno)|-Wno-|-mavx|-fvisibility|-fPIC|xsimd' <<<"$game_command"; then
        fail "the library's flags reach the game"
    fi
    if grep -E '"file".*/(tests|examples|bench)/' "$build/compile_commands.json"; then
        fail "a subproject builds more than the library"
    fi

    # Debian's GoogleTest was built for another standard library.
    cmake -B "$build" -S "$outside/subproject" -DSIGHTLANE_BUILD_TESTS=ON -DSIGHTLANE_QUICK_TEST_BUILD=ON \
        -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON
    cmake --build "$build" --parallel "$(jobs_at_once)" --target golden
}
