sightlane_add_test_folder(
    indexed_test.cpp
    sums_arguments_test.cpp
    sums_test.cpp
)
