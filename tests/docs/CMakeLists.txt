# Every block of C in the manual is compiled, so a new sample needs nothing here.
#
# Statements become a function's body, where they may use the names in given.h. A block that defines functions
# is a file of its own. One with a main is also run, and must print the next block, if that is marked as text.

include(references.cmake)

set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME docs/references COMMAND ${CMAKE_COMMAND} -DROOT=${scree_SOURCE_DIR} -P ${here}/test_references.cmake)
add_test(NAME docs/references_can_fail
         COMMAND ${CMAKE_COMMAND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch -P ${here}/test_reference_rules.cmake)

# A sample leaves out what is beside its point.
add_library(doc_samples OBJECT)
target_include_directories(doc_samples PRIVATE .)
target_link_libraries(doc_samples PRIVATE scree $<TARGET_NAME_IF_EXISTS:scree_physics> $<TARGET_NAME_IF_EXISTS:scree_render>)

if(NOT MSVC)
    target_compile_options(doc_samples PRIVATE -Wno-unused -Wno-unused-parameter -Wno-shadow -Wno-missing-prototypes
                                               -Werror=implicit-function-declaration)
endif()

function(add_program name source after)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:scree-io> $<TARGET_NAME_IF_EXISTS:scree-gpu> scree)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)
    set(expected "^")

    if(after MATCHES "^[^`]*(`[^`]+`[^`]*)*```text\n([^`]*)```")
        string(REGEX REPLACE "([][.*+?^$()|\\])" "\\\\\\1" expected "${CMAKE_MATCH_2}")
        set(expected "^${expected}$")
    endif()

    add_test(NAME docs/${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> "-DEXPECTED=${expected}"
                                       -P ${here}/../examples/expect_output.cmake)
endfunction()

# `line` is the page's line on which the code begins, and `after` is the rest of the page.
function(add_sample page number line code after)
    if(code MATCHES "#include \"(physics|render)/")
        set(library scree_${CMAKE_MATCH_1})
    elseif(code MATCHES "#include <scree/(io|gpu)\\.h>")
        set(library scree-${CMAKE_MATCH_1})
    else()
        set(library scree)
    endif()

    if(NOT TARGET ${library})
        return()
    endif()

    string(MAKE_C_IDENTIFIER "${page}_${number}" name)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
    set(place "#line ${line} \"${scree_SOURCE_DIR}/${page}\"\n")

    if(code MATCHES "\\)\n *{\n")
        set(text "${place}${code}")
    else()
        string(REGEX MATCHALL "#include [<\"][^>\"]+." includes "${code}")
        string(REGEX REPLACE "#include [<\"][^>\"]+." "" body "${code}")
        list(JOIN includes "\n" includes)
        set(text "${includes}\n#include \"given.h\"\n\nvoid ${name}(void)\n{\n${place}${body}}\n")
    endif()

    # By way of a draft, so that a sample that has not changed is not compiled again.
    file(WRITE ${source}.draft "${text}")
    file(COPY_FILE ${source}.draft ${source} ONLY_IF_DIFFERENT)

    if(code MATCHES "int main\\(")
        add_program(${name} ${source} "${after}")
    else()
        target_sources(doc_samples PRIVATE ${source})
    endif()
endfunction()

# Adds the number of line ends in a text to a variable.
function(count_lines text variable)
    string(REGEX REPLACE "[^\n]" "" ends "${text}")
    string(LENGTH "${ends}" count)
    math(EXPR sum "${${variable}} + ${count}")
    set(${variable} ${sum} PARENT_SCOPE)
endfunction()

function(add_samples_of page)
    file(READ ${scree_SOURCE_DIR}/${page} rest)
    set(line 1)
    set(number 0)

    while(rest MATCHES "```c\n([^`]*(`[^`]+)*)```")
        set(code "${CMAKE_MATCH_1}")
        set(block "${CMAKE_MATCH_0}")

        string(FIND "${rest}" "${block}" start)
        string(LENGTH "${block}" length)
        string(SUBSTRING "${rest}" 0 ${start} before)
        math(EXPR end "${start} + ${length}")
        string(SUBSTRING "${rest}" ${end} -1 rest)

        count_lines("${before}\n" line)
        math(EXPR number "${number} + 1")
        add_sample(${page} ${number} ${line} "${code}" "${rest}")
        count_lines("${code}" line)
    endwhile()
endfunction()

list_pages(${scree_SOURCE_DIR} pages CONFIGURE_DEPENDS)

foreach(page ${pages})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scree_SOURCE_DIR}/${page})
    add_samples_of(${page})
endforeach()
