enable_language(C)

add_executable(example_c main.c)
set_target_properties(example_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
sightlane_warnings(example_c)

# Both libraries hold the C API.
if(TARGET sightlane_c)
    target_link_libraries(example_c PRIVATE sightlane::sightlane_c)
else()
    target_link_libraries(example_c PRIVATE sightlane::sightlane)
endif()
