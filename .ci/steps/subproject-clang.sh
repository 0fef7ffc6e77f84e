# shellcheck shell=bash
# add_subdirectory. Once the library has undone these flags, its files are those of a plain Clang Release build.
need_tools_for clang
need_apt lld llvm libgtest-dev libbenchmark-dev
go_outside
export CC=clang CXX=clang++

# The copy's path has a space, a glob's brackets and the sign that configure_file substitutes at.
checkout="$outside/me@corp [old]/job@2"
mkdir -p "$checkout"
find_sources -true | xargs -0 cp --parents --target-directory="$checkout"

echo "-- As the top project, the copy lists every file of the library, and finds its tests"
cmake -S "$checkout" -B "$checkout/build/top" -G Ninja -DSIGHTLANE_BUILD_SHARED=ON -DSIGHTLANE_BUILD_BENCHMARKS=ON
check_sources listed "$checkout/build/top" '*.cpp' "$checkout/src" "$checkout/kernels"
ctest --test-dir "$checkout/build/top" --tests-regex '^(code_in_|sightlane_c_symbols)' --no-tests=error \
    --output-on-failure

echo "-- As a subproject"
check_subproject "$checkout/build/game" -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
    "-DSIGHTLANE_FOLDER=$checkout" "-DGAME_FLAGS=-Ofast;-ffp-contract=fast;-fno-exceptions;-fno-rtti"
