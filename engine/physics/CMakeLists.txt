# The rigid-body engine. It builds hulls with libscree's own code, so it links the archive that shows it.

scree_glob(sources shape convex collide broad solver simulation adapter)
add_library(scree_physics STATIC ${sources})
target_include_directories(scree_physics PUBLIC ..)
target_link_libraries(scree_physics PUBLIC scree_internal)
scree_add_vector_kernels(scree_physics)
