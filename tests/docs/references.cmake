# Finds what the manual refers to in vain: a page, a heading, a picture, a file or a public name.

# list_pages(<root> <variable> [CONFIGURE_DEPENDS])
function(list_pages root variable)
    file(GLOB_RECURSE manual RELATIVE ${root} ${ARGN} ${root}/docs/*.md)
    file(GLOB readmes RELATIVE ${root} ${ARGN} ${root}/*.md ${root}/examples/*.md ${root}/apps/*/*.md)
    set(${variable} ${readmes} ${manual} PARENT_SCOPE)
endfunction()

# A page without its blocks of code, and with nothing in it that would upset a CMake list.
function(read_prose file variable)
    file(READ ${file} text)
    string(REGEX REPLACE "```[^`]*(`[^`]+)*```" "" text "${text}")
    string(REPLACE "](" "@link(" text "${text}")
    string(REGEX REPLACE "[][;\\]" "" text "${text}")
    set(${variable} "\n${text}" PARENT_SCOPE)
endfunction()

# The anchors of a page's headings, as GitHub makes them.
function(list_anchors file variable)
    read_prose(${file} text)
    string(REGEX MATCHALL "\n#+ [^\n]+" anchors "${text}")
    list(TRANSFORM anchors TOLOWER)
    list(TRANSFORM anchors REPLACE "\n#+ |[^a-z0-9_ -]" "")
    list(TRANSFORM anchors REPLACE " " "-")
    set(${variable} ${anchors} PARENT_SCOPE)
endfunction()

# These three add to the caller's `faults`. The first also takes the pages that it meets out of `unlinked`.

function(check_links root page text)
    cmake_path(GET page PARENT_PATH folder)
    string(REGEX MATCHALL "@link\\([^)]*" links "${text}")
    list(TRANSFORM links REPLACE "@link\\(" "")
    list(FILTER links EXCLUDE REGEX "^https?:")

    foreach(link ${links})
        string(REGEX MATCH "^([^#]*)#?(.*)" link "${link}")
        set(anchor "${CMAKE_MATCH_2}")
        set(target ${page})

        if(CMAKE_MATCH_1)
            cmake_path(APPEND folder "${CMAKE_MATCH_1}" OUTPUT_VARIABLE target)
            cmake_path(NORMAL_PATH target)
            list(REMOVE_ITEM unlinked ${target})
        endif()

        if(NOT EXISTS ${root}/${target})
            list(APPEND faults "${page}: there is no ${target}")
        elseif(anchor)
            list_anchors(${root}/${target} anchors)

            if(NOT anchor IN_LIST anchors)
                list(APPEND faults "${page}: ${target} has no heading #${anchor}")
            endif()
        endif()
    endforeach()

    set(faults ${faults} PARENT_SCOPE)
    set(unlinked ${unlinked} PARENT_SCOPE)
endfunction()

function(check_paths root page text)
    string(REGEX MATCHALL "`(include|src|engine|rules|apps|examples|tests|bench|scripts|cmake|packaging|docs)/[^` ]*" paths "${text}")
    list(TRANSFORM paths REPLACE "`" "")
    list(FILTER paths EXCLUDE REGEX "/(dist|build)")

    foreach(path ${paths})
        file(GLOB found ${root}/${path} ${root}/${path}.*)

        if(NOT found AND NOT EXISTS ${root}/${path})
            list(APPEND faults "${page}: there is no ${path}")
        endif()
    endforeach()

    set(faults ${faults} PARENT_SCOPE)
endfunction()

# A name that ends in _ or _* stands for all that begin so.
function(check_names known page text)
    string(REGEX MATCHALL "`(scree|SCREE)_[A-Za-z0-9_]+" names "${text}")
    list(TRANSFORM names REPLACE "`" "")

    foreach(name ${names})
        if(NOT name IN_LIST known AND NOT (name MATCHES "_$" AND known MATCHES "${name}"))
            list(APPEND faults "${page}: the code has no ${name}")
        endif()
    endforeach()

    set(faults ${faults} PARENT_SCOPE)
endfunction()

# The names in the public headers and the build, and the variables of the environment.
function(list_known_names root variable)
    file(GLOB files LIST_DIRECTORIES false ${root}/include/scree/* ${root}/CMakeLists.txt ${root}/cmake/*
         ${root}/apps/*/CMakeLists.txt ${root}/apps/web/tools/*)
    file(GLOB_RECURSE programs ${root}/engine/*.c ${root}/tests/*.c)
    set(names "")

    foreach(file ${files} ${programs})
        file(READ ${file} text)

        if(file IN_LIST programs)
            string(REGEX MATCHALL "\"SCREE_[A-Z_]+\"" found "${text}")
        else()
            string(REGEX MATCHALL "(scree|SCREE)_[A-Za-z0-9_]+" found "${text}")
        endif()

        list(APPEND names ${found})
    endforeach()

    list(TRANSFORM names REPLACE "\"" "")
    list(REMOVE_DUPLICATES names)
    set(${variable} ${names} PARENT_SCOPE)
endfunction()

# Gives a line for each fault in the tree's pages.
function(find_faults root variable)
    list_pages(${root} pages)
    list_known_names(${root} known)
    set(faults "")
    set(unlinked ${pages})
    list(FILTER unlinked INCLUDE REGEX "^docs/")

    foreach(page ${pages})
        read_prose(${root}/${page} text)
        check_links(${root} ${page} "${text}")
        check_paths(${root} ${page} "${text}")
        check_names("${known}" ${page} "${text}")
    endforeach()

    list(TRANSFORM unlinked APPEND ": no page links to it")
    set(${variable} ${faults} ${unlinked} PARENT_SCOPE)
endfunction()
