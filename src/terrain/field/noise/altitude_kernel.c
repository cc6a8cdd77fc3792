/* Heights above flat ground, and above a sphere of any size.

   Floats cannot hold a distance of 10^9 to a cell. But |p| - r is (|p|^2 - r^2) / (|p| + r), where the
   difference is exact in integers, and the divisor needs no more than a float's precision. */

#include "terrain/field/noise/stack.h"

/* An integer of up to 63 bits. The parts overlap in bit 31. */
typedef struct split_lanes {
    int_lanes upper; /* over 2^31, rounded down */
    int_lanes lower; /* modulo 2^32 */
} split_lanes;

static split_lanes squared_distances_from_axis(const sample_stack *stack)
{
    int32_t xs[LANES], zs[LANES], upper[LANES], lower[LANES];

    ints_store(xs, stack->x);
    ints_store(zs, stack->z);

    for (int lane = 0; lane < LANES; lane++) {
        int64_t square = (int64_t)xs[lane] * xs[lane] + (int64_t)zs[lane] * zs[lane];

        upper[lane] = (int32_t)(square >> 31);
        lower[lane] = (int32_t)(uint32_t)square;
    }

    return (split_lanes){ints_load(upper), ints_load(lower)};
}

/* The sum is high * 2^32 + low for a signed low, so a small one is exact. The upper parts add up to
   2 * high + (low >> 31), or to one less. */
static float_lanes sum_to_floats(split_lanes a, int64_t b)
{
    int_lanes low = ints_add(a.lower, ints_all((int32_t)(uint32_t)b));
    int_lanes upper = ints_add(a.upper, ints_all((int32_t)floor_shift(b, 31) + 1));
    int_lanes high = ints_shift_signed(ints_subtract(upper, ints_shift_signed(low, 31)), 1);

    return floats_add(floats_scale(floats_from_ints(high), 0x1p32F), floats_from_ints(low));
}

static void heights_above_sphere(const sample_stack *stack, ground_recipe ground, float_lanes *heights)
{
    int32_t radius = ground.whole;
    split_lanes column = squared_distances_from_axis(stack);
    float_lanes x = floats_from_ints(stack->x), z = floats_from_ints(stack->z);
    float_lanes from_axis = floats_add_product(floats_multiply(x, x), z, z);

    for (uint32_t row = 0; row < stack->row_count; row++) {
        int32_t y = stack->y[row];
        float_lanes excess = sum_to_floats(column, (int64_t)y * y - (int64_t)radius * radius);
        float_lanes length = floats_root(floats_offset(from_axis, (float)y * (float)y));

        heights[row] = floats_add_product(floats_all(-ground.rest), excess,
                                          floats_inverse(floats_offset(length, (float)radius)));
    }
}

void KERNEL(heights_above)(const sample_stack *stack, double ground, bool is_round, float_lanes *heights)
{
    ground_recipe split = split_ground(ground, is_round);

    if (is_round) {
        heights_above_sphere(stack, split, heights);
        return;
    }

    for (uint32_t row = 0; row < stack->row_count; row++)
        heights[row] = floats_all((float)((int64_t)stack->y[row] - split.whole) - split.rest);
}
