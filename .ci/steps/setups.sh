# shellcheck shell=bash
# Set-ups that must be refused or honoured, and that take no build of the library to check.
need_tools_for clang
need_apt libx11-dev
go_outside

# expect_one_error TEXT COMMAND...
expect_one_error() {
    local errors
    errors=$("${@:2}" -fsyntax-only 2>&1 | grep 'error:') || true
    [[ $errors == *"$1"* && $errors != *$'\n'* ]] || fail "${*:2} should give one error, about $1, and gave: $errors"
}

for compiler in g++ clang++; do
    header=(-Iinclude -include sightlane/sightlane.hpp -xc++ /dev/null)
    expect_one_error 'need C++20' "$compiler" -std=c++17 "${header[@]}"
    expect_one_error '#undef Status' "$compiler" -std=c++20 -include X11/Xlib.h "${header[@]}"
    printf '#include <X11/Xlib.h>\n#undef Status\n#include <sightlane/sightlane.hpp>\n' |
        "$compiler" -std=c++20 -Iinclude -fsyntax-only -xc++ -
done
expect_one_error '-mfpmath=sse' g++ -std=c++20 -mfpmath=387 -include kernels/isa/compiler.hpp -xc++ /dev/null

echo "-- BUILD_TESTING=OFF, under a generator with several configurations"
cmake -S . -B "$outside/multi" -G 'Ninja Multi-Config' -DBUILD_TESTING=OFF -DSIGHTLANE_BUILD_EXAMPLES=OFF \
    -DSIGHTLANE_BUILD_SHARED=ON
[[ ! -e $outside/multi/tests ]] || fail "BUILD_TESTING=OFF adds the tests"
for file in Release/libsightlane.a Debug/libsightlaned.a Release/libsightlane_c.so Debug/libsightlane_cd.so; do
    grep -qF "$file" "$outside/multi/cmake_install.cmake" || fail "$file is not installed"
done
