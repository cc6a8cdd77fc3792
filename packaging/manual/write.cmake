# Writes the manual page and the completions of PROGRAM into the current folder, by filling in the templates here.

cmake_minimum_required(VERSION 3.21)

include(${CMAKE_CURRENT_LIST_DIR}/help.cmake)

# Each format has a function for a command and one for an option. They see the variables of read_command and
# read_option, and add to the texts that the format's template names.
function(add_to text addition)
    set_property(GLOBAL APPEND_STRING PROPERTY ${text} "${addition}")
endfunction()

function(escape_for_roff)
    foreach(variable ${ARGN})
        string(REPLACE "\\" "\\e" text "${${variable}}")
        string(REPLACE "-" "\\-" text "${text}")
        string(REGEX REPLACE "`([^`]+)`" "\\\\fB\\1\\\\fR" text "${text}")
        string(REGEX REPLACE "(^|\n)([.'])" "\\1\\\\&\\2" text "${text}")
        set(${variable} "${text}" PARENT_SCOPE)
    endforeach()
endfunction()

function(man_command)
    escape_for_roff(arguments purpose)
    string(REGEX REPLACE "((\n  [^\n]+)+)" "\n.PP\n.EX\\1\n.EE" purpose "${purpose}")
    string(REPLACE "\n\n" "\n.PP\n" purpose "${purpose}")
    add_to(man_synopsis ".B scree ${command}\n${arguments}\n.br\n")
    add_to(man_commands ".SS scree ${command}\n${purpose}\n")
endfunction()

function(man_option)
    escape_for_roff(names value help)
    list(JOIN names "\\fR, \\fB" names)
    string(REPLACE " \\fI\\fR" "" entry ".TP\n\\fB${names}\\fR \\fI${value}\\fR\n${help}\n")

    if(NOT line IN_LIST common_options)
        add_to(man_commands "${entry}")
    elseif(command STREQUAL first_command)
        add_to(man_common_options "${entry}")
    endif()
endfunction()

function(bash_command)
    add_to(bash_commands "${command} ")
endfunction()

function(bash_option)
    list(JOIN choices " " choices)

    if(NOT takes STREQUAL "choice")
        set(choices "")
    endif()

    foreach(name ${names})
        string(STRIP "${command} ${name} ${takes} ${choices}" row)
        add_to(bash_options "${row}\n")
    endforeach()
endfunction()

function(zsh_command)
    string(REPLACE "'" "'\\''" summary "${summary}")
    add_to(zsh_commands "\n    '${command}:${summary}'")
    add_to(zsh_options "\nlocal -a options_of_${command}\n")
endfunction()

function(zsh_option)
    list(JOIN choices " " choices)
    string(REPLACE "'" "'\\''" help "${help}")
    string(REGEX REPLACE "([${opening_bracket}${closing_bracket}])" "\\\\\\1" help "${help}")

    set(action_for_file ":file:_files")
    set(action_for_folder ":folder:_files -/")
    set(action_for_choice ":choice:(${choices})")
    set(action_for_text ":${value}: ")

    if(help MATCHES "may be repeated")
        set(repeats "*")
    endif()

    foreach(name ${names})
        if(name MATCHES "^--" AND NOT takes STREQUAL "nothing")
            string(APPEND name =)
        endif()

        add_to(zsh_options "options_of_${command}+=('${repeats}${name}[${help}]${action_for_${takes}}')\n")
    endforeach()
endfunction()

function(fish_command)
    string(REPLACE "'" "\\'" summary "${summary}")
    add_to(fish_lines "\ncomplete -c scree -n __fish_use_subcommand -a ${command} -d '${summary}'\n")
endfunction()

function(fish_option)
    list(JOIN choices " " choices)
    list(TRANSFORM names REPLACE "^-([a-z])$" "-s \\1")
    list(TRANSFORM names REPLACE "^--" "-l ")
    list(JOIN names " " names)
    string(REPLACE "'" "\\'" help "${help}")

    set(flags_for_file " -r -F")
    set(flags_for_folder " -x -a '(__fish_complete_directories)'")
    set(flags_for_choice " -x -a '${choices}'")
    set(flags_for_text " -x")

    add_to(fish_lines "complete -c scree -n '__scree_runs ${command}' ${names}${flags_for_${takes}} -d '${help}'\n")
endfunction()

# The options that every command has.
function(find_common_options variable)
    read_command(${first_command})
    set(common ${options})

    foreach(command ${commands})
        read_command(${command})

        foreach(line ${common})
            if(NOT line IN_LIST options)
                list(REMOVE_ITEM common "${line}")
            endif()
        endforeach()
    endforeach()

    set(${variable} ${common} PARENT_SCOPE)
endfunction()

set(formats man bash zsh fish)

read_commands(commands)
list(GET commands 0 first_command)
find_common_options(common_options)

foreach(command ${commands})
    read_command(${command})

    foreach(format ${formats})
        cmake_language(CALL ${format}_command)
    endforeach()

    foreach(line ${options})
        read_option("${line}")

        foreach(format ${formats})
            cmake_language(CALL ${format}_option)
        endforeach()
    endforeach()
endforeach()

foreach(name scree.1 scree.bash _scree scree.fish)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name}.in template)
    string(REGEX MATCHALL "@[a-z_]+@" texts "${template}")
    list(TRANSFORM texts REPLACE @ "")

    foreach(text ${texts})
        get_property(${text} GLOBAL PROPERTY ${text})
    endforeach()

    string(CONFIGURE "${template}" text @ONLY)
    restore_punctuation(text)
    file(WRITE ${name} "${text}")
endforeach()
