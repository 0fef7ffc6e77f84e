# Defines GTest::gtest. A cross build cannot link the host's library, so it compiles the sources.
set(SIGHTLANE_GOOGLETEST_SOURCE_DIR /usr/src/googletest CACHE PATH "GoogleTest's sources, for a cross build")

if(NOT CMAKE_CROSSCOMPILING)
    find_package(GTest QUIET)
endif()
if(NOT TARGET GTest::gtest)
    set(googletest ${SIGHTLANE_GOOGLETEST_SOURCE_DIR}/googletest)
    if(NOT EXISTS ${googletest}/src/gtest-all.cc)
        message(FATAL_ERROR "The tests need GoogleTest. Install it (apt: libgtest-dev), set "
            "SIGHTLANE_GOOGLETEST_SOURCE_DIR to its sources, or pass -DSIGHTLANE_BUILD_TESTS=OFF.")
    endif()
    find_package(Threads REQUIRED)
    add_library(sightlane_googletest STATIC ${googletest}/src/gtest-all.cc)
    target_include_directories(sightlane_googletest SYSTEM PUBLIC ${googletest}/include PRIVATE ${googletest})
    target_link_libraries(sightlane_googletest PUBLIC Threads::Threads)
    # Optimising the test framework takes longer than it saves.
    target_compile_options(sightlane_googletest PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    add_library(GTest::gtest ALIAS sightlane_googletest)
endif()
