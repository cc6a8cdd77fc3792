# libscree as one WebAssembly module, scree.wasm:
#
#     cmake -S apps/web/module -B build-web -G Ninja && cmake --build build-web

cmake_minimum_required(VERSION 3.21)

set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/../../../cmake/WebAssembly.cmake CACHE FILEPATH "The toolchain")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "The kind of build")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

project(scree_web LANGUAGES C)

set(SCREE_MODULE_LIMIT 300000 CACHE STRING "The gzipped module must take fewer bytes than this")
find_program(SCREE_WASM_OPT wasm-opt)

if(NOT SCREE_WASM_OPT)
    message(FATAL_ERROR "The module needs wasm-opt (Debian's binaryen).")
endif()

# These passes pay on a processor with registers. Here they add code, and the engine's compiler has its own.
add_compile_options(-Oz -fno-slp-vectorize "SHELL:-mllvm -disable-lsr" "SHELL:-mllvm -enable-pre=false"
                    "SHELL:-mllvm -enable-load-pre=false")

add_subdirectory(../../.. scree EXCLUDE_FROM_ALL)
include(../../../cmake/Compiler.cmake)
include(hot_files.cmake)

# The module is linked statically, and reaching its data through a base would only add code.
set_target_properties(scree_core_objects scree_api_objects PROPERTIES POSITION_INDEPENDENT_CODE OFF)

add_executable(scree_linked compare.c field.c growth.c no_files.c
               $<TARGET_OBJECTS:scree_core_objects> $<TARGET_OBJECTS:scree_api_objects>)
set_target_properties(scree_linked PROPERTIES OUTPUT_NAME linked SUFFIX .wasm)
target_include_directories(scree_linked PRIVATE ${scree_SOURCE_DIR}/include)

# The stack lies first in memory, so that overflowing it traps and harms no data.
# Memory stops a page short of 4 GiB, so that the address of its end does not wrap.
math(EXPR stack_size "1024 * 1024")
math(EXPR memory_limit "4 * 1024 * 1024 * 1024 - 65536")

# With any higher -O, clang would run wasm-opt itself, and with other options.
target_link_options(scree_linked PRIVATE -O0 -mexec-model=reactor
                    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all
                    LINKER:--stack-first,-z,stack-size=${stack_size},--max-memory=${memory_limit})

# Only the far end of the stack is in low memory. Knowing that, wasm-opt folds additions into loads and stores.
# Inlining a long function into its one caller gives code that compresses worse, and a second round finds more.
add_custom_command(
    OUTPUT scree.wasm
    COMMAND ${SCREE_WASM_OPT} --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext
            --low-memory-unused --one-caller-inline-max-function-size 100 -Oz -Oz
            $<TARGET_FILE:scree_linked> -o scree.wasm
    COMMAND ${CMAKE_COMMAND} -DMODULE=scree.wasm -DLIMIT=${SCREE_MODULE_LIMIT}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_size.cmake
    DEPENDS scree_linked check_size.cmake
    COMMENT "Shrinking scree.wasm"
    VERBATIM)

add_custom_target(scree_module ALL DEPENDS scree.wasm)
