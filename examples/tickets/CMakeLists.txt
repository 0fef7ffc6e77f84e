sightlane_add_example(tickets main.cpp OUTPUT main.out)
