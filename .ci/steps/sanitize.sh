# shellcheck shell=bash
# Every test under Clang, with AddressSanitizer and UndefinedBehaviorSanitizer.
./dev test sanitize
