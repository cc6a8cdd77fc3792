/* Dividing a block into stacks, and storing what is generated for them. */

#include "terrain/field/kind.h"
#include "terrain/field/noise/stack.h"

/* The lanes hold runs of columns that are neighbours along X, so a row of a run is stored at once. */
enum {
    RUN_LENGTH = LANES < 4 ? LANES : 4,
    RUN_COUNT = LANES / RUN_LENGTH,
};

_Static_assert(ROW_ALIGNMENT % RUN_LENGTH == 0, "a run must end within its row's padding");

typedef struct block_walk {
    sample_block *block;
    uint32_t x, z; /* of the next run */
    uint32_t first_row;
    size_t run_starts[RUN_COUNT];
    int_lanes any_materials, all_materials; /* the bits that some have, and that all have */
} block_walk;

/* Beyond the limit all is air, whatever a field says. This bound lets sums of squares fit in 62 bits. */
static int32_t tame_coordinate(const sample_block *block, int axis, uint32_t index)
{
    const int32_t limit = SCREE_TERRAIN_LIMIT + SCREE_TERRAIN_LIMIT / 16;
    int32_t at = sample_coordinate(block, axis, index < block->size[axis] ? index : block->size[axis] - 1);

    return at < -limit ? -limit : at > limit ? limit : at;
}

/* Lanes that are left over repeat the last column or run. */
static void take_columns(block_walk *walk, sample_stack *stack)
{
    const sample_block *block = walk->block;
    int32_t xs[LANES], zs[LANES];
    uint32_t x = 0, z = 0;

    for (uint32_t run = 0; run < RUN_COUNT; run++) {
        if (walk->z < block->size[2]) {
            x = walk->x;
            z = walk->z;
            walk->x = x + RUN_LENGTH < block->size[0] ? x + RUN_LENGTH : 0;
            walk->z += walk->x == 0;
        }

        walk->run_starts[run] = sample_index(block, x, walk->first_row, z);

        for (uint32_t i = 0; i < RUN_LENGTH; i++) {
            xs[run * RUN_LENGTH + i] = tame_coordinate(block, 0, x + i);
            zs[run * RUN_LENGTH + i] = tame_coordinate(block, 2, z);
        }
    }

    stack->x = ints_load(xs);
    stack->z = ints_load(zs);
}

static void store_values(const block_walk *walk, uint32_t row_count, const float_lanes *distances)
{
    float scale = samples_per_cell(walk->block->level);
    size_t stride = walk->block->row_stride;
    int16_t *to[RUN_COUNT];

    for (uint32_t run = 0; run < RUN_COUNT; run++)
        to[run] = walk->block->values + walk->run_starts[run];

    for (uint32_t row = 0; row < row_count; row++) {
        int16_t values[RUN_COUNT][RUN_LENGTH];

        ints_store_shorts((int16_t *)values, ints_floor(floats_clamp(floats_scale(distances[row], scale),
                                                                     DEEP_SOLID, OPEN_AIR)));

        for (uint32_t run = 0; run < RUN_COUNT; run++)
            memcpy(to[run] + row * stride, values[run], sizeof values[run]);
    }
}

static void store_materials(block_walk *walk, uint32_t row_count, const int_lanes *materials)
{
    size_t stride = walk->block->row_stride;
    int_lanes any = walk->any_materials, all = walk->all_materials;
    uint8_t *to[RUN_COUNT];

    for (uint32_t run = 0; run < RUN_COUNT; run++)
        to[run] = walk->block->materials + walk->run_starts[run];

    for (uint32_t row = 0; row < row_count; row++) {
        uint8_t bytes[RUN_COUNT][RUN_LENGTH];

        any = ints_or(any, materials[row]);
        all = ints_and(all, materials[row]);
        ints_store_bytes((uint8_t *)bytes, materials[row]);

        for (uint32_t run = 0; run < RUN_COUNT; run++)
            memcpy(to[run] + row * stride, bytes[run], sizeof bytes[run]);
    }

    walk->any_materials = any;
    walk->all_materials = all;
}

static void note_materials(const block_walk *walk)
{
    sample_block *block = walk->block;
    int_lanes first = ints_all(block->materials[0]);
    lane_mask is_alike =
        mask_and(ints_equal(walk->any_materials, first), ints_equal(walk->all_materials, first));

    block->has_several_materials = mask_bits(is_alike) != (1U << LANES) - 1;
    block->material = block->materials[0];
}

scree_status KERNEL(fill_by_stacks)(const stack_generator *generator, sample_block *block, arena *scratch)
{
    block_walk walk = {.block = block, .any_materials = ints_all(0), .all_materials = ints_all(-1)};
    sample_stack stack = {.step = (float)(1U << block->level), .noise = generator->noise};
    stack_samples samples;

    TRY_MEMORY(stack.rows = ARENA_ARRAY(scratch, octave_rows, generator->noise->count));

    for (; walk.first_row < block->size[1]; walk.first_row += STACK_ROWS) {
        uint32_t rows_left = block->size[1] - walk.first_row;

        stack.row_count = rows_left < STACK_ROWS ? rows_left : STACK_ROWS;

        for (uint32_t row = 0; row < stack.row_count; row++)
            stack.y[row] = tame_coordinate(block, 1, walk.first_row + row);

        KERNEL(locate_rows)(&stack);

        for (walk.z = 0; walk.z < block->size[2];) {
            take_columns(&walk, &stack);
            generator->generate(generator->recipe, &stack, &samples);
            store_values(&walk, stack.row_count, samples.distances);

            if (generator->sets_materials)
                store_materials(&walk, stack.row_count, samples.materials);
        }
    }

    if (generator->sets_materials)
        note_materials(&walk);

    return SCREE_OK;
}

static bool is_any_between(float_lanes values, float low, float high)
{
    return mask_bits(floats_between(values, low, high)) != 0;
}

row_range KERNEL(rows_between)(const sample_stack *stack, const float_lanes *values, float low, float high)
{
    row_range rows = all_rows(stack);

    while (rows.first < rows.end && !is_any_between(values[rows.first], low, high))
        rows.first++;

    while (rows.first < rows.end && !is_any_between(values[rows.end - 1], low, high))
        rows.end--;

    return rows;
}
