# PROGRAM succeeds, and prints something that matches EXPECTED. CTest alone checks only one or the other.

execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)

if(NOT output MATCHES "${EXPECTED}")
    message(FATAL_ERROR "The output does not match \"${EXPECTED}\"")
endif()
