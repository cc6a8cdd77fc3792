/* Layers of noise over a stack: on the grid, at moved points, and flat. */

#include "terrain/field/noise/perlin.h"
#include "terrain/field/noise/stack.h"

void KERNEL(locate_rows)(sample_stack *stack)
{
    for (uint32_t k = 0; k < stack->noise->count; k++) {
        octave_rows *rows = &stack->rows[k];

        for (uint32_t row = 0; row < stack->row_count; row += LANES) {
            lattice_span y = span_at(locate(&stack->noise->octaves[k], 1, ints_load(stack->y + row)), 1);

            for (int side = 0; side < 2; side++) {
                ints_store(rows->hash[side] + row, y.hash[side]);
                floats_store(rows->weight[side] + row, y.weight[side]);
            }

            floats_store(rows->fade + row, y.fade);
        }
    }
}

static ALWAYS_INLINE float_lanes add_to_layer(float_lanes sum, float_lanes noise, bool is_ridged)
{
    return floats_add(sum, is_ridged ? floats_abs(noise) : noise);
}

/* Rows in one lattice cell share both its planes, and the next cell up shares one. The hash names a plane. */
static ALWAYS_INLINE void add_grid_octave(const sample_stack *stack, uint32_t k, row_range range,
                                          bool is_ridged, float_lanes *sums)
{
    const noise_octave *octave = &stack->noise->octaves[k];
    const octave_rows *rows = &stack->rows[k];
    lattice_span x = span_at(locate(octave, 0, stack->x), 0);
    lattice_span z = span_at(locate(octave, 2, stack->z), 2);
    plane_crossing above = {floats_all(0), floats_all(0)};

    for (uint32_t row = range.first; row < range.end;) {
        int32_t plane = rows->hash[0][row];
        plane_crossing below = above;

        if (row == range.first || plane != rows->hash[1][row - 1])
            below = cross_plane(&x, &z, ints_all(plane), octave->amplitude);

        above = cross_plane(&x, &z, ints_all(rows->hash[1][row]), octave->amplitude);

        do {
            float_lanes noise =
                blend_planes(below, above, floats_all(rows->fade[row]), floats_all(rows->weight[0][row]),
                             floats_all(rows->weight[1][row]));

            sums[row] = add_to_layer(sums[row], noise, is_ridged);
            row++;
        } while (row < range.end && rows->hash[0][row] == plane);
    }
}

void KERNEL(grid_noise)(const sample_stack *stack, const noise_layer *layer, row_range rows,
                        float_lanes *values)
{
    float_lanes bias = floats_all(layer->bias);

    if (rows.first == rows.end)
        return;

    for (uint32_t row = rows.first; row < rows.end; row++)
        values[row] = bias;

    for (uint32_t k = layer->first; k < layer->end; k++) {
        if (layer->is_ridged)
            add_grid_octave(stack, k, rows, true, values);
        else
            add_grid_octave(stack, k, rows, false, values);
    }
}

/* As `locate` does it, for one coordinate in all lanes. */
static ALWAYS_INLINE lattice_place locate_row(const noise_octave *octave, int32_t y)
{
    uint64_t place = (uint64_t)(int64_t)y * octave->frequency + octave->offset[1];

    return (lattice_place){ints_all((int32_t)(uint32_t)(place >> 32)),
                           floats_all((float)((uint32_t)place >> 9) * 0x1p-23F)};
}

void KERNEL(moved_noise)(const sample_stack *stack, const noise_layer *layer,
                         const float_lanes *const moves[3], float_lanes *values)
{
    for (uint32_t row = 0; row < stack->row_count; row++)
        values[row] = floats_all(layer->bias);

    for (uint32_t k = layer->first; k < layer->end; k++) {
        const noise_octave *octave = &stack->noise->octaves[k];
        lattice_place column_x = locate(octave, 0, stack->x), column_z = locate(octave, 2, stack->z);

        for (uint32_t row = 0; row < stack->row_count; row++) {
            lattice_span x = span_at(displace(octave, column_x, moves[0][row]), 0);
            lattice_span y = span_at(displace(octave, locate_row(octave, stack->y[row]), moves[1][row]), 1);
            lattice_span z = span_at(displace(octave, column_z, moves[2][row]), 2);

            values[row] =
                add_to_layer(values[row], noise_at(&x, &y, &z, octave->amplitude), layer->is_ridged);
        }
    }
}

float_lanes KERNEL(flat_noise)(const sample_stack *stack, const noise_layer *layer, float_lanes x_move,
                               float_lanes z_move)
{
    float_lanes sum = floats_all(layer->bias);

    for (uint32_t k = layer->first; k < layer->end; k++) {
        const noise_octave *octave = &stack->noise->octaves[k];
        lattice_span x = span_at(displace(octave, locate(octave, 0, stack->x), x_move), 0);
        lattice_span z = span_at(displace(octave, locate(octave, 2, stack->z), z_move), 2);

        sum = add_to_layer(sum, flat_noise_at(octave, &x, &z, octave->amplitude), layer->is_ridged);
    }

    return sum;
}

static lattice_span probe_span(const noise_octave *octave, int axis, int_lanes index, const int32_t origin[3],
                               const int32_t step[3])
{
    return span_at(
        locate(octave, axis, ints_add(ints_all(origin[axis]), ints_multiply(index, ints_all(step[axis])))),
        axis);
}

interval KERNEL(probe_noise)(const noise_octave *octave, const int32_t origin[3], const int32_t step[3],
                             bool is_flat)
{
    _Static_assert(PROBE_SIDE == 4, "a column's number holds two bits for each axis");

    float_lanes low = floats_all(2), high = floats_all(-2);

    for (int32_t first = 0; first < PROBE_SIDE * PROBE_SIDE; first += LANES) {
        int_lanes column = ints_add(ints_counting(), ints_all(first));
        lattice_span x = probe_span(octave, 0, ints_and(column, ints_all(3)), origin, step);
        lattice_span z = probe_span(octave, 2, ints_shift_right(column, 2), origin, step);

        for (int32_t row = 0; row < (is_flat ? 1 : PROBE_SIDE); row++) {
            lattice_span y = span_at(locate_row(octave, origin[1] + row * step[1]), 1);
            float_lanes noise = is_flat ? flat_noise_at(octave, &x, &z, 1) : noise_at(&x, &y, &z, 1);

            low = floats_min(low, noise);
            high = floats_max(high, noise);
        }
    }

    float lows[LANES], highs[LANES];
    interval found = {2, -2};

    floats_store(lows, low);
    floats_store(highs, high);

    for (int lane = 0; lane < LANES; lane++)
        found = (interval){lesser(found.low, lows[lane]), greater(found.high, highs[lane])};

    return found;
}
