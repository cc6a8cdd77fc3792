/* Sampling an asteroid. Lengths are in radii until the end. */

#include "terrain/field/asteroid.h"
#include "terrain/field/ore.h"

static ALWAYS_INLINE float_lanes dot_with(const float_lanes a[3], const float b[3])
{
    return floats_dot(a, (const float_lanes[]){floats_all(b[0]), floats_all(b[1]), floats_all(b[2])});
}

static ALWAYS_INLINE float_lanes lobe_distance(const asteroid_lobe *lobe, const float_lanes point[3])
{
    float_lanes from_center[3], parts[3];

    for (int axis = 0; axis < 3; axis++)
        from_center[axis] = floats_offset(point[axis], -lobe->center[axis]);

    for (int part = 0; part < 3; part++)
        parts[part] = dot_with(from_center, lobe->axes[part]);

    return floats_linear(floats_root(floats_dot(parts, parts)), lobe->girth, -lobe->girth);
}

/* Each is a parabolic bowl up to a sharp rim, which falls away outside. */
static ALWAYS_INLINE float_lanes crater_depth(const crater craters[CRATER_COUNT],
                                              const float_lanes direction[3])
{
    float_lanes depth = floats_all(0);

    for (int i = 0; i < CRATER_COUNT; i++) {
        float_lanes spread = floats_linear(dot_with(direction, craters[i].direction), -craters[i].narrowness,
                                           craters[i].narrowness);
        float_lanes skirt = floats_max(floats_linear(spread, -0.5F, 1.5F), floats_all(0));
        float_lanes rise = floats_min(floats_offset(spread, CRATER_RIM - 1),
                                      floats_scale(floats_multiply(skirt, skirt), CRATER_RIM));

        depth = floats_subtract(depth, floats_scale(rise, craters[i].depth));
    }

    return floats_clamp(depth, -HIGHEST_RIM, DEEPEST_CRATER);
}

static void generate_asteroid(const void *recipe, const sample_stack *stack, stack_samples *samples)
{
    const asteroid_field *source = recipe;
    float_lanes lumps[STACK_ROWS], ridges[STACK_ROWS], craters[STACK_ROWS], point[3];

    KERNEL(grid_noise)(stack, &source->lumps, all_rows(stack), lumps);
    KERNEL(grid_noise)(stack, &source->ridges, all_rows(stack), ridges);

    point[0] = floats_scale(floats_from_ints(stack->x), source->per_radius);
    point[2] = floats_scale(floats_from_ints(stack->z), source->per_radius);

    for (uint32_t row = 0; row < stack->row_count; row++) {
        point[1] = floats_all((float)stack->y[row] * source->per_radius);

        float_lanes squared = floats_dot(point, point);
        float_lanes per_length = floats_inverse_root(floats_max(squared, floats_all(0x1p-40F)));
        float_lanes direction[3] = {floats_multiply(point[0], per_length),
                                    floats_multiply(point[1], per_length),
                                    floats_multiply(point[2], per_length)};
        float_lanes beyond_reach = floats_add_product(floats_all(-ASTEROID_REACH), squared, per_length);

        float_lanes first = lobe_distance(&source->lobes[0], point),
                    second = lobe_distance(&source->lobes[1], point);
        float_lanes body =
            floats_subtract(floats_min(first, second), floats_fillet(first, second, LOBE_BLEND));

        craters[row] = crater_depth(source->craters, direction);
        body = floats_add(floats_add(body, craters[row]), floats_add(lumps[row], ridges[row]));
        body = floats_add(floats_max(body, beyond_reach), floats_fillet(body, beyond_reach, REACH_BLEND));
        samples->distances[row] = floats_scale(body, (float)source->radius);
    }

    lay_bedrock(stack, &source->ore, samples->distances, 0, samples->materials);

    for (uint32_t row = 0; row < stack->row_count; row++) {
        lane_mask is_shallow = floats_less(floats_all(-DUST_STEPS * stack->step), samples->distances[row]);
        lane_mask is_dust = mask_and(is_shallow, floats_less(floats_all(DUSTY_DEPTH), craters[row]));

        samples->materials[row] = ints_select(is_dust, ints_all(SCREE_GROUND_SOIL), samples->materials[row]);
    }
}

scree_status KERNEL(fill_asteroid)(const asteroid_field *source, sample_block *block, arena *scratch)
{
    stack_generator generator = {generate_asteroid, source, &source->noise, true};

    return KERNEL(fill_by_stacks)(&generator, block, scratch);
}
