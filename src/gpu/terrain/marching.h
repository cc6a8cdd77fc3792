/* Marching cubes on the GPU, with the bits of the CPU's mesher. */

#ifndef GPU_TERRAIN_MARCHING_H
#define GPU_TERRAIN_MARCHING_H

#include "terrain/view/accelerator.h"

extern const terrain_accelerator gpu_terrain;

#endif
