# WebAssembly with the Emscripten on PATH, run under node: what `emcmake cmake` sets up, for a preset. Later runs
# in the same build tree need no PATH.
find_program(SIGHTLANE_EM_CONFIG em-config REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SIGHTLANE_EM_CONFIG)
execute_process(COMMAND ${SIGHTLANE_EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_folder
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_folder}/cmake/Modules/Platform/Emscripten.cmake)
