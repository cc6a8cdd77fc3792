# cmake -DMODULE=<file> -DLIMIT=<bytes> -P check_size.cmake: fails unless gzip brings the module under the limit.

execute_process(COMMAND gzip INPUT_FILE ${MODULE} OUTPUT_FILE ${MODULE}.gz COMMAND_ERROR_IS_FATAL ANY)
file(SIZE ${MODULE}.gz size)
file(REMOVE ${MODULE}.gz)

if(size GREATER_EQUAL LIMIT)
    message(FATAL_ERROR "${MODULE} takes ${size} bytes gzipped, and must take fewer than ${LIMIT}.")
endif()

message(STATUS "${MODULE} takes ${size} bytes gzipped")
