# What was released must keep working: the API, the programs' flags, and saves. See docs/compatibility.md.

# A test that opens the files of saves/.
function(add_saves_test name)
    scree_add_test(compatibility/${name} SOURCES saves/test_${name}.c saves/kept.c LINK ${ARGN})
    target_compile_definitions(test_compatibility_${name} PRIVATE SAVES="${CMAKE_CURRENT_SOURCE_DIR}/saves")
endfunction()

add_saves_test(worlds scree)
add_saves_test(ground scree)
add_saves_test(solids scree)

if(SCREE_BUILD_IO)
    add_saves_test(files scree-io scree)

    add_executable(make_saves saves/make_saves.c)
    target_link_libraries(make_saves PRIVATE scree_test_support scree-io scree scree_core)
endif()

if(SCREE_BUILD_GAME)
    add_saves_test(game scree_game_parts)

    add_executable(make_replay saves/make_replay.c)
    target_link_libraries(make_replay PRIVATE scree_test_support scree_rules)
endif()

# Sanitizers have nothing to find in the records.
if(SCREE_SANITIZERS)
    return()
endif()

# Without its tools a test is listed as not run.
find_program(SCREE_NODE NAMES node nodejs)
find_program(SCREE_CLANG clang)

function(add_record_test name)
    add_test(NAME compatibility/${name}
             COMMAND ${SCREE_NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/records/${name}.test.js)

    foreach(requirement ${ARGN})
        if(NOT ${requirement})
            set_tests_properties(compatibility/${name} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

foreach(program scree_cli scree_sandbox scree_game scree_server)
    if(TARGET ${program})
        list(APPEND programs $<TARGET_FILE:${program}>)
    endif()
endforeach()

list(JOIN programs "\n" programs)

add_record_test(api SCREE_NODE SCREE_CLANG)
add_record_test(flags SCREE_NODE programs)
set_tests_properties(compatibility/flags PROPERTIES ENVIRONMENT "SCREE_PROGRAMS=${programs}")
