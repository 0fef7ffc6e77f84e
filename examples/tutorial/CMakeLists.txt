sightlane_add_example(tutorial guards.cpp OUTPUT guards.out)
