# The game as a simulation: no renderer, and no platform.

scree_glob(sources terms craft matter field match bots play)
add_library(scree_rules STATIC ${sources})
target_include_directories(scree_rules PUBLIC ..)
target_link_libraries(scree_rules PUBLIC scree_physics)

if(SCREE_BUILD_NET)
    scree_glob(sources protocol protocol/snapshot server client)
    add_library(scree_multiplayer STATIC ${sources})
    target_link_libraries(scree_multiplayer PUBLIC scree_rules scree_net)
endif()
