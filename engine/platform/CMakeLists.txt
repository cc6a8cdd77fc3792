# The window, its input, and sound. SDL stays behind this folder.

find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)

scree_glob(sources .)
add_library(scree_platform STATIC ${sources})
target_include_directories(scree_platform PUBLIC ..)
target_link_libraries(scree_platform PUBLIC scree_core PRIVATE PkgConfig::sdl2)
