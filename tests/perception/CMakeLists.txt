sightlane_add_test_folder(
    perception_executors_test.cpp
    perception_memory_test.cpp
    perception_test.cpp
    perception_walls_test.cpp
    perception_worlds_test.cpp
)
