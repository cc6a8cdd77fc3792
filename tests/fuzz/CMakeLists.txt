# scree-fuzz: all of libFuzzer's targets in one program, which scripts/fuzz runs. Each has a short run as a test.

scree_glob(sources . support targets)

# Some readers are compiled again, so that fuzzing needs neither Vulkan nor a window, and reaches into libscree-io.
add_executable(scree-fuzz ${sources} ../../engine/render/sky/hdr_file.c ../../engine/render/sky/panorama.c
                          ../../apps/game/common/settings.c ../../apps/game/common/settings_file.c
                          ../../src/io/image/image_size.c)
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

add_short_runs(5000 packet map_save level_save terrain_save solid_save pattern_save pieces_save structure_save
               scene_save quake_map svg wkt geojson nrrd vox edits_file sites model texture)
add_short_runs(1000 snapshots hdr side_file obj settings)
add_short_runs(200 pixels map_edits replay)
add_short_runs(50 matter_save level_edits terrain_edits structure_hits session)
