# The window, on an X server of its own, with xdotool as the user.

find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2) # to fill the clipboard

add_executable(test_platform_window test_window.c support/xdotool.c)
target_link_libraries(test_platform_window PRIVATE scree_test_support scree_platform scree PkgConfig::sdl2)
set_target_properties(test_platform_window PROPERTIES OUTPUT_NAME platform_window
                                                      RUNTIME_OUTPUT_DIRECTORY ${scree_BINARY_DIR}/bin/tests)

scree_add_window_test(platform/window $<TARGET_FILE:test_platform_window>)
