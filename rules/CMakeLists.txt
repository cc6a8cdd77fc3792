# The game as a simulation: no renderer, and no platform.

scree_glob(sources *)
add_library(scree_rules STATIC ${sources})
target_include_directories(scree_rules PUBLIC ..)
target_link_libraries(scree_rules PUBLIC scree_physics)
