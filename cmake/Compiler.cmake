# How every target of scree is compiled. These settings belong to this directory and those below it,
# so none reaches a project that adds scree.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(MSVC)
    add_compile_options(/W4 /fp:precise $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>
                        $<$<BOOL:${SCREE_WARNINGS_AS_ERRORS}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    return()
endif()

# The same bits everywhere: no fused multiply-add, and no fast math inherited from a parent project.
# Without errno to set, a square root is one instruction.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)

# Before version 14, GCC can lose the rounding in (double)(float)x when it vectorises straight-line code.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 14)
    add_compile_options(-fno-tree-slp-vectorize)
endif()

add_compile_options(
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wundef -Wformat=2 -Wcast-qual -Wwrite-strings
    -Wpointer-arith -Wimplicit-fallthrough
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wold-style-definition>"
    $<$<BOOL:${SCREE_WARNINGS_AS_ERRORS}>:-Werror>)

# The kernels join comparisons with & and | on purpose, where a branch would be unpredictable.
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
    add_compile_options(-Wno-bitwise-instead-of-logical)
endif()

# In C an enum's constant is an int, and the code names its limits that way.
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
    add_compile_options(-Wno-enum-float-conversion)
endif()

if(MINGW)
    # Its isfinite and isnan convert a double to a float, in a branch that is never taken.
    add_compile_options(-Wno-float-conversion)
endif()

if(SCREE_SANITIZERS)
    add_compile_options(-fsanitize=${SCREE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${SCREE_SANITIZERS})
endif()
