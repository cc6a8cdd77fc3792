/* Reduce, then scan: each tile is summed, the tiles' sums get their own prefix
   sum, and each tile is then scanned from its start. No group waits for another, which Vulkan would not
   promise to end. */

#include "gpu/compute/commands.h"

extern const gpu_shader prefix_sum_comp;

enum {
    WORDS_IN_A_TILE = 16 * COMPUTE_GROUP_SIZE,

    /* Each level has 2^11 times fewer words than the one below. */
    MOST_LEVELS = 3,
};

/* As prefix_sum.comp has them. */
enum {
    SUM_TILES,
    SCAN_TILES,
    SCAN_ONLY_TILE,
};

/* The total's place counts as a word. */
static uint32_t tiles_for(uint32_t count)
{
    return count / WORDS_IN_A_TILE + 1;
}

static void pass_over_tiles(compute_job *job, uint32_t pass, const compute_buffer *words, uint32_t count,
                            const compute_buffer *tiles)
{
    uint32_t push[] = {count, pass};

    compute_dispatch(job, &(compute_call){.shader = &prefix_sum_comp,
                                          .buffers = {words, tiles},
                                          .push = push,
                                          .push_size = sizeof push,
                                          .groups = tiles_for(count)});
}

void compute_prefix_sum(compute_job *job, const compute_buffer *words, uint32_t count)
{
    compute_buffer levels[MOST_LEVELS] = {*words};
    uint32_t counts[MOST_LEVELS] = {count}, top = 0;

    for (; top + 1 < MOST_LEVELS && tiles_for(counts[top]) > 1; top++) {
        counts[top + 1] = tiles_for(counts[top]);

        if (compute_take(job, COMPUTE_SCRATCH, (counts[top + 1] + 1) * sizeof(uint32_t), &levels[top + 1]) !=
            SCREE_OK)
            return;

        pass_over_tiles(job, SUM_TILES, &levels[top], counts[top], &levels[top + 1]);
    }

    pass_over_tiles(job, SCAN_ONLY_TILE, &levels[top], counts[top], &levels[top]);

    while (top-- > 0)
        pass_over_tiles(job, SCAN_TILES, &levels[top], counts[top], &levels[top + 1]);
}
