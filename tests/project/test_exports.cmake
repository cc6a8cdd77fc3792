# Compares the symbols that NM, given OPTION, finds in LIBRARY with the functions that HEADERS declare.

cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${NM} ${OPTION} --defined-only --format=posix ${LIBRARY}
                OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCHALL "[^\n ]+ [A-Za-z] " exported "${listing}")
list(TRANSFORM exported REPLACE " . $" "")

foreach(header ${HEADERS})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nSCREE_API [^(]+" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n](scree_[a-z0-9_]+)$" "\\1")
    list(APPEND declared ${declarations})
endforeach()

if(NOT declared OR NOT exported)
    message(FATAL_ERROR "Found no functions in ${LIBRARY}, or none in ${HEADERS}")
endif()

set(leaked ${exported})
set(missing ${declared})
list(REMOVE_ITEM leaked ${declared})
list(REMOVE_ITEM missing ${exported})

if(leaked OR missing)
    message(FATAL_ERROR "${LIBRARY}\nexports, undeclared: ${leaked}\nlacks, although declared: ${missing}")
endif()
