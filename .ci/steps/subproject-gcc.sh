# shellcheck shell=bash
# FetchContent with the newest GCC, from a repository that holds the working tree as it is now.
need_tools_for release
need_tool git git
use_toolchain gcc gxx_linux-64=16
export CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++
go_outside
git init --quiet --initial-branch=main "$outside/origin"
git --git-dir="$outside/origin/.git" --work-tree=. add --all
git -C "$outside/origin" -c user.name=CI -c user.email= commit --quiet --no-gpg-sign --message=Snapshot
check_subproject "$outside/build" -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON "-DSIGHTLANE_URL=file://$outside/origin" \
    -DSIGHTLANE_UNITY_BUILD=ON "-DGAME_FLAGS=-Ofast;-march=native;-fno-exceptions;-fno-rtti"
