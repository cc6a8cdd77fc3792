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

static void fetch_batch(const crossed_edges *edges, uint32_t first, uint32_t count,
                        edge_batch *restrict batch)
{
    const ptrdiff_t strides[] = {1, (ptrdiff_t)edges->samples->row_stride,
                                 (ptrdiff_t)edges->samples->slice_stride};

    /* The last edge fills up the last vector. */
    uint32_t padded_count = (count + LANES - 1) / LANES * LANES;

    for (uint32_t i = 0; i < padded_count; i++)
        batch->keys[i] = (int32_t)edges->keys[first + (i < count ? i : count - 1)];

    for (uint32_t i = 0; i < padded_count; i++) {
        uint32_t key = (uint32_t)batch->keys[i];
        const int16_t *lower = edges->samples->values + lower_sample(edges, key);

        for (int end = 0; end < 2; end++) {
            const int16_t *sample = end ? lower + strides[key_axis(key)] : lower;

            batch->values[end][i] = *sample;

            for (int axis = 0; axis < 3; axis++)
                batch->slopes[end][axis][i] = sample[strides[axis]] - sample[-strides[axis]];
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
static ALWAYS_INLINE void face_the_air(float_lanes gradient[3], const lane_mask is_along[3], int_lanes rise)
{
    float_lanes own = floats_from_ints(ints_shift_left(rise, TICK_BITS));
    float_lanes along =
        floats_select(is_along[0], gradient[0], floats_select(is_along[1], gradient[1], gradient[2]));
    float_lanes gap = floats_multiply(floats_subtract(own, along), floats_all(8));
    lane_mask is_wrong = mask_and(floats_less(floats_multiply(along, own), floats_all(1)),
                                  floats_less(squared_lengths(gradient), floats_multiply(gap, gap)));

    for (int axis = 0; axis < 3; axis++)
        gradient[axis] = floats_select(mask_and(is_along[axis], is_wrong), own, gradient[axis]);
}

static ALWAYS_INLINE void place_vector(const edge_batch *batch, uint32_t at, float tick, float *positions,
                                       float *normals)
{
    int_lanes keys = ints_load(&batch->keys[at]), lower = ints_load(&batch->values[0][at]);
    int_lanes rise = ints_subtract(ints_load(&batch->values[1][at]), lower);
    int_lanes fraction = crossing_fraction(lower, rise),
              rest = ints_subtract(ints_all(FRACTIONS - 1), fraction);
    int_lanes offset = ints_add(ints_add(fraction, fraction), ints_all(1));
    float_lanes position[3], gradient[3];
    lane_mask is_along[3];

    for (int axis = 0; axis < 3; axis++) {
        int_lanes steps = ints_and(ints_shift_right(keys, 8 + 8 * axis), ints_all(0xFF));
        int_lanes ticks = ints_shift_left(steps, TICK_BITS);

        is_along[axis] = ints_equal(ints_and(keys, ints_all(0xFF)), ints_all(axis));
        ticks = ints_select(is_along[axis], ints_add(ticks, offset), ticks);
        position[axis] = floats_multiply(floats_from_ints(ticks), floats_all(tick));

        /* The weights add up to 255, so this stays under 2^24. */
        gradient[axis] =
            floats_from_ints(ints_add(ints_multiply(ints_load(&batch->slopes[0][axis][at]), rest),
                                      ints_multiply(ints_load(&batch->slopes[1][axis][at]), fraction)));
    }

    face_the_air(gradient, is_along, rise);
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
