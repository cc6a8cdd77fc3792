# The dedicated server. Beyond the system's libraries it needs ENet alone.

scree_glob(sources .)
add_executable(scree_server ${sources})
set_target_properties(scree_server PROPERTIES OUTPUT_NAME scree-server)
target_include_directories(scree_server PRIVATE ..)
target_link_libraries(scree_server PRIVATE scree_console scree_multiplayer)
target_compile_definitions(scree_server PRIVATE SCREE_VERSION="${scree_VERSION}")
