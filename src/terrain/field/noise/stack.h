/* Generating a block stack by stack. For kernels only.

   A stack is LANES columns of samples, one in each lane, and up to STACK_ROWS rows high. So a block of any
   shape fills the lanes, work that ignores y is done once a column, and the rest runs down arrays of rows. */

#ifndef TERRAIN_FIELD_NOISE_STACK_H
#define TERRAIN_FIELD_NOISE_STACK_H

#include "terrain/field/noise/arithmetic.h"
#include "terrain/field/noise/noise.h"

enum {
    STACK_ROWS = 48 /* a multiple of any LANES */
};

/* Where the rows lie in an octave's lattice, which all stacks of a block share. See lattice_span. */
typedef struct octave_rows {
    int32_t hash[2][STACK_ROWS];
    float weight[2][STACK_ROWS];
    float fade[STACK_ROWS];
} octave_rows;

typedef struct sample_stack {
    int_lanes x, z;
    int32_t y[STACK_ROWS];
    uint32_t row_count;
    float step; /* between samples, in cells */

    const noise_set *noise;
    octave_rows *rows; /* for each octave */
} sample_stack;

typedef struct row_range {
    uint32_t first, end;
} row_range;

typedef struct stack_samples {
    float_lanes distances[STACK_ROWS]; /* in cells */
    int_lanes materials[STACK_ROWS];
} stack_samples;

typedef struct stack_generator {
    void (*generate)(const void *recipe, const sample_stack *stack, stack_samples *samples);
    const void *recipe;
    const noise_set *noise;
    bool sets_materials;
} stack_generator;

static inline row_range all_rows(const sample_stack *stack)
{
    return (row_range){0, stack->row_count};
}

/* A sphere's whole radius is at least 1, so that there is something to divide by. */
static inline ground_recipe split_ground(double height, bool is_round)
{
    int32_t whole = is_round && height < 1 ? 1 : (int32_t)height;

    return (ground_recipe){whole, (float)(height - whole)};
}

scree_status KERNEL(fill_by_stacks)(const stack_generator *generator, sample_block *block, arena *scratch);

/* From the first row to the last in which some lane has a value between the two. */
row_range KERNEL(rows_between)(const sample_stack *stack, const float_lanes *values, float low, float high);

/* Each sample's y, or its distance from the origin, less `ground`, to a float's precision. */
void KERNEL(heights_above)(const sample_stack *stack, double ground, bool is_round, float_lanes *heights);

/* A layer at the samples of some rows. */
void KERNEL(grid_noise)(const sample_stack *stack, const noise_layer *layer, row_range rows,
                        float_lanes *values);

/* A layer at the samples of all rows, each of which is moved by its own number of cells along each axis. */
void KERNEL(moved_noise)(const sample_stack *stack, const noise_layer *layer,
                         const float_lanes *const moves[3], float_lanes *values);

/* A layer that ignores y, at the columns, which are moved likewise. */
float_lanes KERNEL(flat_noise)(const sample_stack *stack, const noise_layer *layer, float_lanes x_move,
                               float_lanes z_move);

/* Fills in `stack->rows` from `stack->y`. */
void KERNEL(locate_rows)(sample_stack *stack);

#endif
