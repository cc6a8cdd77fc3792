/* The limits of a grid, and trilinear resampling. */

#include "io/terrain/grid.h"

/* Spacings that differ by less than this share are one spacing, rounded in two ways. */
#define SPACING_TOLERANCE 1e-5

scree_status grid_set_size(sample_grid *grid, const double size[3])
{
    if (fmax(size[0], fmax(size[1], size[2])) > SCREE_MAX_FIELD_SIDE ||
        size[0] * size[1] * size[2] > MOST_GRID_SAMPLES)
        return FAIL(&grid->in->error, SCREE_OUT_OF_RANGE,
                    "%.10g x %.10g x %.10g samples are over the limit of %d a side or %d in all", size[0],
                    size[1], size[2], SCREE_MAX_FIELD_SIDE, MOST_GRID_SAMPLES);

    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = (uint32_t)size[axis];

    return SCREE_OK;
}

/* Past the last sample, values run towards `outside`, as they do in the terrain. */
static float interpolate(const sample_grid *grid, const double at[3], float outside)
{
    double sum = 0;

    for (uint32_t corner = 0; corner < 8; corner++) {
        double weight = 1;
        size_t index = 0;
        bool is_inside = true;

        for (int axis = 2; axis >= 0; axis--) {
            double place = floor(at[axis]) + (corner >> axis & 1);

            weight *= 1 - fabs(at[axis] - place);
            is_inside = is_inside && place >= 0 && place < grid->size[axis];
            index = is_inside ? index * grid->size[axis] + (size_t)place : 0;
        }

        sum += weight * (is_inside ? grid->samples[index] : outside);
    }

    return (float)sum;
}

static void resample(const sample_grid *from, sample_grid *to, const double first[3], const double steps[3])
{
    float least = from->samples[0], *next = to->samples;

    for (size_t i = 0; i < grid_sample_count(from); i++)
        least = fminf(least, from->samples[i]);

    for (uint32_t z = 0; z < to->size[2]; z++)
        for (uint32_t y = 0; y < to->size[1]; y++)
            for (uint32_t x = 0; x < to->size[0]; x++)
                *next++ = interpolate(
                    from,
                    (double[]){first[0] + x * steps[0], first[1] + y * steps[1], first[2] + z * steps[2]},
                    least);
}

scree_status grid_make_cubic(sample_grid *grid)
{
    const sample_grid original = *grid;
    const vec3 *axes = original.frame.axes;
    double finest = fmin(length_of(axes[0]), fmin(length_of(axes[1]), length_of(axes[2])));
    double steps[3], first[3], size[3];

    for (int axis = 0; axis < 3; axis++) {
        double step = finest / length_of(axes[axis]);

        /* The new samples reach as far out as the surface can lie: up to one old step. */
        steps[axis] = step > 1 - SPACING_TOLERANCE ? 1 : step;
        double margin = ceil(1 / steps[axis]) - 1;

        first[axis] = -margin * steps[axis];
        size[axis] = margin + ceil(original.size[axis] / steps[axis]);
        grid->frame.axes[axis] = scaled(axes[axis], steps[axis]);
    }

    if (steps[0] * steps[1] * steps[2] == 1)
        return SCREE_OK;

    grid->frame.origin = frame_point(&original.frame, (vec3){first[0], first[1], first[2]});
    TRY(grid_set_size(grid, size));
    TRY_MEMORY(grid->samples = ARENA_ARRAY(&grid->in->scratch, float, grid_sample_count(grid)));
    resample(&original, grid, first, steps);
    return SCREE_OK;
}
