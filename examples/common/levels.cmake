# A program that needs levels includes this file and links sightlane_example_levels, which exists only where ICU is
# installed. To read meshes it links sightlane_example_mesh_file, which needs Assimp and nlohmann/json too.
include_guard(GLOBAL)

# .NET brings its own ICU into build/deps. Linking that one would put the folder's other libraries before the system's.
set(usual_ignore_path ${CMAKE_IGNORE_PATH})
list(APPEND CMAKE_IGNORE_PATH ${PROJECT_SOURCE_DIR}/build/deps/include ${PROJECT_SOURCE_DIR}/build/deps/lib)
find_package(ICU QUIET COMPONENTS uc data)
set(CMAKE_IGNORE_PATH ${usual_ignore_path})
if(NOT ICU_FOUND)
    return()
endif()
add_library(sightlane_example_icu INTERFACE)
target_link_libraries(sightlane_example_icu INTERFACE ICU::uc ICU::data)

add_library(sightlane_example_levels STATIC)
foreach(source level_files.cpp mesh_levels.cpp text_file.cpp tile_levels.cpp)
    target_sources(sightlane_example_levels PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${source})
endforeach()
target_include_directories(sightlane_example_levels PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(sightlane_example_levels PUBLIC sightlane::sightlane PRIVATE sightlane_example_icu)
sightlane_warnings(sightlane_example_levels)

find_package(assimp CONFIG QUIET)
find_package(nlohmann_json 3.11 CONFIG QUIET)
if(assimp_FOUND AND nlohmann_json_FOUND)
    add_library(sightlane_example_mesh_file STATIC
        ${CMAKE_CURRENT_LIST_DIR}/mesh_file.cpp ${CMAKE_CURRENT_LIST_DIR}/polygon.cpp)
    target_link_libraries(sightlane_example_mesh_file
        PUBLIC sightlane_example_levels PRIVATE assimp::assimp nlohmann_json::nlohmann_json)
    sightlane_warnings(sightlane_example_mesh_file)
endif()
