# Somebody's game, which adds scree with add_subdirectory and must get libscree alone.

cmake_minimum_required(VERSION 3.21)
project(game C)

foreach(package PkgConfig PNG ZLIB EXPAT)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

add_subdirectory(../../.. scree)

get_directory_property(optional_parts DIRECTORY ../../.. SUBDIRECTORIES)
get_directory_property(inherited_options COMPILE_OPTIONS)

if(optional_parts OR inherited_options OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "scree brought more than libscree: ${optional_parts} ${inherited_options} ${CMAKE_BUILD_TYPE}")
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE scree::scree)
target_compile_definitions(game PRIVATE $<$<BOOL:${SCREE_CAN_SEAL_ARCHIVES}>:WITH_CLASHING_NAMES>)
