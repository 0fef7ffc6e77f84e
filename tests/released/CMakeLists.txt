# Programs written against 0.1.0. A change that needs one of them edited breaks a user's program too.
enable_language(C)

# Warnings are errors, as they may be for a user, except the one for a member that was added since.
function(released_program name source library)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${library})
    set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    sightlane_warnings(${name})
    if(NOT MSVC)
        target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
    endif()
    add_test(NAME ${name} COMMAND ${name})
endfunction()

set(c_library sightlane::sightlane)
if(TARGET sightlane_c)
    set(c_library sightlane::sightlane_c)
endif()
released_program(released_cpp game.cpp sightlane::sightlane)
released_program(released_c game.c ${c_library})
released_program(released_c_abi game.c ${c_library})
target_compile_definitions(released_c_abi PRIVATE FROZEN_HEADER)

include(${PROJECT_SOURCE_DIR}/cmake/mono.cmake)
if(SIGHTLANE_HAS_CSHARP)
    sightlane_csharp_program(released_csharp Game.cs)
    add_test(NAME released_csharp
        COMMAND ${SIGHTLANE_MONO} released_csharp.exe ${CMAKE_CURRENT_SOURCE_DIR}/csharp_0_1.txt)
endif()
