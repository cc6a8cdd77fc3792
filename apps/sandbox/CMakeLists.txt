# The sandbox. Its scenes are a library, so that tests can play the user without a window.

scree_glob(scene_sources common csg fracture map terrain)
add_library(scree_scenes STATIC ${scene_sources})
target_include_directories(scree_scenes PUBLIC ..)
target_link_libraries(scree_scenes PUBLIC scree_program scree_render scree_physics scree-io)

# The physics links libscree's internals, and libscree-io the sealed library. Taking all of the objects first
# leaves the linker nothing to want from that, so a program has one copy.
target_link_libraries(scree_scenes INTERFACE $<TARGET_OBJECTS:scree_core_objects>
                                             $<TARGET_OBJECTS:scree_api_objects>)

find_package(PNG REQUIRED)

scree_glob(shell_sources shell)
add_executable(scree_sandbox ${shell_sources})
set_target_properties(scree_sandbox PROPERTIES OUTPUT_NAME scree-sandbox)
target_link_libraries(scree_sandbox PRIVATE scree_scenes scree_platform PNG::PNG)
target_compile_definitions(scree_sandbox PRIVATE SCREE_VERSION="${scree_VERSION}"
                                                 $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)

if(SCREE_INSTALL)
    install(TARGETS scree_sandbox)
endif()
