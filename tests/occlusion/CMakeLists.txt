sightlane_add_test_folder(
    tiles_test.cpp
)
