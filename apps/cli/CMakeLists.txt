# The scree command.

scree_glob(cli_sources . common csg fracture info map terrain)
add_executable(scree_cli ${cli_sources})
set_target_properties(scree_cli PROPERTIES OUTPUT_NAME scree)
target_include_directories(scree_cli PRIVATE ..)
target_link_libraries(scree_cli PRIVATE scree_program scree-io $<TARGET_NAME_IF_EXISTS:scree-gpu> scree_core)
target_compile_definitions(scree_cli PRIVATE SCREE_VERSION="${scree_VERSION}"
                                             $<$<NOT:$<PLATFORM_ID:Windows>>:_POSIX_C_SOURCE=200809L>)

if(SCREE_BUILD_GPU AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    include(late_vulkan.cmake)
    scree_load_vulkan_late(scree_cli)
endif()
