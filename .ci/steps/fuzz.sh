# shellcheck shell=bash
# An input that fails is left in build/sanitize/tests/fuzz.
need_apt libgtest-dev
configure sanitize TESTS "${runnable_backends[@]}"
check_sources compiled build/sanitize '*_fuzz.cpp' tests
build sanitize run_fuzzers
