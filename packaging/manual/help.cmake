# Reading what the scree command's --help prints.

# A list would take a semicolon or a bracket for its own, so others stand in for them until the text is written.
string(ASCII 1 semicolon)
string(ASCII 2 opening_bracket)
string(ASCII 3 closing_bracket)

function(read_help variable)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\r" "" text "${text}")
    string(REPLACE ";" ${semicolon} text "${text}")
    string(REPLACE "[" ${opening_bracket} text "${text}")
    string(REPLACE "]" ${closing_bracket} text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(restore_punctuation variable)
    string(REPLACE ${semicolon} ";" text "${${variable}}")
    string(REPLACE ${opening_bracket} "[" text "${text}")
    string(REPLACE ${closing_bracket} "]" text "${text}")
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(read_commands variable)
    read_help(text)
    string(REGEX MATCHALL "\n  scree [a-z]+ " commands "${text}")
    list(TRANSFORM commands REPLACE "\n  scree ([a-z]+) " "\\1")
    set(${variable} ${commands} PARENT_SCOPE)
endfunction()

# Sets `arguments`, `purpose`, its first line `summary`, and `options`, a list for read_option.
function(read_command command)
    read_help(text ${command})

    if(NOT text MATCHES "^Usage: scree ${command} ([^\n]+)\n\n(([^\n]+).*)\n\n(  -.*)\n$")
        message(FATAL_ERROR "The help of scree ${command} is not a usage, a purpose and options:\n${text}")
    endif()

    set(arguments "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(purpose "${CMAKE_MATCH_2}" PARENT_SCOPE)
    set(summary "${CMAKE_MATCH_3}" PARENT_SCOPE)

    # A long option's help has a line of its own.
    string(REGEX REPLACE "\n   +" "  " options "${CMAKE_MATCH_4}")
    string(REPLACE "\n" ";" options "${options}")
    set(options "${options}" PARENT_SCOPE)
endfunction()

# Sets the list `names`, `value`, `help`, the list `choices`, and `takes`: nothing, file, folder, choice or text.
function(read_option line)
    if(NOT line MATCHES "^  (-[-a-z]+(, -[-a-z]+)?) ([^ ]*) +([^ ].*)$")
        message(FATAL_ERROR "This is no option's help: ${line}")
    endif()

    string(REPLACE ", " ";" names "${CMAKE_MATCH_1}")
    set(value "${CMAKE_MATCH_3}")
    set(help "${CMAKE_MATCH_4}")
    string(REPLACE "|" ";" choices "${value}")

    if(value STREQUAL "")
        set(takes nothing)
    elseif(value MATCHES "^(FILE|OUT)$")
        set(takes file)
    elseif(value STREQUAL "DIR")
        set(takes folder)
    elseif(value MATCHES "\\|")
        set(takes choice)
    else()
        set(takes text)
    endif()

    foreach(variable names value help choices takes)
        set(${variable} "${${variable}}" PARENT_SCOPE)
    endforeach()
endfunction()
