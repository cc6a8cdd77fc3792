/* Sampling a formula of noise. */

#include "terrain/field/formula.h"
#include "terrain/field/ore.h"

static void sum_warped_noise(const formula_field *source, const sample_stack *stack, float_lanes *sums)
{
    float_lanes moves[3][STACK_ROWS];

    for (int axis = 0; axis < 3; axis++)
        KERNEL(grid_noise)(stack, &source->warps[axis], all_rows(stack), moves[axis]);

    KERNEL(moved_noise)
    (stack, &source->sum, (const float_lanes *const[]){moves[0], moves[1], moves[2]}, sums);
}

static void add_ground(const formula_field *source, const sample_stack *stack, float_lanes *sums)
{
    float_lanes heights[STACK_ROWS];
    float_lanes climb = floats_all(source->climb), lowest = floats_all(source->lowest);
    uint32_t row_count = stack->row_count;

    KERNEL(heights_above)(stack, source->ground, source->desc.is_round, heights);

    for (uint32_t row = 0; row < row_count; row++)
        sums[row] = floats_add(sums[row], floats_max(floats_multiply(heights[row], climb), lowest));
}

static void generate_formula(const void *recipe, const sample_stack *stack, stack_samples *samples)
{
    const formula_field *source = recipe;

    if (source->is_warped)
        sum_warped_noise(source, stack, samples->distances);
    else
        KERNEL(grid_noise)(stack, &source->sum, all_rows(stack), samples->distances);

    if (source->climb > 0)
        add_ground(source, stack, samples->distances);

    if (source->has_ore)
        lay_bedrock(stack, &source->ore, samples->distances, 0, samples->materials);
}

scree_status KERNEL(fill_formula)(const formula_field *source, sample_block *block, arena *scratch)
{
    stack_generator generator = {generate_formula, source, &source->noise, source->has_ore};

    return KERNEL(fill_by_stacks)(&generator, block, scratch);
}
