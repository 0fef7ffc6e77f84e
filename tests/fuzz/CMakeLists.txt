if(NOT SIGHTLANE_FUZZ)
    return()
endif()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "SIGHTLANE_FUZZ needs Clang's libFuzzer: configure with --preset fuzz.")
endif()

# Coverage comes from src/ alone: the kernels hardly branch, and tracing them would leave few runs a second.
target_compile_options(sightlane PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
target_link_options(sightlane INTERFACE -fsanitize=fuzzer-no-link)

# Only the support code that it uses, none of which needs GoogleTest.
file(GLOB world_sources CONFIGURE_DEPENDS ../support/world*.cpp)
add_executable(sightlane_fuzz
    perception_fuzz.cpp ${world_sources} ../support/executors.cpp ../support/random.cpp ../support/sight.cpp)
target_include_directories(sightlane_fuzz PRIVATE ..)
target_link_libraries(sightlane_fuzz PRIVATE sightlane::sightlane Threads::Threads)
target_link_options(sightlane_fuzz PRIVATE -fsanitize=fuzzer)
sightlane_warnings(sightlane_fuzz)
