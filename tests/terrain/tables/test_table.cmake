# The file TABLE is what the program GENERATOR prints.

execute_process(COMMAND ${GENERATOR} OUTPUT_VARIABLE generated COMMAND_ERROR_IS_FATAL ANY)
file(READ ${TABLE} committed)

if(NOT generated STREQUAL committed)
    message(FATAL_ERROR "${TABLE} is not what ${GENERATOR} prints")
endif()
