sightlane_add_example(walls main.cpp)
