/* Sampling the fields of noise on the GPU, many blocks a dispatch, with the bits of ground_read_unedited.

   A sample is one word: the int16 value in bits 0 to 15, and the material in bits 16 to 23. A block's samples
   are tightly packed, along X, then Y, then Z. */

#ifndef GPU_TERRAIN_FIELD_FIELDS_H
#define GPU_TERRAIN_FIELD_FIELDS_H

#include "gpu/compute/job.h"
#include "terrain/field/recipe.h"
#include "terrain/samples/block.h"

/* As in a sample_block. No size is 0. */
typedef struct field_block {
    int32_t origin[3];
    uint32_t level;
    uint32_t size[3];
    uint32_t first; /* the index of its first sample's word */
} field_block;

typedef struct field_dispatch {
    const field_recipe *recipe;
    cell_box bounds;

    const field_block *blocks;
    uint32_t block_count;

    const compute_buffer *samples;
} field_dispatch;

/* Whether the device can be told to round floats as the CPU does, which the shaders need. */
bool gpu_can_sample_fields(const gpu_device *device);

/* For a job's recorder. One dispatch, which writes the blocks' samples and no other words. */
void gpu_sample_fields(compute_job *job, const field_dispatch *dispatch);

#endif
