# Every compiler, processor and number of threads must give the bits that hashes.txt records. Only a change of method
# or of the save may change them; then write the file anew with `print_golden_hashes scalar 1`.
#
# This folder is also a project of its own, for a cross compiler that has none of the other tests' libraries.

cmake_minimum_required(VERSION 3.21)

if(NOT TARGET scree)
    project(golden LANGUAGES C)
    add_subdirectory(../.. scree)
    include(../../cmake/Compiler.cmake)
    enable_testing()
endif()

scree_glob(sources .)
add_library(golden_scenes OBJECT ${sources})
target_include_directories(golden_scenes PRIVATE .. ../../include ../../src)

add_executable(print_golden_hashes)
target_link_libraries(print_golden_hashes PRIVATE golden_scenes scree::scree_static)

# A DLL has its exports from a list, which only linking against it tries.
if(WIN32)
    add_executable(print_golden_hashes_dll)
    target_link_libraries(print_golden_hashes_dll PRIVATE golden_scenes scree::scree_shared)
endif()

function(add_golden_test simd threads)
    add_test(NAME golden/${simd}
             COMMAND ${CMAKE_COMMAND} "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
                     "-DCOMMAND=$<TARGET_FILE:print_golden_hashes>;${simd};${threads}"
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
    set_tests_properties(golden/${simd} PROPERTIES SKIP_REGULAR_EXPRESSION "lacks the instruction set")
endfunction()

add_golden_test(scalar 1)

if(SCREE_HAS_X86_KERNELS)
    add_golden_test(avx2 2)
    add_golden_test(avx512 3)
elseif(SCREE_HAS_NEON_KERNELS)
    add_golden_test(neon 3)
endif()
