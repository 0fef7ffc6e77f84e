find_program(SIGHTLANE_MCS mcs)
find_program(SIGHTLANE_MONO mono)
if(NOT SIGHTLANE_MCS OR NOT SIGHTLANE_MONO OR NOT TARGET sightlane_c OR CMAKE_CROSSCOMPILING)
    message(STATUS "Skipping the csharp example: it needs Mono's mcs, SIGHTLANE_BUILD_SHARED and a native build")
    return()
endif()

add_executable(example_csharp_twin twin.cpp)
target_link_libraries(example_csharp_twin PRIVATE sightlane::sightlane)
sightlane_warnings(example_csharp_twin)

# Mono looks for a native library beside the program.
set(library ${CMAKE_SHARED_LIBRARY_PREFIX}sightlane_c${CMAKE_SHARED_LIBRARY_SUFFIX})
add_custom_command(OUTPUT ${library} DEPENDS sightlane_c VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:sightlane_c> ${library})

function(csharp_program name)
    set(sources ${ARGN} ${PROJECT_SOURCE_DIR}/bindings/csharp/Sightlane.cs)
    add_custom_command(OUTPUT ${name}.exe DEPENDS ${sources} VERBATIM
        COMMAND ${SIGHTLANE_MCS} -unsafe -optimize -langversion:7 -warnaserror -out:${name}.exe ${sources})
endfunction()

set(tests ${PROJECT_SOURCE_DIR}/tests/c_api)
csharp_program(Game ${CMAKE_CURRENT_SOURCE_DIR}/Game.cs ${CMAKE_CURRENT_SOURCE_DIR}/Program.cs)
csharp_program(BindingTests ${tests}/BindingTests.cs)

# The binding's tests run here because this is where Mono is sure to be installed.
add_custom_target(run_example_csharp
    COMMAND ${SIGHTLANE_MONO} BindingTests.exe ${PROJECT_SOURCE_DIR}/include/sightlane/c ${tests}/layouts.txt
    COMMAND ${SIGHTLANE_MONO} Game.exe $<TARGET_FILE:example_csharp_twin>
    DEPENDS BindingTests.exe Game.exe ${library} example_csharp_twin
    USES_TERMINAL VERBATIM)
