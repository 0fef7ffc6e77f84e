# shellcheck shell=bash
./dev test neon
