sightlane_add_test_folder(
    explain_test.cpp
    indexed_test.cpp
    sums_arguments_test.cpp
    sums_test.cpp
)
