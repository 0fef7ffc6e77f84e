# shellcheck shell=bash
need_apt libgtest-dev
configure thread TESTS "${runnable_backends[@]}"
build thread sightlane_thread_tests
SIGHTLANE_TEST_SCALE=0.02 ctest --test-dir build/thread --tests-regex thread --no-tests=error --output-on-failure
