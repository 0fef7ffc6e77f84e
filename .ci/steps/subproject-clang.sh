# shellcheck shell=bash
# add_subdirectory, with the newest Clang and CMake. Once the library has undone the game's flags, its files are
# those of a Clang Release build on hardened libc++.
need_tools_for release
need_apt libgtest-dev libbenchmark-dev libcli11-dev
go_outside

# The copy lies in the tutorial's project, whose path has a space, a glob's brackets and the sign that
# configure_file substitutes at.
tutorial="$outside/me@corp [old]/job@2"
checkout=$tutorial/sightlane
mkdir -p "$checkout"
cp tests/consumers/tutorial/CMakeLists.txt examples/tutorial/guards.cpp "$tutorial"
find_sources -true | xargs -0 cp --parents --target-directory="$checkout"

echo "-- As the top project, the copy lists every file of the library, and finds its tests"
cmake -S "$checkout" -B "$checkout/build/top" -G Ninja -DSIGHTLANE_BUILD_BENCHMARKS=ON
check_sources listed "$checkout/build/top" '*.cpp' "$checkout/src" "$checkout/kernels"
ctest --test-dir "$checkout/build/top" --tests-regex '^sightlane_c_symbols' --no-tests=error --output-on-failure

echo "-- As a subproject"
use_toolchain clang clangxx=23 libcxx-devel cmake=4
export CC=clang CXX=clang++ CXXFLAGS="-stdlib=libc++ -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
# A scan for modules would fail. So would the link, if -flto had reached an object of the library.
check_subproject "$checkout/build/game" "-DTUTORIAL_FOLDER=$tutorial" -DCMAKE_CXX_COMPILER_CLANG_SCAN_DEPS=false \
    "-DGAME_FLAGS=-ffast-math;-ffp-contract=fast;-Werror;-flto;-fno-exceptions;-fno-rtti" -DPROGRAM_FLAGS=-fno-lto
"$checkout/build/game/tutorial/guards" | diff - examples/tutorial/guards.out
