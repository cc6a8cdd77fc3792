/* Which instruction sets this processor and its system can run. */

#ifndef CORE_SIMD_H
#define CORE_SIMD_H

#include <scree/context.h>

/* These take and return SCREE_SIMD_* constants other than SCREE_SIMD_AUTO. */
bool simd_is_available(int32_t simd);
int32_t simd_best(void);
const char *simd_name(int32_t simd);

/* A kernel is a function or a table that is compiled for each instruction set: see lanes.h. These declare
   its variants, given their type, and give the address of the one to use. */
#define DECLARE_KERNELS(type, name) \
    extern type name##_scalar, name##_avx2, name##_avx512, name##_neon, name##_wasm

#if defined(HAS_X86_KERNELS)
#define CHOOSE_KERNEL(name, simd) \
    ((simd) == SCREE_SIMD_AVX512 ? &name##_avx512 : (simd) == SCREE_SIMD_AVX2 ? &name##_avx2 : &name##_scalar)
#elif defined(HAS_NEON_KERNELS)
#define CHOOSE_KERNEL(name, simd) ((simd) == SCREE_SIMD_NEON ? &name##_neon : &name##_scalar)
#elif defined(HAS_WASM_KERNELS)
#define CHOOSE_KERNEL(name, simd) ((void)(simd), &name##_wasm)
#else
#define CHOOSE_KERNEL(name, simd) ((void)(simd), &name##_scalar)
#endif

#endif
