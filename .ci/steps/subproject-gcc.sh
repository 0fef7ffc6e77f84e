# shellcheck shell=bash
# FetchContent, from a repository that holds the working tree as it is now.
need_tools_for release
need_tool git git
go_outside
git init --quiet --initial-branch=main "$outside/origin"
git --git-dir="$outside/origin/.git" --work-tree=. add --all
git -C "$outside/origin" -c user.name=CI -c user.email= commit --quiet --no-gpg-sign --message=Snapshot
check_subproject "$outside/build" -DCMAKE_CXX_COMPILER=g++ "-DSIGHTLANE_URL=file://$outside/origin" \
    "-DGAME_FLAGS=-ffast-math;-march=native;-fno-exceptions;-fno-rtti"
