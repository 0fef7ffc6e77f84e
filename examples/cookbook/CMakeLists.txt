sightlane_add_example(cookbook main.cpp report.cpp)
