# shellcheck shell=bash
# With a package missing, CMake would leave out the files that need it.
need_listed examples/*/packages.txt bench/packages.txt
need_apt libtbb-dev libomp-dev
./dev lint
compile_commands unique-names build/lint
