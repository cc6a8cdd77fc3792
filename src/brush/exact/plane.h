/* Planes with integer coefficients, in lowest terms, and the ways to make them. */

#ifndef BRUSH_EXACT_PLANE_H
#define BRUSH_EXACT_PLANE_H

#include "core/arena.h"
#include "core/big.h"
#include "core/vector.h"

#include <scree/brush.h>

/* A double that a level is given becomes a whole number of these steps in a unit. */
#define FINE_STEPS 10000000000

enum {
    MOST_PLANE_LIMBS = 6,  /* for each coefficient, so that a determinant of four planes fits a `big` */
    SHORT_NORMAL_BITS = 20 /* see exact_vertex */
};

typedef struct fine_point {
    int64_t x, y, z;
} fine_point;

/* A transform's rows, in fine steps. */
typedef struct fine_transform {
    int64_t rows[3][4];
} fine_transform;

/* The points p where dot(normal, p) = offset. What lies below it, against the normal, is inside. */
typedef struct exact_plane {
    /* The integers over 2^exponent, which puts the normal's largest part between 1/2 and 1. */
    vec3 normal;
    double offset;

    /* NULL if those doubles are exact. Otherwise they are within 2^-52 of their size, and these are the
       integers' magnitudes, with `limb_count` limbs for each. */
    const uint64_t *limbs;
    uint16_t limb_count;
    uint16_t exponent;
    bool is_short; /* the doubles are exact, and the exponent is SHORT_NORMAL_BITS or less */
} exact_plane;

typedef struct plane_integers {
    big3 normal;
    big offset;
} plane_integers;

/* The nearest, for a value up to 2^29 in size. */
int64_t to_fine_steps(double value);
fine_point to_fine_point(vec3 point);

/* These take the plane's limbs from the arena. They report as a bare status SCREE_BAD_DATA for a plane
   without a direction, and SCREE_OUT_OF_RANGE for one with too many digits or far beyond the level's limit.
   Points are counter-clockwise from above the plane, and within SCREE_LEVEL_LIMIT. */
scree_status plane_from_integers(const plane_integers *integers, arena *scratch, exact_plane *plane);
scree_status plane_from_words(int64_t x, int64_t y, int64_t z, int64_t offset, arena *scratch,
                              exact_plane *plane);
scree_status plane_from_doubles(scree_plane given, arena *scratch, exact_plane *plane);
scree_status plane_through_points(fine_point a, fine_point b, fine_point c, arena *scratch,
                                  exact_plane *plane);
scree_status plane_through_decimals(const scree_decimal coordinates[9], arena *scratch, exact_plane *plane);

/* Also SCREE_BAD_DATA if the transform flattens space. */
scree_status plane_transformed(const exact_plane *given, const fine_transform *transform, arena *scratch,
                               exact_plane *plane);

/* Where coordinate `axis` is `steps` fine steps, with a normal along the axis if `sign` is 1, or against it
   if that is -1. */
scree_status plane_across_axis(int axis, int sign, int64_t steps, arena *scratch, exact_plane *plane);

/* The same at a coordinate that is a multiple of 2^-20, which needs no limbs. */
exact_plane dyadic_plane(int axis, int sign, double coordinate);

void plane_get_integers(const exact_plane *plane, plane_integers *integers);

/* With a normal of length 1. */
scree_plane plane_rounded(const exact_plane *plane);

/* Its integers, if doubles can hold them. */
scree_plane plane_in_doubles(const exact_plane *plane);

/* It shares the limbs. */
static inline exact_plane plane_flipped(exact_plane plane)
{
    plane.normal = minus((vec3){0}, plane.normal);
    plane.offset = 0 - plane.offset;
    return plane;
}

/* 1 for the same plane, -1 for the same but facing the other way, and otherwise 0. */
int planes_coincide(const exact_plane *a, const exact_plane *b);

#endif
