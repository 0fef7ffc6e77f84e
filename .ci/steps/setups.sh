# shellcheck shell=bash
# Set-ups that must be refused or honoured, and that take no build of the library to check.
need_tools_for clang
need_apt libx11-dev unifdef git
need_tool "$mingw-g++-posix" g++-mingw-w64-x86-64-posix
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

echo "-- A standard library without std::bit_cast, as libc++ 13 is"
mkdir "$outside/old" && touch "$outside/old/bit"
errors=$(cmake -S . -B "$outside/old/build" -G Ninja "-DCMAKE_CXX_FLAGS=-I$outside/old" 2>&1 | grep -A 1 'CMake Error') || true
[[ $errors == *std::bit_cast* && $errors != *Error*Error* ]] || fail "CMake should give one error, and gave: $errors"
if grep -rnP 'ranges::(?!enable_borrowed_range)|views::' include src kernels; then
    fail "the library must build with libc++ 14, which lacks most of std::ranges"
fi

echo "-- The public headers after <windows.h>, with MSVC's /fp:fast and without"
# In C++, MinGW's lacks three macros of Microsoft's. The standard headers come first, since they undefine two.
{
    grep -rhE '^#include <[a-z_.]+>' include | sort -u
    printf '%s\n' '#include <windows.h>' '#define small char' '#define '{min,max}'(a, b) ((a) < (b) ? (a) : (b))'
    (cd include && printf '#include <%s>\n' sightlane/*.h* | grep -v tbb.hpp)
    echo 'static_assert((sightlane::unlimited == FLT_MAX) == FAST && (SL_UNLIMITED == FLT_MAX) == FAST);'
} >"$outside/windows.cpp"
"$mingw-g++-posix" -std=c++20 -fopenmp -Iinclude -fsyntax-only "$outside/windows.cpp" -DFAST=false
"$mingw-g++-posix" -std=c++20 -fopenmp -Iinclude -fsyntax-only "$outside/windows.cpp" -DFAST=true -D_M_FP_FAST

echo "-- No extension of GCC's, and nothing of POSIX, in what MSVC compiles"
# MSVC has __builtin_bit_cast. Names that only GCC and Clang define are undefined here, and other conditions stay.
not_msvc='__builtin_(?!bit_cast)|__(attribute|asm|typeof|extension|restrict|PRETTY_FUNCTION)__|__int128|\[\[(gnu|clang)::'
not_msvc+='|pragma (GCC|clang)|<(unistd|cpuid|x86intrin|sys/\w+)\.h>|\b(ssize_t|M_PI)\b'
as_msvc=(-D_MSC_VER=1930 -D_WIN32 -U__{GNUC,clang,linux,unix,APPLE,EMSCRIPTEN,x86_64,aarch64}__)
while read -r file; do
    unifdef -b -x 2 "${as_msvc[@]}" "$file" >"$outside/as_msvc"
    if grep -nP "$not_msvc" "$outside/as_msvc"; then fail "MSVC cannot compile these lines of $file"; fi
done < <(grep -rlP "$not_msvc" --include='*.[ch]' --include='*.[ch]pp' --exclude-dir=node_modules \
    include src kernels examples tests)

echo "-- A checkout by a Git that writes CRLF"
git -c core.autocrlf=true checkout-index --all --prefix="$outside/crlf/"
"$outside/crlf/dev" help >/dev/null

echo "-- Without micromamba, a command that needs Emscripten says what to install"
# The copy has no build/deps.
errors=$(
    root=$outside/crlf
    source cmake/packages.sh
    have() { [[ $1 != @(micromamba|emcc) ]]; }
    SIGHTLANE_NEED_ALL='' need_tools_for wasm 2>&1
) || true
[[ ${errors##*$'\n'} == *Emscripten*micromamba* ]] || fail "it said: $errors"
