# shellcheck shell=bash
# Every test at full size, as a user runs them: g++, Release, each back end this CPU has.
./dev test
