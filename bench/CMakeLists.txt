# One program holds every benchmark and its peers.

enable_language(CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)

# The fracture's peer runs from the build folder, where scripts/bench installs its package beside it.
configure_file(fracture/peer.js node/peer.js COPYONLY)
configure_file(fracture/package.json node/package.json COPYONLY)

scree_glob(sources . map fracture)
add_executable(scree-bench ${sources} map/peer.cpp)
target_include_directories(scree-bench PRIVATE .)
target_compile_definitions(scree-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_compile_definitions(scree-bench PRIVATE MANIFOLD_SCRIPT="${CMAKE_CURRENT_BINARY_DIR}/node/peer.js")
target_link_libraries(scree-bench PRIVATE scree-io scree scree_core PkgConfig::clipper)
