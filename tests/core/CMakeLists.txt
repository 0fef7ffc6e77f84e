sightlane_add_test_folder(
    buffers_test.cpp
    compile_traps_test.cpp
    runtime_test.cpp
    tasks_test.cpp
    unlimited_test.cpp
)
