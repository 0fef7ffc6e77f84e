enable_language(C)

# Both libraries hold the C API.
add_executable(example_c main.c)
target_link_libraries(example_c PRIVATE $<IF:$<TARGET_EXISTS:sightlane_c>,sightlane_c,sightlane>)
sightlane_warnings(example_c)

sightlane_add_example(c_first first.c OUTPUT first.out)
set_target_properties(example_c example_c_first PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
