# PROGRAM loads ENet, and beyond that only the system's libraries and scree's own.

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR found
                              UNRESOLVED_DEPENDENCIES_VAR missing)
set(libraries ${found} ${missing})
list(TRANSFORM libraries REPLACE ".*/" "")

if(NOT libraries MATCHES "libenet")
    message(FATAL_ERROR "ENet is not among its libraries, so they were not read: ${libraries}")
endif()

list(FILTER libraries EXCLUDE REGEX "^(ld-.*|lib(enet|scree|c|m|pthread|dl|rt|gcc_s)\\.so.*)$")

if(libraries)
    message(FATAL_ERROR "It needs more than a server should: ${libraries}")
endif()
