include(../common/levels.cmake)
include(../common/svg.cmake)
include(CheckCXXCompilerFlag)

add_library(sightlane_rts STATIC frame.cpp picture.cpp plain_frame.cpp world.cpp)
target_link_libraries(sightlane_rts PUBLIC sightlane_example_levels sightlane_example_svg)
sightlane_warnings(sightlane_rts)

# The plain loops get their best shot: every instruction that this CPU has.
check_cxx_compiler_flag(-march=native sightlane_has_march_native)
if(sightlane_has_march_native)
    set_source_files_properties(plain_frame.cpp PROPERTIES
        COMPILE_OPTIONS "-march=native;-ffp-contract=fast;-fno-math-errno" SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_executable(example_rts main.cpp)
target_link_libraries(example_rts PRIVATE sightlane_rts)
sightlane_warnings(example_rts)

if(SIGHTLANE_BUILD_TESTS)
    sightlane_add_tests(rts_tests rts_test.cpp)
    target_link_libraries(rts_tests PRIVATE sightlane_rts)
endif()
