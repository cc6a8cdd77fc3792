# One program holds every benchmark and its peers.

enable_language(CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)

scree_glob(sources . map)
add_executable(scree-bench ${sources} map/peer.cpp)
target_include_directories(scree-bench PRIVATE .)
target_compile_definitions(scree-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(scree-bench PRIVATE scree scree_core PkgConfig::clipper)
