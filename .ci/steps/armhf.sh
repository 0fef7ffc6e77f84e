# shellcheck shell=bash
check_golden armhf
