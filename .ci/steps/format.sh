# shellcheck shell=bash
./dev format --check
need_tool shellcheck shellcheck
# The steps use variables that common.sh sets.
shellcheck --external-sources dev bindings/*.sh bindings/{godot,js,js/*}/*.sh cmake/*.sh .ci/run .ci/run_steps
shellcheck --external-sources --exclude=SC2154 .ci/common.sh .ci/steps/*.sh
