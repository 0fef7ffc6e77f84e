# shellcheck shell=bash
# One round of each row: CI checks that the contenders build and give the right answers, and judges no time.
./dev bench --effort 0 >build/ci/bench.txt
tail -n 5 build/ci/bench.txt
