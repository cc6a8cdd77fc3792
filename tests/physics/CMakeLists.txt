# The rigid-body engine's tests, with helpers of their own.

scree_glob(support_sources support)
add_library(scree_physics_test_support STATIC ${support_sources})
target_link_libraries(scree_physics_test_support PUBLIC scree_test_support scree_physics)

scree_glob(sources shape convex collide broad simulation adapter)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(physics/${stem} SOURCES ${source} LINK scree_physics_test_support)
endforeach()

scree_use_threads(physics/jobs physics/shape_trees)

if(SCREE_BUILD_IO)
    scree_add_test(physics/model_bodies SOURCES collide/models/test_model_bodies.c
                   LINK scree_physics_test_support scree_internal scree-io)
    scree_add_test(physics/shard_piles SOURCES adapter/models/test_shard_piles.c
                   LINK scree_physics_test_support scree_internal scree-io)
endif()
