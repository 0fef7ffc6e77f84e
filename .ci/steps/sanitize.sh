# shellcheck shell=bash
# Every test under Clang, with AddressSanitizer and UndefinedBehaviorSanitizer.
need_apt libgtest-dev
configure sanitize TESTS "${runnable_backends[@]}"
./dev test sanitize
