# The sandbox. Its scenes are a library, so that tests can play the user without a window.

scree_glob(scene_sources common csg fracture map terrain)
add_library(scree_scenes STATIC ${scene_sources})
target_include_directories(scree_scenes PUBLIC ..)
target_link_libraries(scree_scenes PUBLIC scree_program scree_render scree_physics scree-io)

scree_glob(shell_sources shell)
add_executable(scree_sandbox ${shell_sources})
set_target_properties(scree_sandbox PROPERTIES OUTPUT_NAME scree-sandbox)
target_link_libraries(scree_sandbox PRIVATE scree_scenes scree_platform)

if(SCREE_INSTALL)
    install(TARGETS scree_sandbox)
endif()
