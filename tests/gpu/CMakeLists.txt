# The Vulkan device. Each test but the range allocator's runs on a driver, under validation.

scree_glob(sources support)
add_library(scree_gpu_test_support STATIC ${sources})
target_link_libraries(scree_gpu_test_support PUBLIC scree_test_support scree_gpu)
scree_add_shaders(scree_gpu_test_support FOLDERS shaders)

scree_glob(sources .)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "gpu/" name ${stem})
    scree_add_test(${name} SOURCES ${source} LINK scree_gpu_test_support scree)
    scree_use_gpu(${name})
endforeach()
