# Each example that is built is run, and must print what is expected of it here. A dot matches a line's end too.

set(first_map "^chunk [0-9]+: [1-9][0-9]* triangles")
set(first_fracture "^piece 0: .*hulls [1-9].*pieces, with a volume of 2.0000")
set(first_structure "^shot 1: .*; 3[0-9][0-9][0-9] kg stand.*the largest of [23][0-9][0-9][0-9] kg")
set(first_gpu "^device: .*marching-cubes: [1-9][0-9]* on the GPU")
set(shared_world "^[^:]*save(.[^:]*[345]: the hashes agree)+.turn 6: the hashes differ[^:]*save(.[^:]*[78]: the hashes agree)+.$")
set(own_allocator "^refused: .*with more room: [1-9][0-9]+ triangles in [1-9][0-9]+ KB.0 bytes are left.$")
set(own_jobs "^[1-9][0-9]+ jobs gave the same map")

# A ball of radius 1.25 takes 4.65 from a wall that is 1 thick, and half of one of radius 3 is 56.5.
set(first_level "^removed 4\\.6[0-9] of material 0(.chunk [0-9]+: [1-9][0-9]* triangles)+.$")
set(first_terrain "^[1-9][0-9][0-9] chunks changed, with [1-9][0-9]+ triangles.[1-8] chunks changed.*removed 5[5-8]\\.")

# The deck is 24 by 1, and the ground's top is at y = 2.
set(chipmunk_map "an island of area 24.0 comes loose at y = 10.5.it comes to rest at y = 2.5.$")

# The block has 2 cubic metres, and the pillar 1. What lies on the floor has its centre just above it.
set(bullet_fracture "^[23][0-9] pieces of 4800 kg in all lie between y = 0\\.[0-9]+ and 0\\.[0-9]+.$")
set(bullet_structure "^2400 kg stand.[1-6]?[0-9][0-9] kg stand, and a piece of 1[0-9][0-9][0-9] kg lies at y = 0\\.[2-9]")

get_directory_property(examples DIRECTORY ${scree_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)

foreach(example ${examples})
    if(NOT DEFINED ${example})
        message(FATAL_ERROR "Say here what the example ${example} prints.")
    endif()

    add_test(NAME examples/${example} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${example}>
                                              "-DEXPECTED=${${example}}" -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_output.cmake)
endforeach()
