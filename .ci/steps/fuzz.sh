# shellcheck shell=bash
# A brief run from a fixed seed, so that a failure repeats.
configure fuzz TESTS
build fuzz sightlane_fuzz
build/fuzz/bin/sightlane_fuzz -seed=1 -max_total_time=15 -artifact_prefix=build/ci/ -verbosity=0 -print_final_stats=1
