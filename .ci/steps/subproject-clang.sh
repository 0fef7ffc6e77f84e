# shellcheck shell=bash
# add_subdirectory.
go_outside
check_subproject -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
    "-DSIGHTLANE_FOLDER=$root" "-DGAME_FLAGS=-Ofast;-ffp-contract=fast;-march=native;-fno-exceptions;-fno-rtti"
