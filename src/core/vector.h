/* Vectors and boxes in three dimensions. Each function has one fixed order of operations. */

#ifndef CORE_VECTOR_H
#define CORE_VECTOR_H

#include <scree/base.h>

#include <math.h>

typedef scree_vec3 vec3;

typedef struct vec3f {
    float x, y, z;
} vec3f;

#define EMPTY_BOX ((scree_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})
#define ALL_OF_SPACE ((scree_box){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}})

/* Unlike fmin and fmax, these are one instruction each, and choose between 0 and -0 alike on every system. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline vec3 widen(vec3f v)
{
    return (vec3){v.x, v.y, v.z};
}

static inline vec3f narrow(vec3 v)
{
    return (vec3f){(float)v.x, (float)v.y, (float)v.z};
}

static inline double component(vec3 v, int axis)
{
    if (axis == 0)
        return v.x;

    return axis == 1 ? v.y : v.z;
}

static inline vec3 plus(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 minus(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 scaled(vec3 v, double factor)
{
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3 mix(vec3 from, vec3 to, double share)
{
    return plus(from, scaled(minus(to, from), share));
}

static inline double dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length_of(vec3 v)
{
    return sqrt(dot(v, v));
}

static inline double taxicab_norm(vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline double largest_magnitude(vec3 v)
{
    return greater(fabs(v.x), greater(fabs(v.y), fabs(v.z)));
}

/* Of length 1, or zero for zero. */
static inline vec3 unit(vec3 v)
{
    double length = length_of(v);
    return length > 0 ? scaled(v, 1 / length) : (vec3){0};
}

/* Along the normal of a counter-clockwise triangle, and as long as twice its area. */
static inline vec3 area_vector(vec3 a, vec3 b, vec3 c)
{
    return cross(minus(b, a), minus(c, a));
}

/* Two directions that make a right-handed frame with a unit normal. Square to the axes if the normal is. */
static inline void plane_frame(vec3 normal, vec3 *across, vec3 *up)
{
    *across = unit(cross(fabs(normal.y) < 0.9 ? (vec3){0, 1, 0} : (vec3){0, 0, -1}, normal));
    *up = cross(normal, *across);
}

static inline scree_box box_with_point(scree_box box, vec3 p)
{
    return (scree_box){{lesser(box.min.x, p.x), lesser(box.min.y, p.y), lesser(box.min.z, p.z)},
                       {greater(box.max.x, p.x), greater(box.max.y, p.y), greater(box.max.z, p.z)}};
}

/* Inside out if they do not touch. */
static inline scree_box boxes_shared(const scree_box *a, const scree_box *b)
{
    return (scree_box){
        {greater(a->min.x, b->min.x), greater(a->min.y, b->min.y), greater(a->min.z, b->min.z)},
        {lesser(a->max.x, b->max.x), lesser(a->max.y, b->max.y), lesser(a->max.z, b->max.z)}};
}

static inline scree_box box_widened(scree_box box, double margin)
{
    vec3 rim = {margin, margin, margin};
    return (scree_box){minus(box.min, rim), plus(box.max, rim)};
}

static inline vec3 box_center(scree_box box)
{
    return scaled(plus(box.min, box.max), 0.5);
}

static inline vec3 box_size(scree_box box)
{
    return minus(box.max, box.min);
}

#endif
