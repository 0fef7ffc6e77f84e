# shellcheck shell=bash
# CI checks that the contenders build and give the right answers, and judges no time. So it runs each once: every
# kernel at two sizes, and every scene at a size that takes no more than a few seconds.
./dev bench --effort 0 /32 /10000 /awkward/ \
    --regex '^/search/.*/[234]000/' --regex '^/search/(roads|towers).*/100000/' >build/ci/bench.txt
tail -n 5 build/ci/bench.txt

echo "-- Embree 4, which newer systems have in place of 3"
need_conda_in "$deps/toolchains/embree4" embree=4
cmake --preset release -B build/embree4 -DBUILD_TESTING=OFF -DSIGHTLANE_BUILD_EXAMPLES=OFF -DCMAKE_BUILD_TYPE=None \
    -DSIGHTLANE_BUILD_BENCHMARKS=ON -Dembree_DIR="$(echo "$deps"/toolchains/embree4/lib/cmake/embree-4*)"
grep -q EMBREE_VERSION=4 build/embree4/compile_commands.json || fail "the benchmark does not take Embree 4"
build embree4 bench/CMakeFiles/bench_walls.dir/peers/embree{,_shapes}.cpp.o
