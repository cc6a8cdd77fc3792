/* Mishaps that tests can order, since a healthy driver never has them. */

#ifndef GPU_COMPUTE_TRIALS_H
#define GPU_COMPUTE_TRIALS_H

#include <scree/gpu.h>

/* Zeroed, it orders none. Counts start from the call, and 1 is the next. */
typedef struct compute_trials {
    bool tiny_outputs;        /* compute_first_room gives 1 */
    uint32_t lost_submission; /* the device is lost during this one, whose outputs are then garbage */
    uint32_t refused_buffer;  /* the GPU has no memory for this one */
} compute_trials;

/* Only while no job is open. */
void compute_set_trials(scree_gpu *gpu, compute_trials trials);

#endif
