# shellcheck shell=bash
# Debian's own Python, since another on PATH would not find the package.
need_apt python3-markdown-it
/usr/bin/python3 .ci/check_manual.py
