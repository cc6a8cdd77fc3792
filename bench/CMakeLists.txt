# One program holds every benchmark and its peers.

enable_language(CXX)

find_package(PkgConfig REQUIRED)
pkg_check_modules(clipper REQUIRED IMPORTED_TARGET polyclipping)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

scree_glob(sources . csg fracture game manifold map physics structure terrain web)
add_executable(scree-bench ${sources} map/peer.cpp physics/peer.cpp)
target_include_directories(scree-bench PRIVATE .)
target_compile_definitions(scree-bench PRIVATE _POSIX_C_SOURCE=200809L)
target_compile_definitions(scree-bench PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(scree-bench PRIVATE FLYING_EDGES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/terrain")

# The loop that rays are measured against uses the level's own test of a brush, which libscree hides.
target_link_libraries(scree-bench PRIVATE scree-io scree_rules scree_internal PkgConfig::clipper PkgConfig::bullet)

if(TARGET scree_multiplayer)
    scree_glob(net_sources net)
    target_sources(scree-bench PRIVATE ${net_sources})
    target_compile_definitions(scree-bench PRIVATE BENCH_HAS_NET)
    target_link_libraries(scree-bench PRIVATE scree_multiplayer scree_console)
endif()

if(TARGET scree-gpu)
    scree_glob(gpu_sources gpu)
    target_sources(scree-bench PRIVATE ${gpu_sources})
    target_compile_definitions(scree-bench PRIVATE BENCH_HAS_GPU)
    target_link_libraries(scree-bench PRIVATE scree_gpu_internal)
endif()

if(TARGET scree_render)
    scree_glob(render_sources render)
    target_sources(scree-bench PRIVATE ${render_sources})
    target_compile_definitions(scree-bench PRIVATE BENCH_HAS_RENDERER)
    target_link_libraries(scree-bench PRIVATE scree_render scree_program)
endif()
