/* Vectors of LANES 32-bit values, for kernels that are written once and give the same bits everywhere.

   The build compiles each *_kernel.c as it stands, with one lane, and again for each vector instruction set.
   Such a file names what it exports with KERNEL(name); simd.h has the macros that declare and choose it.
   lanes/scalar.h defines what each operation means. Loads and stores need no alignment. */

#ifndef CORE_LANES_H
#define CORE_LANES_H

#include "core/compiler.h"
#include "core/simd.h"

#if defined(LANES_AVX512)
#include "core/lanes/avx512.h"
#elif defined(LANES_AVX2)
#include "core/lanes/avx2.h"
#elif defined(LANES_NEON)
#include "core/lanes/neon.h"
#elif defined(LANES_WASM)
#include "core/lanes/wasm.h"
#else
#include "core/lanes/scalar.h"
#endif

#endif
