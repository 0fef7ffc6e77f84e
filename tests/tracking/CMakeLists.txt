sightlane_add_test_folder(
    tracking_model_test.cpp
    tracking_state_test.cpp
    tracking_test.cpp
)
