cmake_minimum_required(VERSION 3.21)
project(game CXX)

# The package accepts a request for an earlier minor version.
find_package(sightlane 0.2 REQUIRED)

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE sightlane::sightlane)
