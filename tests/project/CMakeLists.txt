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
    list(TRANSFORM ARGN PREPEND ${scree_SOURCE_DIR}/include/)
    add_test(NAME project/exports_of_${target}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOPTION=${nm_option} -DLIBRARY=$<TARGET_FILE:${target}>
                     "-DHEADERS=${ARGN}" -P ${here}/test_exports.cmake)
endfunction()

if(SCREE_CAN_SEAL_ARCHIVES)
    list(REMOVE_ITEM headers scree/io.h scree/gpu.h)

    foreach(type STATIC SHARED)
        string(TOLOWER scree_${type} target)
        scree_add_library_of_type(${target} ${type} OBJECTS scree_core_objects scree_api_objects
                                  LINK ${SCREE_SYSTEM_LIBRARIES})
    endforeach()

    add_exports_test(scree_static --extern-only ${headers})
    add_exports_test(scree_shared --dynamic ${headers})

    if(TARGET scree-io)
        add_exports_test(scree-io --extern-only scree/io.h)
    endif()

    # The shared one links only if it needs nothing that a shared libscree hides.
    if(TARGET scree-gpu)
        scree_add_library_of_type(scree_gpu_shared SHARED
                                  OBJECTS scree_compute_objects scree_device_objects scree_core_objects
                                  LINK scree_shared Vulkan::Vulkan)
        target_link_options(scree_gpu_shared PRIVATE LINKER:--no-undefined)
        add_exports_test(scree-gpu --extern-only scree/gpu.h)
        add_exports_test(scree_gpu_shared --dynamic scree/gpu.h)
    endif()
endif()

add_test(NAME project/as_a_subdirectory
         COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${here}/game ${CMAKE_CURRENT_BINARY_DIR}/game
                 --build-generator ${CMAKE_GENERATOR} --build-noclean
                 --build-options -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
                 --test-command game)
