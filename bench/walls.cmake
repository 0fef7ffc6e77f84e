# The walls family, on the examples' levels.
include(../examples/common/levels.cmake)

add_family(walls walls.cpp wall_frames.cpp wall_levels.cpp)
target_link_libraries(bench_walls PUBLIC sightlane_example_levels)
add_peer(walls peers/tile_walks.cpp)
add_peer(walls peers/grid_and_walk.cpp)

# add_walls_package(NAME TARGET [SOURCE]) defines SIGHTLANE_BENCH_NAME where the target exists, and else names it as missing.
macro(add_walls_package name target)
    if(TARGET ${target})
        string(TOUPPER ${name} upper_name)
        target_compile_definitions(bench_walls PRIVATE SIGHTLANE_BENCH_${upper_name})
        target_link_libraries(bench_walls PUBLIC ${target})
        foreach(source ${ARGN})
            add_peer(walls ${source})
        endforeach()
    else()
        list(APPEND missing ${name})
    endif()
endmacro()

find_package(box2d 2.4 CONFIG QUIET)
find_package(embree 3 CONFIG QUIET)
add_walls_package(Box2D box2d::box2d peers/box2d.cpp)
add_walls_package(Embree embree peers/embree.cpp)
add_walls_package(tinyobjloader sightlane_example_obj)
