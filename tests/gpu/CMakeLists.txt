# The Vulkan device, and libscree-gpu. Tests that use a driver do so under validation.

scree_glob(sources support)
add_library(scree_gpu_test_support STATIC ${sources})
target_link_libraries(scree_gpu_test_support PUBLIC scree_test_support scree_gpu_internal)
scree_add_shaders(scree_gpu_test_support FOLDERS shaders INCLUDE ../../src/gpu/compute/shaders)

# add_gpu_tests(<folder> [<library>...]): a test for each C file of the folder.
function(add_gpu_tests folder)
    scree_glob(sources ${folder})

    foreach(source ${sources})
        cmake_path(GET source STEM stem)
        string(REGEX REPLACE "^test_" "gpu/${folder}/" name ${stem})
        cmake_path(NORMAL_PATH name)
        scree_add_test(${name} SOURCES ${source} LINK scree_gpu_test_support scree_internal ${ARGN})
        scree_use_gpu(${name})
    endforeach()
endfunction()

add_gpu_tests(.)
add_gpu_tests(compute)
scree_use_threads(gpu/compute/jobs)
add_subdirectory(spirv)

# libscree-io links the sealed libscree. With all of its objects taken first, nothing is wanted from that.
if(SCREE_BUILD_IO)
    set(with_io $<TARGET_OBJECTS:scree_core_objects> $<TARGET_OBJECTS:scree_api_objects> scree-io)
    add_gpu_tests(terrain ${with_io})
    add_gpu_tests(fracture ${with_io})
endif()

if(SCREE_BUILD_PHYSICS)
    add_gpu_tests(collision scree_physics_test_support)
endif()

if(SCREE_BUILD_PHYSICS AND SCREE_BUILD_IO)
    add_gpu_tests(collision/models scree_physics_test_support ${with_io})
endif()

if(TARGET scree_program)
    add_gpu_tests(program scree_program scree_gpu_internal)
    target_compile_definitions(test_gpu_program_option PRIVATE _POSIX_C_SOURCE=200809L)
endif()
