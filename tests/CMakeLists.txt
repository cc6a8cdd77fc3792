# The tests mirror the source folders. Each C file is one cmocka program.

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)

scree_glob(support_sources support support/brush support/fracture support/map support/terrain)
add_library(scree_test_support STATIC ${support_sources})
target_include_directories(scree_test_support PUBLIC . ../include ../src)
target_link_libraries(scree_test_support PUBLIC PkgConfig::cmocka PkgConfig::geos)

# scree_add_test(<name> SOURCES <file>... [LINK <library>...])
#
# A cmocka program that may include "support/test.h". It links libscree and src/core unless LINK says
# otherwise. The test map/ops is the program bin/tests/map_ops. CTest shows it as skipped if all went well
# but a part of it had no SCREE_TEST_DATA.
function(scree_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LINK")
    string(REPLACE / _ program ${name})

    if(NOT test_LINK)
        set(test_LINK scree)
    endif()

    add_executable(test_${program} ${test_SOURCES})
    target_link_libraries(test_${program} PRIVATE scree_test_support ${test_LINK} scree_core)
    set_target_properties(test_${program} PROPERTIES OUTPUT_NAME ${program}
                                                     RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)

    add_test(NAME ${name} COMMAND test_${program})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# scree_add_test_folder(<folder> [LINK <library>...]): a test for each C file of the folder.
function(scree_add_test_folder folder)
    scree_glob(sources ${folder})

    foreach(source ${sources})
        cmake_path(GET source STEM stem)
        string(REGEX REPLACE "^test_" "" stem ${stem})
        scree_add_test(${folder}/${stem} SOURCES ${source} ${ARGN})
    endforeach()
endfunction()

# scree_use_threads([<test>...] [IN_PART <test>...])
#
# Gives the label `threads` to tests of the caller's folder. CI builds the target threaded_tests, and runs that label
# under ThreadSanitizer. There, a test that uses threads only in part runs just the cases with "thread" in their name.
add_custom_target(threaded_tests)

function(scree_use_threads)
    cmake_parse_arguments(PARSE_ARGV 0 tests "" "" IN_PART)

    foreach(test ${tests_UNPARSED_ARGUMENTS} ${tests_IN_PART})
        string(REPLACE / _ program ${test})
        add_dependencies(threaded_tests test_${program})
        set_property(TEST ${test} APPEND PROPERTY LABELS threads)
    endforeach()

    if(tests_IN_PART AND SCREE_SANITIZERS MATCHES thread)
        set_property(TEST ${tests_IN_PART} APPEND PROPERTY ENVIRONMENT SCREE_TEST_CASES=*thread*)
        set_property(TEST ${tests_IN_PART} PROPERTY FAIL_REGULAR_EXPRESSION " 0 test\\(s\\) run")
    endif()
endfunction()

scree_add_test_folder(core)
scree_add_test_folder(polygon LINK scree_internal)
scree_add_test_folder(mesh LINK scree_internal)
scree_add_test_folder(world)
scree_add_test_folder(fracture)
scree_add_test_folder(map)
scree_add_test_folder(brush)
scree_add_test_folder(brush/exact LINK scree_internal)
scree_add_test_folder(terrain)
scree_add_test_folder(terrain/kernels LINK scree_internal)
add_subdirectory(terrain/tables)
scree_add_test_folder(structure LINK scree_internal)
scree_use_threads(core/pool mesh/mesh world/jobs fracture/jobs brush/jobs brush/changes terrain/jobs structure/jobs
                  IN_PART world/memory fracture/memory brush/memory brush/pieces terrain/saves)
add_subdirectory(golden)
add_subdirectory(project)
add_subdirectory(docs)
add_subdirectory(compatibility)

if(SCREE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()

if(TARGET scree_program)
    scree_add_test_folder(program LINK scree_program scree_internal)
    scree_use_threads(program/background_update)
endif()

if(SCREE_BUILD_NET)
    add_subdirectory(net)
endif()

if(SCREE_BUILD_PHYSICS)
    add_subdirectory(physics)
    add_subdirectory(rules)
endif()

if(SCREE_BUILD_IO)
    add_subdirectory(io)
    scree_add_test_folder(mesh/models LINK scree-io scree)
    scree_add_test_folder(fracture/models LINK scree-io scree)
    scree_add_test_folder(structure/models LINK scree-io scree)
    scree_add_test_folder(brush/levels LINK scree-io scree)
endif()

if(SCREE_TEST_WEB)
    add_subdirectory(web)
endif()

if(SCREE_BUILD_CLI)
    add_subdirectory(cli)
endif()

if(SCREE_BUILD_GPU)
    include(../cmake/GpuTests.cmake)
    add_subdirectory(gpu)
endif()

if(SCREE_BUILD_RENDER)
    add_subdirectory(render)
    add_subdirectory(platform)
endif()

if(SCREE_BUILD_SANDBOX)
    add_subdirectory(sandbox)
endif()

if(SCREE_BUILD_NET AND SCREE_BUILD_IO)
    add_subdirectory(server)
endif()

if(SCREE_BUILD_GAME)
    add_subdirectory(game)
endif()

if(SCREE_BUILD_NET AND SCREE_BUILD_IO)
    add_subdirectory(fuzz)
endif()
