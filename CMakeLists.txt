cmake_minimum_required(VERSION 3.21)

project(scree VERSION 0.1.0 DESCRIPTION "Game worlds that break" LANGUAGES C)

# A project that adds scree with add_subdirectory gets libscree alone, unless it asks for more.
include(CMakeDependentOption)

option(SCREE_BUILD_IO "Build libscree-io, the file formats" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SCREE_BUILD_CLI "Build the scree command" ${PROJECT_IS_TOP_LEVEL} SCREE_BUILD_IO OFF)
option(SCREE_BUILD_PHYSICS "Build the rigid-body engine that the apps run on" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SCREE_BUILD_NET "Build multiplayer and scree-server, which need ENet" ${PROJECT_IS_TOP_LEVEL}
                       SCREE_BUILD_PHYSICS OFF)
option(SCREE_BUILD_GPU "Build libscree-gpu, which needs Vulkan's headers and glslang" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SCREE_BUILD_RENDER "Build the renderer and the window, which need SDL2, FreeType and stb"
                       ${PROJECT_IS_TOP_LEVEL} SCREE_BUILD_GPU OFF)
cmake_dependent_option(SCREE_BUILD_SANDBOX "Build scree-sandbox" ${PROJECT_IS_TOP_LEVEL}
                       "SCREE_BUILD_RENDER;SCREE_BUILD_PHYSICS;SCREE_BUILD_IO" OFF)
cmake_dependent_option(SCREE_BUILD_GAME "Build scree-game" ${PROJECT_IS_TOP_LEVEL}
                       "SCREE_BUILD_RENDER;SCREE_BUILD_NET;SCREE_BUILD_IO" OFF)
option(SCREE_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_REQUIRE_ENGINES "Stop if Chipmunk2D or Bullet is missing, rather than leave their examples out" OFF)
option(SCREE_BUILD_TESTS "Build the tests, which need cmocka and GEOS" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_TEST_WEB "Test the npm package and the page too, which needs their tools and Chromium" OFF)
option(SCREE_BUILD_BENCH "Build the benchmarks, which need their peers" OFF)
option(SCREE_INSTALL "Offer what is built to cmake --install and to CPack" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_SHARED "Let scree::scree, scree::io and scree::gpu be the shared libraries" ${BUILD_SHARED_LIBS})
option(SCREE_WARNINGS_AS_ERRORS "Stop at the first compiler warning" OFF)
set(SCREE_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()

    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(cmake/Compiler.cmake)
include(cmake/Kernels.cmake)
include(cmake/Library.cmake)

set(SCREE_SYSTEM_LIBRARIES $<$<NOT:$<PLATFORM_ID:Windows>>:m>)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
    find_package(Threads REQUIRED)
    list(PREPEND SCREE_SYSTEM_LIBRARIES Threads::Threads)
endif()

scree_glob(core_sources src/core src/core/spatial)
scree_glob(geometry_sources src/polygon src/mesh src/mesh/convex src/mesh/repair src/world src/map
           src/brush src/brush/exact src/brush/matter src/brush/query src/brush/shape src/brush/state
           src/brush/surface src/brush/update
           src/terrain src/terrain/edit src/terrain/field src/terrain/field/noise src/terrain/mesher
           src/terrain/query src/terrain/samples src/terrain/store src/terrain/view
           src/fracture src/fracture/cut src/fracture/hulls src/fracture/pattern src/structure)
list(FILTER core_sources EXCLUDE REGEX "/src/core/context\\.c$")

# libscree-io clips the ears of a model's faces. That needs only src/core, and is linked in the same way.
list(FILTER geometry_sources EXCLUDE REGEX "/src/polygon/ears\\.c$")
list(APPEND core_sources src/polygon/ears.c)

scree_add_objects(scree_core_objects ${core_sources})
scree_add_objects(scree_api_objects src/core/context.c ${geometry_sources})
scree_add_vector_kernels(scree_api_objects)

# libscree.
file(GLOB headers CONFIGURE_DEPENDS include/scree/*.h)
list(FILTER headers EXCLUDE REGEX "/(io|gpu)\\.h$")
scree_add_library(scree HEADERS ${headers} OBJECTS scree_core_objects scree_api_objects
                  LINK ${SCREE_SYSTEM_LIBRARIES})

# src/core without its public functions, and the ear clipper. They have no state of their own,
# so a program may link them beside libscree.
scree_add_internal_archive(scree_core scree_core_objects)

# All of libscree with its internals in reach, for tests to link in its place.
scree_add_internal_archive(scree_internal scree_core_objects scree_api_objects)

if(SCREE_BUILD_IO)
    add_subdirectory(src/io)
endif()

if(SCREE_BUILD_NET)
    add_subdirectory(engine/net)
endif()

if(SCREE_BUILD_PHYSICS)
    add_subdirectory(engine/physics)
    add_subdirectory(rules)
endif()

if(SCREE_BUILD_IO OR SCREE_BUILD_NET)
    add_subdirectory(engine/program EXCLUDE_FROM_ALL)
endif()

if(SCREE_BUILD_GPU)
    find_package(Vulkan 1.3 REQUIRED)
    include(cmake/Shaders.cmake)
    add_subdirectory(src/gpu)
endif()

if(SCREE_BUILD_RENDER)
    add_subdirectory(engine/render)
    add_subdirectory(engine/platform)
endif()

if(SCREE_BUILD_CLI)
    add_subdirectory(apps/cli)
endif()

if(SCREE_BUILD_SANDBOX)
    add_subdirectory(apps/sandbox)
endif()

if(SCREE_BUILD_GAME)
    add_subdirectory(apps/game)
endif()

if(SCREE_BUILD_NET)
    add_subdirectory(apps/server)
endif()

if(SCREE_INSTALL)
    add_subdirectory(packaging)
endif()

if(SCREE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()

if(SCREE_BUILD_BENCH)
    add_subdirectory(bench)
endif()

if(SCREE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
