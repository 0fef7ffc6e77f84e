# shellcheck shell=bash
check_golden i686

# Unoptimised code returns floats through x87, which changes a word that looks like a signalling NaN. Debug
# information would only slow the build.
configure i686-debug TESTS -DCMAKE_CXX_FLAGS_DEBUG=-O0
build i686-debug sightlane_golden
golden=build/i686-debug/bin/sightlane_golden
# Under qemu the whole program takes minutes, so a machine that cannot run it checks the tests that move words.
if "$golden" --gtest_list_tests &>/dev/null; then
    "$golden"
else
    qemu-i386 "$golden" --gtest_filter='Golden.Masks:Golden.Copies:Golden.Fog:Golden.Tiles:Golden.Words*'
fi
