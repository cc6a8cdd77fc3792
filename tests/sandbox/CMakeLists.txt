# The sandbox's tests. Some run the program as a user would, and some feed a scene its controls.

scree_glob(support_sources support)
add_library(scree_sandbox_test_support STATIC ${support_sources} ../cli/support/program.c
                                             ../cli/support/screenshot.c)
add_dependencies(scree_sandbox_test_support scree_sandbox)
target_compile_definitions(scree_sandbox_test_support PUBLIC SCREE_PROGRAM="$<TARGET_FILE:scree_sandbox>")
target_link_libraries(scree_sandbox_test_support PUBLIC scree_scenes scree_render_test_support scree_io_test_support)

scree_glob(sources .)

foreach(source ${sources})
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^test_" "" stem ${stem})
    scree_add_test(sandbox/${stem} SOURCES ${source} LINK scree_sandbox_test_support)
    scree_use_gpu(sandbox/${stem})
endforeach()

add_executable(test_sandbox_window window/test_window.c ../platform/support/xdotool.c
                                   ../platform/support/windowed_program.c)
target_link_libraries(test_sandbox_window PRIVATE scree_sandbox_test_support)
set_target_properties(test_sandbox_window PROPERTIES OUTPUT_NAME sandbox_window
                                                     RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)

scree_add_window_test(sandbox/window $<TARGET_FILE:test_sandbox_window>)
