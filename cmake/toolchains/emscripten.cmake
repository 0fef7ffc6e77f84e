# WebAssembly with the Emscripten on PATH, run under node: what `emcmake cmake` sets up, for a preset.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_folder
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten_folder}/cmake/Modules/Platform/Emscripten.cmake)
