# shellcheck shell=bash
# One iteration of each benchmark: CI checks that they build and run, and judges no time.
./dev bench --benchmark_min_time=0 >build/ci/bench.txt
tail -n 5 build/ci/bench.txt
