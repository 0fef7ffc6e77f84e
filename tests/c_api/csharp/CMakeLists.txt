include(${PROJECT_SOURCE_DIR}/cmake/mono.cmake)
if(NOT SIGHTLANE_HAS_CSHARP)
    return()
endif()

add_executable(sightlane_csharp_answers answers.cpp ../../support/random.cpp)
target_include_directories(sightlane_csharp_answers PRIVATE ../..)
target_link_libraries(sightlane_csharp_answers PRIVATE sightlane::sightlane)
sightlane_warnings(sightlane_csharp_answers)

sightlane_csharp_program(sightlane_csharp BindingTests.cs CollectionTests.cs FailureTests.cs IdiomTests.cs
    KernelSweep.cs LifetimeTests.cs ObjectSweep.cs Scene.cs ShapeTests.cs StridedTests.cs)
add_dependencies(sightlane_csharp sightlane_csharp_answers)
add_test(NAME sightlane_csharp
    COMMAND ${SIGHTLANE_MONO} sightlane_csharp.exe ${PROJECT_SOURCE_DIR}/include/sightlane/c
        ${CMAKE_CURRENT_SOURCE_DIR}/../layouts.txt $<TARGET_FILE:sightlane_csharp_answers>)
