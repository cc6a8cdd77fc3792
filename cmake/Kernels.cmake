# Compiling a kernel once for each instruction set. src/core/lanes.h shows how to write one.

include(CheckCCompilerFlag)
include(CheckCSourceCompiles)

# These ask the compiler, not CMAKE_SYSTEM_PROCESSOR, so that flags such as -m32 and --target count.
function(_scree_check_target variable condition)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_c_source_compiles("#if !(${condition})\n#error\n#endif\nint main(void) { return 0; }" ${variable})
endfunction()

_scree_check_target(SCREE_HAS_X86_KERNELS "defined(__GNUC__) && defined(__x86_64__)")
_scree_check_target(SCREE_HAS_NEON_KERNELS "defined(__GNUC__) && defined(__AARCH64EL__)")
_scree_check_target(SCREE_HAS_WASM_KERNELS "defined(__wasm_simd128__)")

set(SCREE_AVX2_FLAGS -mavx2)
set(SCREE_AVX512_FLAGS -mavx512f -mavx512bw -mavx512dq -mavx512vl)

# On Windows GCC keeps wide vectors on a stack that is aligned to 16 bytes only (its bug 54412), where an aligned move
# faults. Since binutils 2.38 the assembler can put unaligned moves in their place. Before, all kernels are scalar.
if(SCREE_HAS_X86_KERNELS AND WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(unaligned_moves -Wa,-muse-unaligned-vector-move)
    check_c_compiler_flag(${unaligned_moves} SCREE_HAS_UNALIGNED_MOVES)
    set(SCREE_HAS_X86_KERNELS ${SCREE_HAS_UNALIGNED_MOVES})
    list(APPEND SCREE_AVX2_FLAGS ${unaligned_moves})
    list(APPEND SCREE_AVX512_FLAGS ${unaligned_moves})
endif()

# scree_add_vector_kernels(<target>): each source named *_kernel.c, which as it stands is the scalar kernel,
# is compiled again for each vector instruction set of the target's processor.
function(scree_add_vector_kernels target)
    get_target_property(kernels ${target} SOURCES)
    list(FILTER kernels INCLUDE REGEX "_kernel\\.c$")
    set(instruction_sets)

    if(SCREE_HAS_X86_KERNELS)
        set(instruction_sets AVX2 AVX512)
        target_compile_definitions(${target} PRIVATE HAS_X86_KERNELS)
    elseif(SCREE_HAS_NEON_KERNELS)
        set(instruction_sets NEON)
        target_compile_definitions(${target} PRIVATE HAS_NEON_KERNELS)
    elseif(SCREE_HAS_WASM_KERNELS)
        set(instruction_sets WASM)
        target_compile_definitions(${target} PRIVATE HAS_WASM_KERNELS)
    endif()

    foreach(kernel ${kernels})
        cmake_path(GET kernel STEM stem)

        foreach(instruction_set ${instruction_sets})
            string(TOLOWER ${stem}_${instruction_set}.c name)
            set(variant ${CMAKE_CURRENT_BINARY_DIR}/kernels/${name})

            file(CONFIGURE OUTPUT ${variant} CONTENT
                 "#define LANES_${instruction_set}\n#include \"${kernel}\" /* NOLINT */\n")
            set_property(SOURCE ${variant} PROPERTY COMPILE_OPTIONS ${SCREE_${instruction_set}_FLAGS})
            target_sources(${target} PRIVATE ${variant})
        endforeach()
    endforeach()
endfunction()
