# Tests of the project's shape: its layers, its headers, its symbols, and how another project takes it in.

set(here ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME project/layering COMMAND ${CMAKE_COMMAND} -DROOT=${scree_SOURCE_DIR} -P ${here}/test_layering.cmake)
add_test(NAME project/layering_can_fail
         COMMAND ${CMAKE_COMMAND} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/layering -P ${here}/test_layer_rules.cmake)

# The rest runs no library code that is not tested elsewhere, and sanitizers add symbols of their own.
if(SCREE_SANITIZERS)
    return()
endif()

# Each public header compiles alone, as C and as C++.
enable_language(CXX)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${scree_SOURCE_DIR}/include ${scree_SOURCE_DIR}/include/scree/*.h)
add_executable(test_project_headers test_headers.cpp)
target_link_libraries(test_project_headers PRIVATE scree)
set_target_properties(test_project_headers PROPERTIES OUTPUT_NAME project_headers
                                                      RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)

foreach(header ${headers})
    foreach(extension c cpp)
        file(CONFIGURE OUTPUT ${header}.${extension} CONTENT "#include <${header}>\n")
        target_sources(test_project_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.${extension})
    endforeach()
endforeach()

add_test(NAME project/headers COMMAND test_project_headers)

# A library exports the functions that its headers declare, and nothing else.
function(add_exports_test target nm_option)
    add_test(NAME project/exports_of_${target}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOPTION=${nm_option} -DLIBRARY=$<TARGET_FILE:${target}>
                     -DHEADERS=$<TARGET_PROPERTY:${target},SCREE_HEADERS> -P ${here}/test_exports.cmake)
endfunction()

foreach(library scree scree-io scree-gpu)
    if(SCREE_CAN_SEAL_ARCHIVES AND TARGET ${library})
        add_exports_test(${library} --extern-only)
        add_exports_test(${library}-shared --dynamic)
    endif()
endforeach()

# tests/package/run builds these against an installation. Here they only meet the warnings and the linter.
add_library(scree_package_users OBJECT ../package/user/use_scree.c ../package/user/use_io.c ../package/user/use_gpu.c)
target_include_directories(scree_package_users PRIVATE ${scree_SOURCE_DIR}/include)

add_test(NAME project/as_a_subdirectory
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${here}/game ${CMAKE_CURRENT_BINARY_DIR}/game
                 --build-generator ${CMAKE_GENERATOR} --build-noclean
                 --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
                 --test-command game)
