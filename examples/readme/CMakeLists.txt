sightlane_add_example(readme main.cpp OUTPUT main.out)
