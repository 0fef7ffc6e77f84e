# With Emscripten, the target playground_page puts the page in the build tree's playground folder. Elsewhere the
# same game is a program that prints the hash which the page must match.
include(../common/levels.cmake)

add_executable(example_playground crowd.cpp exports.cpp game.cpp level.cpp)
target_link_libraries(example_playground PRIVATE sightlane_example_levels)
sightlane_warnings(example_playground)

if(NOT EMSCRIPTEN)
    target_sources(example_playground PRIVATE main.cpp)
    return()
endif()

set(site ${PROJECT_BINARY_DIR}/playground)
set_target_properties(example_playground PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY ${site})
# The map reader throws. The code is optimised as it is compiled; doing so again in the link takes a minute.
target_compile_options(sightlane_example_levels PUBLIC -fwasm-exceptions)
target_link_options(example_playground PRIVATE -fwasm-exceptions -O1 --no-entry -sALLOW_MEMORY_GROWTH -sASSERTIONS=0
    -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=UTF8ToString)

add_custom_target(playground_page
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/page ${site}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/THIRD_PARTY_NOTICES.md ${site} VERBATIM)
add_dependencies(playground_page example_playground)
