# shellcheck shell=bash
# The other steps cover AVX-512 on a CPU that has it. Elsewhere SIGHTLANE_AVX512_RUNNER may name a command that
# runs a static program on an emulated one, under Bochs.
configure release TESTS
build release sightlane_golden_static
golden=build/release/bin/sightlane_golden_static
runner=${SIGHTLANE_AVX512_RUNNER:-../shared/tools/avx512/run}

if [[ $("$golden" --gtest_list_tests) == *"Back ends:"*" avx512"* ]]; then
    echo "AVX-512 runs natively here"
elif grep -qw avx512vl /proc/cpuinfo; then
    fail "this CPU has AVX-512, and the library does not offer it"
elif [[ -f $runner ]]; then
    need_apt bochs bochs-term bochsbios vgabios python3
    bash "$runner" "$golden" 600 | tee build/ci/avx512.txt
    grep -q 'Back ends:.* avx512' build/ci/avx512.txt
else
    echo "SKIPPED: this CPU lacks AVX-512, and SIGHTLANE_AVX512_RUNNER names no emulator"
fi
