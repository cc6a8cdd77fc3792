# The game. All but its main function is a library, so that tests can play without a window.

scree_glob(sources *)
list(FILTER sources EXCLUDE REGEX "/shell/main\\.c$")

add_library(scree_game_parts STATIC ${sources})
target_include_directories(scree_game_parts PUBLIC ..)
target_link_libraries(scree_game_parts PUBLIC scree_multiplayer scree_program scree_platform scree_render scree-io)
target_compile_definitions(scree_game_parts PRIVATE SCREE_VERSION="${scree_VERSION}"
                                                    $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
scree_link_objects_first(scree_game_parts)

add_executable(scree_game shell/main.c)
set_target_properties(scree_game PROPERTIES OUTPUT_NAME scree-game)
target_link_libraries(scree_game PRIVATE scree_game_parts)
