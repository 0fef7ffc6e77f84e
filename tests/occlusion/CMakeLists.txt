sightlane_add_test_folder(
    tiles_test.cpp
    tree_answers_test.cpp
    tree_levels_test.cpp
)
