/* Placing vertices. Plain loads fetch the samples round a batch of edges, which is quicker than gathering
   them, and vectors do the arithmetic. Floats are given only whole numbers that they hold exactly. */

#include "terrain/mesher/normalize.h"
#include "terrain/mesher/vertices.h"

enum {
    BATCH_SIZE = 64,
    FRACTIONS = TICKS_PER_STEP / 2,
};

/* The samples at the lower and the upper ends of the edges, and the central differences there. */
typedef struct edge_batch {
    int32_t keys[BATCH_SIZE];
    int32_t values[2][BATCH_SIZE];
    int32_t slopes[2][3][BATCH_SIZE];
} edge_batch;

static int_lanes key_part(int_lanes keys, int part)
{
    return ints_and(ints_shift_right(keys, 8 * part), ints_all(0xFF));
}

/* The value for edges along the axis, and otherwise 0. With one lane, a selection could become a branch. */
static int_lanes if_along(int_lanes keys, int axis, int_lanes value)
{
    int_lanes difference = ints_xor(key_part(keys, 0), ints_all(axis));

    return ints_and(ints_shift_signed(ints_subtract(difference, ints_all(1)), 31), value);
}

/* Sets the indices of the samples at both ends of the edges. */
static void locate_ends(const crossed_edges *edges, const int32_t *keys, int32_t *lowers, int32_t *uppers)
{
    int_lanes loaded = ints_load(keys), lower = ints_all(0), step = ints_all(0);

    for (int axis = 0; axis < 3; axis++) {
        int_lanes stride = ints_all((int32_t)axis_stride(edges->samples, (uint32_t)axis));
        int_lanes coordinate =
            ints_add(key_part(loaded, 1 + axis), ints_all(1 - (int32_t)edges->corner[axis]));

        lower = ints_add(lower, ints_multiply(coordinate, stride));
        step = ints_or(step, if_along(loaded, axis, stride));
    }

    ints_store(lowers, lower);
    ints_store(uppers, ints_add(lower, step));
}

static void fetch_batch(const crossed_edges *edges, uint32_t first, uint32_t count,
                        edge_batch *restrict batch)
{
    const int16_t *values = edges->samples->values;
    ptrdiff_t row = (ptrdiff_t)edges->samples->row_stride, slice = (ptrdiff_t)edges->samples->slice_stride;
    int32_t indices[2][BATCH_SIZE];

    memcpy(batch->keys, edges->keys + first, count * sizeof batch->keys[0]);

    /* The first edge fills up the last vector. */
    while (count % LANES != 0)
        batch->keys[count++] = batch->keys[0];

    for (uint32_t at = 0; at < count; at += LANES)
        locate_ends(edges, &batch->keys[at], &indices[0][at], &indices[1][at]);

    for (size_t i = 0; i < count; i++) {
        for (int end = 0; end < 2; end++) {
            const int16_t *sample = values + indices[end][i];

            batch->values[end][i] = sample[0];
            batch->slopes[end][0][i] = sample[1] - sample[-1];
            batch->slopes[end][1][i] = sample[row] - sample[-row];
            batch->slopes[end][2][i] = sample[slice] - sample[-slice];
        }
    }
}

/* The floor of 256 a / (a - b), where a and b are the values plus a half. The divisor is whole and below
   2^16, so a quotient that is not whole lies over 2^-16 below the next that is. Floats below 256 are no
   further apart than that, so rounding never reaches it, and integer division gives the same. */
static int_lanes crossing_fraction(int_lanes lower, int_lanes rise)
{
    int_lanes dividend = ints_add(ints_shift_left(lower, 8), ints_all(FRACTIONS / 2));

    return ints_floor(
        floats_divide(floats_from_ints(dividend), floats_from_ints(ints_subtract(ints_all(0), rise))));
}

/* Beside a thin wall, central differences can cancel, or point into the solid. The edge's own difference
   cannot, and takes their place along it. Not so where the two are within an eighth of the gradient: that
   edge only grazes a smooth surface, whose normal may well lean against it. */
static ALWAYS_INLINE void face_the_air(float_lanes gradient[3], int_lanes axes, int_lanes slope,
                                       int_lanes rise)
{
    float_lanes own = floats_from_ints(ints_shift_left(rise, TICK_BITS)), along = floats_from_ints(slope);
    lane_mask is_against = floats_less(floats_multiply(along, own), floats_all(1));

    if (mask_bits(is_against) == 0)
        return;

    float_lanes gap = floats_multiply(floats_subtract(own, along), floats_all(8));
    lane_mask is_wrong =
        mask_and(is_against, floats_less(squared_lengths(gradient), floats_multiply(gap, gap)));

    for (int axis = 0; axis < 3; axis++)
        gradient[axis] =
            floats_select(mask_and(ints_equal(axes, ints_all(axis)), is_wrong), own, gradient[axis]);
}

static ALWAYS_INLINE void place_vector(const edge_batch *batch, uint32_t at, float tick, float *positions,
                                       float *normals)
{
    int_lanes keys = ints_load(&batch->keys[at]), lower = ints_load(&batch->values[0][at]);
    int_lanes rise = ints_subtract(ints_load(&batch->values[1][at]), lower);
    int_lanes fraction = crossing_fraction(lower, rise),
              rest = ints_subtract(ints_all(FRACTIONS - 1), fraction);
    int_lanes offset = ints_add(ints_add(fraction, fraction), ints_all(1)), slope_along = ints_all(0);
    float_lanes position[3], gradient[3];

    for (int axis = 0; axis < 3; axis++) {
        int_lanes ticks =
            ints_add(ints_shift_left(key_part(keys, 1 + axis), TICK_BITS), if_along(keys, axis, offset));

        /* The weights add up to 255, so this stays under 2^24. */
        int_lanes slope = ints_add(ints_multiply(ints_load(&batch->slopes[0][axis][at]), rest),
                                   ints_multiply(ints_load(&batch->slopes[1][axis][at]), fraction));

        position[axis] = floats_multiply(floats_from_ints(ticks), floats_all(tick));
        gradient[axis] = floats_from_ints(slope);
        slope_along = ints_or(slope_along, if_along(keys, axis, slope));
    }

    face_the_air(gradient, key_part(keys, 0), slope_along, rise);
    floats_store_triples(positions, position[0], position[1], position[2]);
    store_normalized(normals, gradient);
}

void KERNEL(place_edge_vertices)(const crossed_edges *edges, scree_mesh *mesh)
{
    edge_batch batch;

    for (uint32_t first = 0; first < edges->count; first += BATCH_SIZE) {
        uint32_t count = edges->count - first < BATCH_SIZE ? edges->count - first : BATCH_SIZE, at = 0;
        float *positions = mesh->positions + 3 * (size_t)(edges->first_vertex + first);
        float *normals = mesh->normals + 3 * (size_t)(edges->first_vertex + first);

        fetch_batch(edges, first, count, &batch);

        for (; at + LANES <= count; at += LANES)
            place_vector(&batch, at, edges->tick, positions + 3 * at, normals + 3 * at);

        if (at < count) {
            float last_positions[3 * LANES], last_normals[3 * LANES];

            place_vector(&batch, at, edges->tick, last_positions, last_normals);
            memcpy(positions + 3 * at, last_positions, 3 * sizeof(float) * (count - at));
            memcpy(normals + 3 * at, last_normals, 3 * sizeof(float) * (count - at));
        }
    }
}
