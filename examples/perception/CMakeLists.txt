sightlane_add_example(perception main.cpp OUTPUT main.out)
find_package(Threads REQUIRED)
target_link_libraries(example_perception PRIVATE Threads::Threads)
