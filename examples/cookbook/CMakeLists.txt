add_executable(example_cookbook main.cpp report.cpp)
target_link_libraries(example_cookbook PRIVATE sightlane::sightlane)
sightlane_warnings(example_cookbook)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME example_cookbook COMMAND example_cookbook)
    foreach(page README.md docs/cookbook.md docs/demo.md)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${page})
            cmake_path(GET page STEM name)
            add_test(NAME code_in_${name} COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/${page}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/../common/check_code_blocks.cmake)
        endif()
    endforeach()
endif()
