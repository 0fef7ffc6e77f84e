sightlane_add_test_folder(
    fog_test.cpp
    grid_state_test.cpp
    terrain_test.cpp
    tiles_test.cpp
    tree_answers_test.cpp
    tree_levels_test.cpp
)
