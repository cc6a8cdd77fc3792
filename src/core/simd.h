/* Which instruction sets this processor and its system can run. */

#ifndef CORE_SIMD_H
#define CORE_SIMD_H

#include <scree/context.h>

/* These take and return SCREE_SIMD_* constants other than SCREE_SIMD_AUTO. */
bool simd_is_available(int32_t simd);
int32_t simd_best(void);
const char *simd_name(int32_t simd);

#endif
