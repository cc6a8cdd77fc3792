# The game's tests: a program for each test_*.c of each folder. Those of program/ run it as a user would.

add_library(scree_game_test_support STATIC support/home.c support/small_server.c)
target_compile_definitions(scree_game_test_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(scree_game_test_support PUBLIC scree_game_parts scree_test_support)

add_library(scree_game_user STATIC ../cli/support/program.c ../cli/support/screenshot.c ../platform/support/xdotool.c
                                   ../platform/support/windowed_program.c)
add_dependencies(scree_game_user scree_game)
target_compile_definitions(scree_game_user PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree_game>")
target_link_libraries(scree_game_user PUBLIC scree_game_test_support scree_io_test_support)

file(GLOB sources CONFIGURE_DEPENDS */test_*.c)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})

    if(source MATCHES "/program/[^/]+$")
        scree_add_test(game/${stem} SOURCES ${source} LINK scree_game_user)
    else()
        scree_add_test(game/${stem} SOURCES ${source} LINK scree_game_test_support)
    endif()

    scree_use_gpu(game/${stem})
endforeach()

target_link_libraries(test_game_displays PRIVATE scree_render_test_support)
target_link_libraries(test_game_scene PRIVATE scree_render_test_support)

add_executable(test_game_window program/window.c)
target_link_libraries(test_game_window PRIVATE scree_game_user)
set_target_properties(test_game_window PROPERTIES OUTPUT_NAME game_window
                                                  RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)

scree_add_window_test(game/window $<TARGET_FILE:test_game_window>)
