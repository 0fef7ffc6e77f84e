# shellcheck shell=bash
configure clang-debug "${runnable_backends[@]}" "-DCMAKE_CXX_FLAGS=-fsanitize=undefined -fno-sanitize-recover=all"
check_golden clang-debug
check_no_weak_code clang-debug
