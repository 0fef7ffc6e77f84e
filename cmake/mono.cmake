# C# programs for the tests and the example, under Mono.
find_program(SIGHTLANE_MCS mcs)
find_program(SIGHTLANE_MONO mono)
set(SIGHTLANE_HAS_CSHARP OFF)
if(SIGHTLANE_MCS AND SIGHTLANE_MONO AND TARGET sightlane_c AND NOT CMAKE_CROSSCOMPILING)
    set(SIGHTLANE_HAS_CSHARP ON)
endif()

# The target NAME builds NAME.exe from these sources and the binding. One to a folder.
function(sightlane_csharp_program name)
    # Mono looks for a native library beside the program.
    set(library ${CMAKE_SHARED_LIBRARY_PREFIX}sightlane_c${CMAKE_SHARED_LIBRARY_SUFFIX})
    add_custom_command(OUTPUT ${library} DEPENDS sightlane_c VERBATIM
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:sightlane_c> ${library})

    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE sources)
    list(APPEND sources ${PROJECT_SOURCE_DIR}/bindings/csharp/Sightlane.cs)
    add_custom_command(OUTPUT ${name}.exe DEPENDS ${sources} VERBATIM
        COMMAND ${SIGHTLANE_MCS} -unsafe -optimize -langversion:7 -warnaserror -out:${name}.exe ${sources})
    # By its full path, since CMake would take NAME.exe for the target itself.
    add_custom_target(${name} ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${name}.exe ${library})
endfunction()
