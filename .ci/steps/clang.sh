# shellcheck shell=bash
check_golden clang
