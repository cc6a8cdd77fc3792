# The sandbox. All but its main function is a library, so that tests can play the user without a window.

scree_glob(sources common csg fracture gallery map map/land shell terrain)
list(FILTER sources EXCLUDE REGEX "/shell/main\\.c$")

add_library(scree_scenes STATIC ${sources})
target_include_directories(scree_scenes PUBLIC ..)
target_link_libraries(scree_scenes PUBLIC scree_program scree_platform scree_render scree_physics scree_gpu_internal
                                          scree-io)
target_compile_definitions(scree_scenes PRIVATE SCREE_VERSION="${scree_VERSION}"
                                                $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)
scree_link_objects_first(scree_scenes)

add_executable(scree_sandbox shell/main.c)
set_target_properties(scree_sandbox PROPERTIES OUTPUT_NAME scree-sandbox)
target_link_libraries(scree_sandbox PRIVATE scree_scenes)
