# shellcheck shell=bash
# It builds on the tree of the wasm step.
./dev play --check
