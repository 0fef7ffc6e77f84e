# usage: cmake -DDOCS=FOLDER [-DEMULATOR=COMMAND] -DPROGRAM=FILE -P check_docs.cmake
# Fails unless each picture that the program draws is in the folder, byte for byte.
cmake_minimum_required(VERSION 3.21...3.31)

set(drawn ${CMAKE_CURRENT_BINARY_DIR}/drawn)
file(REMOVE_RECURSE ${drawn})
file(MAKE_DIRECTORY ${drawn})
execute_process(COMMAND ${EMULATOR} ${PROGRAM} WORKING_DIRECTORY ${drawn} OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCHALL "[^ ]+\\.svg" names "${said}")
if(NOT names)
    message(FATAL_ERROR "${PROGRAM} named no picture")
endif()
foreach(name IN LISTS names)
    execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files ${drawn}/${name} ${DOCS}/${name} RESULT_VARIABLE differs)
    if(differs)
        message(SEND_ERROR "docs/${name} is not what the example draws now. Redraw it, and look at the result:\n"
            "  cd docs && ../dev example pictures")
    endif()
endforeach()
