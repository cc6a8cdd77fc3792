# scree-fuzz: all of libFuzzer's targets in one program, which scripts/fuzz runs. Each has a short run as a test.

scree_glob(sources . support targets)

# Two readers are compiled again, so that fuzzing needs neither Vulkan nor a window.
add_executable(scree-fuzz ${sources} ../../engine/render/sky/hdr_file.c ../../engine/render/sky/panorama.c
                          ../../apps/game/common/settings.c ../../apps/game/common/settings_file.c)
target_include_directories(scree-fuzz PRIVATE ../../apps)
target_link_libraries(scree-fuzz PRIVATE scree_rules_test_support scree_io_test_support scree_program)

# In any other build it only tells tools how its files are compiled.
if(NOT (CMAKE_C_COMPILER_ID STREQUAL "Clang" AND SCREE_SANITIZERS MATCHES "address"))
    set_target_properties(scree-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

# libFuzzer wants some coverage to go by. Only the preset `fuzz` gives it the libraries' too.
target_compile_options(scree-fuzz PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
target_link_options(scree-fuzz PRIVATE -fsanitize=fuzzer)

# add_short_runs(<count of mutations> <target>...)
function(add_short_runs runs)
    foreach(target ${ARGN})
        add_test(NAME fuzz/${target}
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run $<TARGET_FILE:scree-fuzz> ${target} --fixed ${runs})
    endforeach()
endfunction()

add_short_runs(20000 packet)
add_short_runs(1000 map_save pattern_save svg wkt geojson nrrd vox edits_file sites snapshots replay hdr)
add_short_runs(200 level_save solid_save pieces_save scene_save side_file quake_map model obj settings map_edits)
add_short_runs(40 terrain_save structure_save matter_save level_edits terrain_edits structure_hits)
