# The game. All but its main function is a library, so that tests can play without a window.

find_package(PNG REQUIRED)

scree_glob(sources *)
list(FILTER sources EXCLUDE REGEX "/shell/main\\.c$")

add_library(scree_game_parts STATIC ${sources})
target_include_directories(scree_game_parts PUBLIC ..)
target_link_libraries(scree_game_parts PUBLIC scree_rules scree_program scree_platform scree_render PNG::PNG)
target_compile_definitions(scree_game_parts PRIVATE SCREE_VERSION="${scree_VERSION}"
                                                    $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
