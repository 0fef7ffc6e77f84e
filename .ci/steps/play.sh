# shellcheck shell=bash
# It builds on the trees of the test and wasm steps.
./dev play --check
