# shellcheck shell=bash
# Every test at full size, as a user runs them: g++, Release, each back end this CPU has.
need_apt libtbb-dev
./dev test
check_sources compiled build/quick '*_test.cpp' tests
