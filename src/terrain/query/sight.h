/* Triangles as they are seen along a line, after Woop, Benthin and Wald, "Watertight ray/triangle
   intersection" (2013).

   Space is sheared so that the line is the third axis. A vertex goes to the same place for each of its
   triangles, and which side of an edge the line passes is exact from there on. So no line slips between two
   triangles. */

#ifndef TERRAIN_QUERY_SIGHT_H
#define TERRAIN_QUERY_SIGHT_H

#include "core/vector.h"

typedef struct sight_line {
    vec3 from;
    int across, up, along; /* the axes, which keep a front face counter-clockwise */
    double across_slope, up_slope, depth_scale;
} sight_line;

typedef struct seen_triangle {
    vec3 corners[3]; /* z is in lengths of the line's direction */

    /* Twice the area between the line and the edge opposite each corner, with an exact sign. All are positive
       where the line goes in through the triangle, and negative where it comes out. */
    double weights[3];
} seen_triangle;

static inline sight_line sight_along(vec3 from, vec3 direction)
{
    double longest = largest_magnitude(direction);
    int along = fabs(direction.x) == longest ? 0 : fabs(direction.y) == longest ? 1 : 2;
    double forward = component(direction, along);
    int across = (along + (forward < 0 ? 1 : 2)) % 3, up = 3 - along - across;

    return (sight_line){.from = from,
                        .across = across,
                        .up = up,
                        .along = along,
                        .across_slope = component(direction, across) / forward,
                        .up_slope = component(direction, up) / forward,
                        .depth_scale = 1 / forward};
}

/* The upper 26 bits of a number. The rest then fits in as many (Dekker 1971). */
static inline double upper_half(double number)
{
    double spread = number * (0x1p27 + 1);

    return spread - (spread - number);
}

/* What rounding takes from a * b, exactly. fma would give it too, but MinGW's is not exact. */
static inline double product_error(double a, double b)
{
    double a_high = upper_half(a), a_low = a - a_high;
    double b_high = upper_half(b), b_low = b - b_high;

    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

/* Rounding keeps the order of two products, but may make them equal. Then their errors decide. */
static inline double swept_area(vec3 from, vec3 to)
{
    double first = from.x * to.y, second = from.y * to.x;

    return first != second ? first - second : product_error(from.x, to.y) - product_error(from.y, to.x);
}

static inline seen_triangle see_triangle(const sight_line *line, const vec3 corners[3])
{
    seen_triangle seen;

    for (int i = 0; i < 3; i++) {
        vec3 offset = minus(corners[i], line->from);
        double depth = component(offset, line->along);

        seen.corners[i] =
            (vec3){component(offset, line->across) - line->across_slope * depth,
                   component(offset, line->up) - line->up_slope * depth, line->depth_scale * depth};
    }

    for (int i = 0; i < 3; i++)
        seen.weights[i] = swept_area(seen.corners[(i + 1) % 3], seen.corners[(i + 2) % 3]);

    return seen;
}

/* Where the line meets it. No two weights may have opposite signs, nor all be zero. */
static inline double depth_of_crossing(const seen_triangle *seen)
{
    const double *weights = seen->weights;
    double first = seen->corners[0].z;
    double rest = weights[1] * (seen->corners[1].z - first) + weights[2] * (seen->corners[2].z - first);

    return first + rest / (weights[0] + weights[1] + weights[2]);
}

#endif
