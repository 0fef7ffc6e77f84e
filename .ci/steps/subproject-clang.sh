# shellcheck shell=bash
# add_subdirectory. Once the library has undone these flags, its files are those of a plain Clang Release build.
go_outside
export CC=clang CXX=clang++
check_subproject -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
    "-DSIGHTLANE_FOLDER=$root" "-DGAME_FLAGS=-Ofast;-ffp-contract=fast;-fno-exceptions;-fno-rtti"
