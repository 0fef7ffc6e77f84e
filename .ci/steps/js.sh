# shellcheck shell=bash
# The npm package as a user gets it. It builds on the tree of the wasm step.
./dev js --check
