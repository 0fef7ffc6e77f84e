# shellcheck shell=bash
# A brief run from a fixed seed, so that a failure repeats.
configure sanitize TESTS
build sanitize sightlane_fuzz
build/sanitize/bin/sightlane_fuzz -seed=1 -max_total_time=15 -artifact_prefix=build/ci/ -verbosity=0 -print_final_stats=1
