# Somebody's project, with a program for each library. It fetches scree from REPOSITORY, or else finds it installed.

cmake_minimum_required(VERSION 3.21)
project(user C)

set(parts io gpu CACHE STRING "The optional libraries to use")

if(REPOSITORY)
    include(FetchContent)
    set(SCREE_BUILD_IO ON)
    set(SCREE_BUILD_GPU ON)
    FetchContent_Declare(scree GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(scree)
else()
    # A project's folders may each ask for themselves.
    find_package(scree 0.1 REQUIRED)
    find_package(scree 0.1 REQUIRED COMPONENTS ${parts})
endif()

foreach(name scree ${parts})
    add_executable(use_${name} use_${name}.c)
    target_link_libraries(use_${name} PRIVATE scree::${name})
endforeach()
