sightlane_add_test_folder(
    buffers_test.cpp
    compile_traps_test.cpp
    cpu_test.cpp
    failure_test.cpp
    runtime_test.cpp
    tasks_test.cpp
    unlimited_test.cpp
)

add_test(NAME sightlane_causes COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_causes.cmake)
