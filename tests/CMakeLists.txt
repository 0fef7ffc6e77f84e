include(${PROJECT_SOURCE_DIR}/cmake/googletest.cmake)
find_package(Threads REQUIRED)

option(SIGHTLANE_QUICK_TEST_BUILD "Compile test code, never the library, with little optimisation" OFF)
if(SIGHTLANE_QUICK_TEST_BUILD AND NOT MSVC)
    add_compile_options($<$<CONFIG:Release>:-O1>)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(sightlane_test_support STATIC ${support_sources})
target_include_directories(sightlane_test_support PUBLIC . ${PROJECT_SOURCE_DIR})
target_link_libraries(sightlane_test_support PUBLIC sightlane::sightlane GTest::gtest Threads::Threads)
sightlane_warnings(sightlane_test_support)
# It replaces operator new, in just the programs that ask for the count.
set_property(SOURCE support/heap.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# These include windows.h, whose macros would reach the files joined after them.
if(WIN32)
    set_property(SOURCE support/guarded.cpp layouts_test.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endif()

# One GoogleTest program, run as one CTest test: an emulator takes longer to start than most tests to run.
function(sightlane_add_tests target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE sightlane_test_support)
    sightlane_warnings(${target})
    # A sanitised test takes longer to optimise than to run. The heavy loops are in the support library.
    if(SIGHTLANE_QUICK_TEST_BUILD AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
        target_compile_options(${target} PRIVATE -O0)
    endif()
    add_test(NAME ${target} COMMAND ${target})
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
sightlane_add_tests(sightlane_tests ${test_sources})

# The hashes stand alone, so that checking one more compiler or flag costs little more than the library.
file(GLOB golden_sources CONFIGURE_DEPENDS golden/*.cpp)
sightlane_add_tests(sightlane_golden ${golden_sources})

# For an emulator that has no operating system to load shared libraries.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(sightlane_golden_static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:sightlane_golden>)
    target_link_libraries(sightlane_golden_static PRIVATE sightlane_test_support)
    target_link_options(sightlane_golden_static PRIVATE -static -no-pie)
endif()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
