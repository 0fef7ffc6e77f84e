# shellcheck shell=bash
# The hashes with AVX-512: natively on a CPU that has it, where the other steps cover it too, and otherwise under
# Bochs, since qemu cannot run it.
need_apt libgtest-dev
configure release TESTS -DSIGHTLANE_AVX512=ON
build release sightlane_golden_static

emulator=()
if ! grep -qw avx512vl /proc/cpuinfo; then
    need_apt bochs bochs-term bochsbios vgabios python3
    emulator=(python3 .ci/bochs/run.py)
fi
"${emulator[@]}" build/release/bin/sightlane_golden_static | tee build/ci/avx512.txt
grep -q '^Back ends:.* avx512' build/ci/avx512.txt || fail "the library did not offer AVX-512"
