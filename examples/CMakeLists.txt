# A folder NAME defines the program example_NAME, or a target run_example_NAME when there is more to running it.
# It skips itself when a package in its packages.txt is missing; `./dev example NAME` installs those.
file(GLOB examples CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(example IN LISTS examples)
    cmake_path(GET example PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
