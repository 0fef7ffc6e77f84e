include(../common/svg.cmake)
add_executable(example_pictures cone.cpp drawing.cpp fog.cpp gain_cone.cpp main.cpp meter.cpp walls.cpp)
target_link_libraries(example_pictures PRIVATE sightlane::sightlane sightlane_example_svg)
sightlane_warnings(example_pictures)

if(SIGHTLANE_BUILD_TESTS)
    add_test(NAME pictures_in_docs COMMAND ${CMAKE_COMMAND} -DDOCS=${PROJECT_SOURCE_DIR}/docs
        "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DPROGRAM=$<TARGET_FILE:example_pictures>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.cmake)
endif()
