# The game's tests: a program for each test_*.c of each folder.

file(GLOB sources CONFIGURE_DEPENDS */test_*.c)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(game/${stem} SOURCES ${source} LINK scree_game_parts)
    scree_use_gpu(game/${stem})
endforeach()
