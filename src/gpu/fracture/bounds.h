/* Constants that the fracture's shaders share with their host code. */

#ifndef GPU_FRACTURE_BOUNDS_H
#define GPU_FRACTURE_BOUNDS_H

/* The most by which a gap's value is off, just over 5 * 2^-23. The sizes of its terms add up to at most 1. A
   term is rounded to the nearest float once, and then three times in a direction that Vulkan leaves open,
   which makes 3.5 * 2^-23. The doubles behind it are given 2^-23. The rest covers flushed denormals. */
#define GAP_ERROR 6e-7F

/* Of so many points in a row, one finds its cell from afar. */
#define LABEL_RUN 32U

#endif
