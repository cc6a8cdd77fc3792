/* Finding what in a shader's SPIR-V may give other bits on another device. */

#ifndef GPU_SPIRV_EXACTNESS_H
#define GPU_SPIRV_EXACTNESS_H

#include "gpu/shader.h"

/* Bits. */
enum {
    FLAW_INEXACT_OPERATION = 1, /* division, a dot product, or whatever else is not known to be exact */
    FLAW_INEXACT_FUNCTION = 2,  /* likewise a built-in function, such as a square root */
    FLAW_CONTRACTION = 4,       /* arithmetic without NoContraction */
    FLAW_OPEN_ROUNDING = 8,     /* arithmetic or a conversion without RoundingModeRTE */
    FLAW_PRECISION = 16,        /* relaxed precision, or floats of other than 32 bits */
};

typedef struct shader_audit {
    uint32_t flaws;
    uint32_t first_flawed_opcode;
    uint32_t arithmetic_count; /* of float adds, subtracts and multiplies */
} shader_audit;

/* Fails the running test if the words are not SPIR-V. */
shader_audit audit_shader(const gpu_shader *shader);

#endif
