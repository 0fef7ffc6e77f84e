# The tests that run on real threads, apart so that ThreadSanitizer has little to build.
sightlane_add_tests(sightlane_thread_tests
    failure_test.cpp
    fog_test.cpp
    perception_test.cpp
    sums_test.cpp
    tracking_test.cpp
    walls_test.cpp
)

# ThreadSanitizer cannot see the locks inside these two runtimes, and would report races that are none.
if(CMAKE_CROSSCOMPILING OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    return()
endif()
find_package(TBB 2021 QUIET CONFIG)
if(TBB_FOUND)
    target_sources(sightlane_thread_tests PRIVATE adapters/tbb_test.cpp)
    target_link_libraries(sightlane_thread_tests PRIVATE TBB::tbb)
else()
    message(STATUS "Not testing sightlane/tbb.hpp: oneTBB is not installed (apt: libtbb-dev)")
endif()
find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
    target_sources(sightlane_thread_tests PRIVATE adapters/openmp_test.cpp)
    target_link_libraries(sightlane_thread_tests PRIVATE OpenMP::OpenMP_CXX)
else()
    message(STATUS "Not testing sightlane/openmp.hpp: the compiler has no OpenMP (apt: libomp-dev)")
endif()
