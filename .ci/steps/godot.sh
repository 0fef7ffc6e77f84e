# shellcheck shell=bash
# The add-on as a user gets it, in Godot itself. Its C++ is linted here, since that needs Godot's header.
./dev godot --check
need_tool clang-tidy clang-tidy
clang-tidy --quiet bindings/godot/native/*.cpp bindings/godot/tests/twin.cpp -- -std=c++20 -Iinclude \
    -isystem build/godot/interface -isystem build/quick/bindings/godot
