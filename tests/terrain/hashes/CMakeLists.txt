# A program that needs libscree alone. This folder is also a project of its own, for a cross compiler that has
# none of the tests' libraries.

cmake_minimum_required(VERSION 3.21)

if(NOT TARGET scree)
    project(terrain_hashes LANGUAGES C)
    add_subdirectory(../../.. scree)
    include(../../../cmake/Compiler.cmake)
endif()

add_executable(print_terrain_hashes print_terrain_hashes.c)
target_include_directories(print_terrain_hashes PRIVATE ../../../src)
target_link_libraries(print_terrain_hashes PRIVATE scree)
