/* A batch goes in slices, one submission each. Two jobs take turns, so that a slice is copied in while the
   one before it runs. */

#include "gpu/collision/triangle_filter.h"

#include "gpu/compute/commands.h"

#include <string.h>

extern const gpu_shader filter_triangles_comp;

enum {
    COORDINATES_IN_A_PAIR = 18,
    PAIRS_IN_A_SLICE = 1 << 16,
};

typedef struct pair_slice {
    compute_job job;
    compute_buffer coordinates, verdicts;
    uint32_t first, count;
} pair_slice;

static void record_slice(compute_job *job, void *user)
{
    const pair_slice *slice = user;

    compute_dispatch(job, &(compute_call){.shader = &filter_triangles_comp,
                                          .buffers = {&slice->coordinates, &slice->verdicts},
                                          .push = &slice->count,
                                          .push_size = sizeof slice->count,
                                          .groups = compute_groups_for(slice->count)});
    compute_lap(job, SCREE_KERNEL_TRIANGLE_PAIRS);
}

/* A failure stays in the job. */
static void start_slice(pair_slice *slice, const float *coordinates, uint32_t stride)
{
    size_t row_size = slice->count * sizeof(float);
    compute_job *job = &slice->job;

    if (compute_take(job, COMPUTE_INPUT, COORDINATES_IN_A_PAIR * row_size, &slice->coordinates) != SCREE_OK ||
        compute_take(job, COMPUTE_OUTPUT, slice->count * sizeof(uint32_t), &slice->verdicts) != SCREE_OK)
        return;

    for (size_t row = 0; row < COORDINATES_IN_A_PAIR; row++)
        memcpy((char *)slice->coordinates.mapped + row * row_size, coordinates + row * stride + slice->first,
               row_size);

    compute_start(job, record_slice, slice);
}

/* Accepts one that holds no pairs, and leaves it so. */
static bool finish_slice(pair_slice *slice, uint32_t *verdicts)
{
    if (slice->count == 0)
        return true;

    if (compute_wait(&slice->job) == SCREE_OK)
        memcpy(verdicts + slice->first, slice->verdicts.mapped, slice->count * sizeof(uint32_t));

    slice->count = 0;
    return compute_close(&slice->job, SCREE_OK);
}

bool gpu_filter_triangles(scree_gpu *gpu, const float *coordinates, uint32_t count, uint32_t *verdicts)
{
    pair_slice slices[2] = {0};
    bool is_done = true;
    uint32_t turn = 0;

    for (uint32_t first = 0; first < count && is_done; first += PAIRS_IN_A_SLICE) {
        uint32_t left = count - first;

        slices[turn] = (pair_slice){.job = compute_open(gpu),
                                    .first = first,
                                    .count = left < PAIRS_IN_A_SLICE ? left : PAIRS_IN_A_SLICE};
        start_slice(&slices[turn], coordinates, count);

        turn = 1 - turn;
        is_done = finish_slice(&slices[turn], verdicts);
    }

    return finish_slice(&slices[1 - turn], verdicts) && is_done;
}
