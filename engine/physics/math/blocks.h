/* Points and planes in blocks of four, which any vector unit searches a block at a time.
   The last block is filled up with copies of the first item. */

#ifndef PHYSICS_MATH_BLOCKS_H
#define PHYSICS_MATH_BLOCKS_H

#include "core/compiler.h"
#include "physics/math/vectorf.h"

enum {
    BLOCK_WIDTH = 4
};

typedef struct point_block {
    float x[BLOCK_WIDTH], y[BLOCK_WIDTH], z[BLOCK_WIDTH];
} point_block;

typedef struct plane_block {
    point_block normals;
    float offsets[BLOCK_WIDTH];
} plane_block;

static inline uint32_t blocks_for(uint32_t count)
{
    return (count + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

static inline void set_block_item(point_block *block, uint32_t lane, vec3f item)
{
    block->x[lane] = item.x;
    block->y[lane] = item.y;
    block->z[lane] = item.z;
}

/* A search for the greatest of many values. Each lane keeps the first of its own best, and the lowest lane
   wins a tie, so a copy that fills up a block never does. Both forms give the same answer; the first has no
   branch to mispredict. */
#if defined(__GNUC__)

typedef float block_floats __attribute__((vector_size(4 * BLOCK_WIDTH), aligned(4), may_alias));
typedef int32_t block_ints __attribute__((vector_size(4 * BLOCK_WIDTH)));

typedef struct block_search {
    block_floats values;
    block_ints indices;
} block_search;

static inline void keep_greater_lanes(block_search *best, block_floats values, block_ints indices)
{
    block_ints better = values > best->values;

    best->values = (block_floats)(((block_ints)values & better) | ((block_ints)best->values & ~better));
    best->indices = (indices & better) | (best->indices & ~better);
}

static inline void search_block(block_search *best, const point_block *block, const float *offsets, vec3f v,
                                int32_t first)
{
    block_ints indices = (block_ints){0, 1, 2, 3} + first;
    block_floats values = *(const block_floats *)block->x * v.x + *(const block_floats *)block->y * v.y +
                          *(const block_floats *)block->z * v.z;
    if (offsets)
        values -= *(const block_floats *)offsets;

    if (first == 0)
        *best = (block_search){values, indices};
    else
        keep_greater_lanes(best, values, indices);
}

static inline uint32_t search_winner(block_search *best)
{
    block_floats v = best->values;
    block_ints i = best->indices;
    keep_greater_lanes(best, (block_floats){v[1], v[0], v[3], v[2]}, (block_ints){i[1], i[0], i[3], i[2]});

    v = best->values;
    i = best->indices;
    keep_greater_lanes(best, (block_floats){v[2], v[3], v[0], v[1]}, (block_ints){i[2], i[3], i[0], i[1]});
    return (uint32_t)best->indices[0];
}

#else

typedef struct block_search {
    float values[BLOCK_WIDTH];
    int32_t indices[BLOCK_WIDTH];
} block_search;

static inline void search_block(block_search *best, const point_block *block, const float *offsets, vec3f v,
                                int32_t first)
{
    for (int32_t lane = 0; lane < BLOCK_WIDTH; lane++) {
        float value = dotf((vec3f){block->x[lane], block->y[lane], block->z[lane]}, v);
        if (offsets)
            value -= offsets[lane];

        if (first == 0 || value > best->values[lane]) {
            best->values[lane] = value;
            best->indices[lane] = first + lane;
        }
    }
}

static inline uint32_t search_winner(block_search *best)
{
    int winner = 0;

    for (int lane = 1; lane < BLOCK_WIDTH; lane++)
        if (best->values[lane] > best->values[winner])
            winner = lane;

    return (uint32_t)best->indices[winner];
}

#endif

/* Which of the points has the greatest product with the direction. */
static inline uint32_t farthest_in_blocks(const point_block *blocks, uint32_t count, vec3f direction)
{
    block_search best = {0};

    search_block(&best, blocks, NULL, direction, 0);
    for (int32_t first = BLOCK_WIDTH; first < (int32_t)count; first += BLOCK_WIDTH)
        search_block(&best, ++blocks, NULL, direction, first);

    return search_winner(&best);
}

/* Which of the planes the point lies highest above. */
static inline uint32_t plane_farthest_beneath(const plane_block *blocks, uint32_t count, vec3f point)
{
    block_search best = {0};

    search_block(&best, &blocks->normals, blocks->offsets, point, 0);
    for (int32_t first = BLOCK_WIDTH; first < (int32_t)count; first += BLOCK_WIDTH) {
        blocks++;
        search_block(&best, &blocks->normals, blocks->offsets, point, first);
    }

    return search_winner(&best);
}

#endif
