# Runs COMMAND, under EMULATOR if there is one, and compares what it prints with hashes.txt.

cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${EMULATOR} ${COMMAND} OUTPUT_VARIABLE printed RESULT_VARIABLE status)

if(status EQUAL 77)
    message("This processor lacks the instruction set.")
    return()
elseif(NOT status EQUAL 0)
    message(FATAL_ERROR "${COMMAND} failed: ${status}")
endif()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/hashes.txt recorded)
string(REGEX MATCHALL "[^\r\n]+" printed "${printed}")

foreach(expected found IN ZIP_LISTS recorded printed)
    if(NOT "${found}" STREQUAL "${expected}")
        message(SEND_ERROR " recorded: ${expected}\n printed:  ${found}")
    endif()
endforeach()
