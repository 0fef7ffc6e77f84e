sightlane_add_test_folder(
    outline_shape_test.cpp
    outline_sight_test.cpp
    outline_state_test.cpp
)
