/* One octave of noise, on lanes.

   The eight corners of a lattice cell are blended along X, then Z, then Y. The first two steps leave a value
   and a slope where a vertical line crosses a plane of the lattice. A column of samples shares those, and a
   lone point makes its own; both take the same steps, and so give the same bits.

   Fractions and fades are multiples of 2^-23, which keeps their products clear of denormals. */

#ifndef TERRAIN_FIELD_NOISE_PERLIN_H
#define TERRAIN_FIELD_NOISE_PERLIN_H

#include "terrain/field/noise/arithmetic.h"
#include "terrain/field/noise/noise.h"

/* A coordinate in the lattice. */
typedef struct lattice_place {
    int_lanes cell;
    float_lanes fraction;
} lattice_place;

/* What the blend needs of it. The arrays are for the planes before and after it. */
typedef struct lattice_span {
    int_lanes hash[2];
    float_lanes offset[2];
    float_lanes weight[2]; /* the offset, times the plane's share */
    float_lanes fade;
} lattice_span;

typedef struct plane_crossing {
    float_lanes value, slope;
} plane_crossing;

/* Rounds a number from 0 to 1 to a multiple of 2^-23. */
static ALWAYS_INLINE float_lanes coarsen(float_lanes fraction)
{
    return floats_offset(floats_offset(fraction, 1), -1);
}

static ALWAYS_INLINE lattice_place locate(const noise_octave *octave, int axis, int_lanes coordinate)
{
    uint32_t low_frequency = (uint32_t)octave->frequency;
    int_lanes low_offset = ints_all((int32_t)(uint32_t)octave->offset[axis]);
    int_lanes product = ints_multiply(coordinate, ints_all((int32_t)low_frequency));

    /* The upper half of the 64-bit sum: a signed product, and the carry from the lower half. */
    int_lanes borrow = ints_and(ints_shift_signed(coordinate, 31), ints_all((int32_t)low_frequency));
    int_lanes cell = ints_subtract(ints_multiply_high(coordinate, low_frequency), borrow);
    int_lanes half_sum =
        ints_add(ints_and(product, low_offset), ints_shift_right(ints_xor(product, low_offset), 1));

    cell = ints_add(cell, ints_multiply(coordinate, ints_all((int32_t)(octave->frequency >> 32))));
    cell = ints_add(cell, ints_all((int32_t)(uint32_t)(octave->offset[axis] >> 32)));
    cell = ints_add(cell, ints_shift_right(half_sum, 31));

    int_lanes fraction = ints_shift_right(ints_add(product, low_offset), 9);
    return (lattice_place){cell, floats_scale(floats_from_ints(fraction), 0x1p-23F)};
}

/* Moves a place by a number of the terrain's cells. */
static ALWAYS_INLINE lattice_place displace(const noise_octave *octave, lattice_place place,
                                            float_lanes cells)
{
    float_lanes moved = floats_add(place.fraction, floats_scale(cells, octave->float_frequency));
    int_lanes whole = ints_floor(moved);

    return (lattice_place){ints_add(place.cell, whole),
                           coarsen(floats_subtract(moved, floats_from_ints(whole)))};
}

static ALWAYS_INLINE lattice_span span_at(lattice_place place, int axis)
{
    /* Odd numbers with well mixed bits. Folding the products breaks up the patterns that sums of them have.
     */
    static const int32_t spreads[3] = {0x2C9277B5, 0x5851F42D, 0x6A09E667};

    float_lanes t = place.fraction;
    float_lanes cube = floats_multiply(floats_multiply(t, t), t);
    int_lanes before = ints_multiply(place.cell, ints_all(spreads[axis]));
    int_lanes after = ints_add(before, ints_all(spreads[axis]));
    lattice_span span;

    span.hash[0] = ints_xor(before, ints_shift_right(before, 15));
    span.hash[1] = ints_xor(after, ints_shift_right(after, 15));
    span.fade =
        coarsen(floats_multiply(cube, floats_add_product(floats_all(10), t, floats_linear(t, 6, -15))));
    span.offset[0] = t;
    span.offset[1] = floats_offset(t, -1);
    span.weight[0] = floats_multiply(t, floats_subtract(floats_all(1), span.fade));
    span.weight[1] = floats_multiply(span.offset[1], span.fade);
    return span;
}

/* The gradients lead to the middles of a cube's edges. Four that sum to zero come twice. */
static const float gradient_parts[3][16] = {
    {0, 0, 0, 0, 1, 1, -1, -1, 1, -1, 1, -1, 0, 0, 1, -1},
    {1, -1, 1, -1, 0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1},
    {1, 1, -1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, -1, 0, 0},
};

static ALWAYS_INLINE int_lanes gradient_at(int_lanes hash)
{
    return ints_shift_right(ints_multiply(hash, ints_all(0x3C6EF35F)), 28);
}

/* Blends along one edge of the cell, and steps to the column along Z. */
static ALWAYS_INLINE plane_crossing blend_edge(const lattice_span *x, int_lanes edge_hash,
                                               float_lanes z_offset)
{
    int_lanes before = gradient_at(ints_xor(edge_hash, x->hash[0]));
    int_lanes after = gradient_at(ints_xor(edge_hash, x->hash[1]));

    float_lanes value = floats_multiply(floats_look_up(gradient_parts[0], before), x->weight[0]);
    float_lanes y_slope = floats_mix(floats_look_up(gradient_parts[1], before),
                                     floats_look_up(gradient_parts[1], after), x->fade);
    float_lanes z_slope = floats_mix(floats_look_up(gradient_parts[2], before),
                                     floats_look_up(gradient_parts[2], after), x->fade);

    value = floats_add_product(value, floats_look_up(gradient_parts[0], after), x->weight[1]);
    return (plane_crossing){floats_add_product(value, z_slope, z_offset), y_slope};
}

static ALWAYS_INLINE plane_crossing cross_plane(const lattice_span *x, const lattice_span *z,
                                                int_lanes y_hash, float amplitude)
{
    plane_crossing before = blend_edge(x, ints_xor(y_hash, z->hash[0]), z->offset[0]);
    plane_crossing after = blend_edge(x, ints_xor(y_hash, z->hash[1]), z->offset[1]);

    return (plane_crossing){floats_scale(floats_mix(before.value, after.value, z->fade), amplitude),
                            floats_scale(floats_mix(before.slope, after.slope, z->fade), amplitude)};
}

static ALWAYS_INLINE float_lanes blend_planes(plane_crossing below, plane_crossing above, float_lanes fade,
                                              float_lanes below_weight, float_lanes above_weight)
{
    float_lanes tilt =
        floats_add_product(floats_multiply(below.slope, below_weight), above.slope, above_weight);

    return floats_add(floats_mix(below.value, above.value, fade), tilt);
}

static ALWAYS_INLINE float_lanes noise_at(const lattice_span *x, const lattice_span *y, const lattice_span *z,
                                          float amplitude)
{
    return blend_planes(cross_plane(x, z, y->hash[0], amplitude), cross_plane(x, z, y->hash[1], amplitude),
                        y->fade, y->weight[0], y->weight[1]);
}

/* Noise that ignores y: its value on one plane of the lattice. */
static ALWAYS_INLINE float_lanes flat_noise_at(const noise_octave *octave, const lattice_span *x,
                                               const lattice_span *z, float amplitude)
{
    return cross_plane(x, z, ints_all((int32_t)(uint32_t)(octave->offset[1] >> 32)), amplitude).value;
}

#endif
