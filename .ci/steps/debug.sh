# shellcheck shell=bash
check_golden debug
check_no_weak_code debug

# Unoptimised code is where an AVX instruction leaks into the baseline, so tests also run on a CPU without AVX.
# The whole suite would take many minutes there; these call every kernel and both kinds of perception query.
build debug sightlane_tests
tests=(
    'Backend.*' 'Buffers.*' 'Cone.*' 'FloatMode.*' 'KernelIdentity.*' 'KernelSameness.Position*' 'KnownAnswers.*'
    'Layouts.*' 'Masks.*' 'Prompt.*' 'Selection.*' Perception.FindsATargetAcrossZeroOnce
    Perception.NearestAreTheTrueNearest
)
for pattern in "${tests[@]}"; do
    [[ $(build/debug/bin/sightlane_tests --gtest_list_tests "--gtest_filter=$pattern") == *$'\n  '* ]] ||
        fail "no test matches $pattern"
done
need_tool qemu-x86_64 qemu-user
SIGHTLANE_TEST_SCALE=0.01 qemu-x86_64 -cpu qemu64 build/debug/bin/sightlane_tests \
    "--gtest_filter=$(IFS=: && echo "${tests[*]}")"
