/* What a job's recorder may ask for. Each command sees all that the ones before it wrote, so a kernel needs
   no barriers. A failure is kept in the job, and its run returns it. */

#ifndef GPU_COMPUTE_COMMANDS_H
#define GPU_COMPUTE_COMMANDS_H

#include "gpu/compute/job.h"
#include "gpu/descriptors.h"
#include "gpu/pipeline.h"

/* GROUP_SIZE of shaders/groups.glsl: the most that every device allows. */
#define COMPUTE_GROUP_SIZE 128

typedef struct compute_call {
    /* A pipeline is made when a shader and its constants are first used together. */
    const gpu_shader *shader;
    uint32_t constants[GPU_MAX_CONSTANTS];

    /* Storage buffers of set 0, by binding. They end at the first NULL. */
    const compute_buffer *buffers[GPU_MAX_BINDINGS];

    const void *push;
    uint32_t push_size; /* up to GPU_PUSH_SIZE */

    /* May be 0. Above 65,535 they are folded into rows and a few more are run, so a shader takes its place
       from groups.glsl and checks it against its count. */
    uint32_t groups;

    /* In place of `groups`: three counts at this offset, as fold_groups in groups.glsl gives them. */
    const compute_buffer *indirect;
    uint64_t indirect_offset;
} compute_call;

/* For one invocation an item. */
static inline uint32_t compute_groups_for(uint64_t items)
{
    return (uint32_t)((items + COMPUTE_GROUP_SIZE - 1) / COMPUTE_GROUP_SIZE);
}

void compute_dispatch(compute_job *job, const compute_call *call);

/* Sets every 32-bit word. */
void compute_fill(compute_job *job, const compute_buffer *buffer, uint32_t word);

/* In bytes. The size may be 0. */
void compute_copy(compute_job *job, const compute_buffer *from, uint64_t from_offset,
                  const compute_buffer *to, uint64_t to_offset, uint64_t size);

/* Replaces each of `count` words by the sum of those before it, and writes the total after them. So the
   buffer holds count + 1 words. */
void compute_prefix_sum(compute_job *job, const compute_buffer *words, uint32_t count);

/* Charges the GPU's time since the run began, or since the last lap, to a SCREE_KERNEL_*, and counts the run
   among that kernel's submissions. A recorder ends with one. */
void compute_lap(compute_job *job, int32_t kernel);

#endif
