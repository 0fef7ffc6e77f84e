# shellcheck shell=bash
# One round of the rows at two sizes, and of every scene: CI checks that the contenders build and give
# the right answers, and judges no time.
./dev bench --effort 0 /32 /10000 /awkward/ >build/ci/bench.txt
tail -n 5 build/ci/bench.txt
