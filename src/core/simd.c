/* Asks the compiler's runtime about x86, which also checks that the system saves the wide registers.
   Every 64-bit ARM has NEON. Other compilers and processors run the scalar code. */

#include "core/simd.h"

/* An engine without SIMD refuses a whole module that uses it, so scalar kernels there would be dead weight.
 */
#if defined(__wasm_simd128__)
#define BASELINE SCREE_SIMD_WASM
#else
#define BASELINE SCREE_SIMD_SCALAR
#endif

bool simd_is_available(int32_t simd)
{
#if defined(__GNUC__) && defined(__x86_64__)
    if (simd == SCREE_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");

    if (simd == SCREE_SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__) || defined(_M_ARM64)
    if (simd == SCREE_SIMD_NEON)
        return true;
#endif

    return simd == BASELINE;
}

int32_t simd_best(void)
{
    int32_t simd = SCREE_SIMD_WASM;

    while (!simd_is_available(simd))
        simd--;

    return simd;
}

const char *simd_name(int32_t simd)
{
    static const char *const names[] = {
        [SCREE_SIMD_SCALAR] = "scalar code",      [SCREE_SIMD_AVX2] = "AVX2",
        [SCREE_SIMD_AVX512] = "AVX-512",          [SCREE_SIMD_NEON] = "NEON",
        [SCREE_SIMD_WASM] = "WebAssembly's SIMD",
    };

    return names[simd];
}
