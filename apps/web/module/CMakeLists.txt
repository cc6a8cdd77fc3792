# libscree as one WebAssembly module, scree.wasm. Configure this folder with cmake/WebAssembly.cmake for the toolchain.

cmake_minimum_required(VERSION 3.21)
project(scree_web LANGUAGES C)

add_subdirectory(../../.. scree EXCLUDE_FROM_ALL)

add_executable(scree_module $<TARGET_OBJECTS:scree_core_objects> $<TARGET_OBJECTS:scree_api_objects>)
set_target_properties(scree_module PROPERTIES OUTPUT_NAME scree SUFFIX .wasm LINKER_LANGUAGE C)

# With any higher -O, clang would also run whatever wasm-opt it finds.
# The stack lies first in memory, so that overflowing it traps and harms no data.
target_link_options(scree_module PRIVATE -O0 -mexec-model=reactor
                    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576)
