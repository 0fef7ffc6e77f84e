# shellcheck shell=bash
./dev lint
