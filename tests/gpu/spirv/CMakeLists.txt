# Reads the SPIR-V of every shader that the terrain can run, so a new one is checked without being named here.

set(folder ${PROJECT_SOURCE_DIR}/src/gpu)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/terrain/*.comp ${folder}/compute/*.comp)
list(TRANSFORM shaders REPLACE "^.*/([^/]+)\\.comp$" "X(\\1_comp)")
list(JOIN shaders " " shaders)
file(CONFIGURE OUTPUT terrain_shaders.h CONTENT "#define TERRAIN_SHADERS(X) ${shaders}\n")

add_library(scree_spirv_checks STATIC exactness.c)
target_link_libraries(scree_spirv_checks PUBLIC scree_test_support scree_gpu_internal)
target_include_directories(scree_spirv_checks PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
scree_add_shaders(scree_spirv_checks FOLDERS planted INCLUDE ../../../src/gpu/terrain/field)

scree_add_test(gpu/spirv SOURCES test_spirv.c LINK scree_spirv_checks scree_internal)
