# shellcheck shell=bash
check_golden neon-clang
