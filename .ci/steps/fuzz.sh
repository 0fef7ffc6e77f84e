# shellcheck shell=bash
# An input that fails is left in build/sanitize/tests/fuzz.
configure sanitize TESTS
build sanitize run_fuzzers
