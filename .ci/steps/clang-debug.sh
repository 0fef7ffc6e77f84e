# shellcheck shell=bash
configure clang-debug "${runnable_backends[@]}"
check_golden clang-debug
check_no_weak_code clang-debug
