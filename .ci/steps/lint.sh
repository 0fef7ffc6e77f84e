# shellcheck shell=bash
# The code that users compile or copy. `./dev lint` adds the tests and benchmarks, at three times the cost.
./dev lint src/*.cpp src/*/*.cpp kernels/backends/*.cpp examples/*/*.cpp
