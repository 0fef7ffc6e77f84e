# shellcheck shell=bash
check_golden i686
