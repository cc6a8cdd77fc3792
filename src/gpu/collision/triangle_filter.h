/* Whether pairs of triangles meet, as far as floats can tell. */

#ifndef GPU_COLLISION_TRIANGLE_FILTER_H
#define GPU_COLLISION_TRIANGLE_FILTER_H

#include <scree/gpu.h>

/* The `filter_triangles` of core/accelerator.h. */
bool gpu_filter_triangles(scree_gpu *gpu, const float *coordinates, uint32_t count, uint32_t *verdicts);

#endif
