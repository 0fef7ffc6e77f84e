# shellcheck shell=bash
# Every test under Clang, with AddressSanitizer and UndefinedBehaviorSanitizer.
configure sanitize TESTS "${runnable_backends[@]}"
./dev test sanitize
