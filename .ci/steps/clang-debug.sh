# shellcheck shell=bash
check_golden clang-debug
check_no_weak_code clang-debug
