cmake_minimum_required(VERSION 3.21)
project(guards CXX)

add_subdirectory(sightlane)
add_executable(guards guards.cpp)
target_link_libraries(guards PRIVATE sightlane::sightlane)
