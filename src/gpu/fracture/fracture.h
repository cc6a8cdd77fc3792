/* Fracture's kernels. */

#ifndef GPU_FRACTURE_FRACTURE_H
#define GPU_FRACTURE_FRACTURE_H

#include "fracture/cut/survey.h"

extern const fracture_accelerator gpu_fracture;

#endif
