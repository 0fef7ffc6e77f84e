# shellcheck shell=bash
# Unoptimised code is where an AVX instruction leaks into the baseline, so the tests run on a CPU without AVX.
check_golden debug
check_no_weak_code debug
build debug sightlane_tests
SIGHTLANE_TEST_SCALE=0.01 qemu-x86_64 -cpu qemu64 build/debug/bin/sightlane_tests
