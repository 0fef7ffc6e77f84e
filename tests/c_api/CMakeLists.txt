enable_language(C)

sightlane_add_tests(sightlane_c_tests executors_test.cpp failures_test.cpp kernels_test.cpp objects_test.cpp
    runtime_test.cpp shapes_test.cpp structs_test.cpp walls_test.cpp)

# layouts.txt becomes one line of strict.c for each size and offset.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layouts.txt)
file(STRINGS layouts.txt layouts REGEX "^Sl")
set(checks "")
foreach(layout IN LISTS layouts)
    string(REGEX MATCH "^([^ ]+) ([0-9]+)(.*)" layout "${layout}")
    set(struct ${CMAKE_MATCH_1})
    string(APPEND checks "SIZE(${struct}, ${CMAKE_MATCH_2})\n")
    string(REGEX REPLACE " ([^:]+):([0-9]+)" "OFFSET(${struct}, \\1, \\2)\n" offsets "${CMAKE_MATCH_3}")
    string(APPEND checks "${offsets}")
endforeach()
file(CONFIGURE OUTPUT layouts.inc CONTENT "${checks}")

add_executable(sightlane_c_strict strict.c)
set_target_properties(sightlane_c_strict PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(sightlane_c_strict PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
sightlane_warnings(sightlane_c_strict)
if(NOT MSVC)
    target_compile_options(sightlane_c_strict PRIVATE -pedantic-errors -Wstrict-prototypes)
endif()
if(TARGET sightlane_c)
    target_link_libraries(sightlane_c_strict PRIVATE sightlane::sightlane_c)
else()
    target_link_libraries(sightlane_c_strict PRIVATE sightlane::sightlane)
endif()
add_test(NAME sightlane_c_strict COMMAND sightlane_c_strict)

set(exports "")
if(TARGET sightlane_c AND MINGW)
    set(exports -DOBJDUMP=${CMAKE_OBJDUMP} -DLIBRARY=$<TARGET_FILE:sightlane_c>)
elseif(TARGET sightlane_c AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    set(exports -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:sightlane_c>)
endif()
add_test(NAME sightlane_c_symbols
    COMMAND ${CMAKE_COMMAND} ${exports} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)

add_subdirectory(csharp)
