sightlane_add_example(moving main.cpp)
