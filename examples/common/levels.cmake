# A program that needs levels includes this file and links sightlane_example_levels. To read OBJ files it links
# sightlane_example_obj, which exists only where tinyobjloader is installed.
include_guard(GLOBAL)

add_library(sightlane_example_levels STATIC)
foreach(source level_files.cpp mesh_levels.cpp text_file.cpp tile_levels.cpp)
    target_sources(sightlane_example_levels PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${source})
endforeach()
target_include_directories(sightlane_example_levels PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(sightlane_example_levels PUBLIC sightlane::sightlane)
sightlane_warnings(sightlane_example_levels)

find_package(tinyobjloader CONFIG QUIET)
if(tinyobjloader_FOUND)
    add_library(sightlane_example_obj STATIC ${CMAKE_CURRENT_LIST_DIR}/obj_file.cpp)
    target_link_libraries(sightlane_example_obj PUBLIC sightlane_example_levels PRIVATE tinyobjloader::tinyobjloader)
    sightlane_warnings(sightlane_example_obj)
endif()
