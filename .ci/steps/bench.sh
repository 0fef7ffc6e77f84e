# shellcheck shell=bash
# CI checks that the contenders build and give the right answers, and judges no time. So it runs each once: every
# kernel at two sizes, and every scene at a size that takes no more than a few seconds.
./dev bench --effort 0 /32 /10000 /awkward/ \
    --regex '^/search/.*/[234]000/' --regex '^/search/(roads|towers).*/100000/' >build/ci/bench.txt
tail -n 5 build/ci/bench.txt
