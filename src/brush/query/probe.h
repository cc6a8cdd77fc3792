/* The points and rays of queries, and exact tests of them against planes.

   A point is moved by (e, e^2, e^3) for a vanishing e, and a ray with its start (Edelsbrunner and Mücke
   1990). So no point lies on a plane, and no ray meets an edge. Doubles decide what their error bounds allow,
   and integers the rest. */

#ifndef BRUSH_QUERY_PROBE_H
#define BRUSH_QUERY_PROBE_H

#include "brush/exact/plane.h"

/* No coordinate of a probe is larger. */
#define PROBE_LIMIT 0x1p29

/* Of a height in doubles, as a share of the taxicab norm of the point. No part of a normal exceeds 1, and the
   roundings of the point, the plane and the sum come to under 16 units of 2^-53. */
#define HEIGHT_ERROR 0x1p-49

/* Below this share of a direction's norm, its rate of climb over a plane has lost too many digits. */
#define GRAZING_RATE 0x1p-12

typedef struct probe_point {
    fine_point steps;
    vec3 position; /* within 2^-52 of its size */
    double norm;   /* taxicab */
} probe_point;

/* The points origin + time * direction, for times above zero. */
typedef struct probe_ray {
    probe_point origin, direction;
} probe_ray;

/* Where a ray passes through a plane. */
typedef struct crossing {
    const exact_plane *plane;
    bool climbs; /* from below the plane to above it */
    double time, time_error;
} crossing;

static inline void probe_point_set(probe_point *point, vec3 position)
{
    int64_t x = to_fine_steps(position.x), y = to_fine_steps(position.y), z = to_fine_steps(position.z);

    point->steps = (fine_point){x, y, z};
    point->position = (vec3){(double)x / FINE_STEPS, (double)y / FINE_STEPS, (double)z / FINE_STEPS};
    point->norm = taxicab_norm(point->position);
}

/* The direction is finite and not zero. One that is very short or long is first scaled by a power of ten. */
void probe_ray_set(probe_ray *ray, const scree_ray *given);

/* The slow halves of the three functions below. */
bool point_is_above_exactly(const probe_point *point, const exact_plane *plane);
bool cross_plane_exactly(const probe_ray *ray, const exact_plane *plane, crossing *found);
bool crossing_is_above_exactly(const probe_ray *ray, const crossing *at, const exact_plane *plane);

static inline double height_over(const exact_plane *plane, vec3 position)
{
    return dot(plane->normal, position) - plane->offset;
}

static inline bool point_is_above(const probe_point *point, const exact_plane *plane)
{
    double height = height_over(plane, point->position);

    return fabs(height) > HEIGHT_ERROR * point->norm ? height > 0 : point_is_above_exactly(point, plane);
}

/* Returns false if the ray never reaches the plane. */
static inline bool cross_plane(const probe_ray *ray, const exact_plane *plane, crossing *found)
{
    double height = height_over(plane, ray->origin.position),
           rate = dot(plane->normal, ray->direction.position);

    if ((fabs(height) <= HEIGHT_ERROR * ray->origin.norm) |
        (fabs(rate) <= GRAZING_RATE * ray->direction.norm))
        return cross_plane_exactly(ray, plane, found);

    if (height * rate > 0)
        return false;

    double slowness = 1 / fabs(rate), time = fabs(height) * slowness;
    double extent = ray->origin.norm + time * ray->direction.norm;

    *found = (crossing){plane, rate > 0, time, 2 * HEIGHT_ERROR * extent * slowness};
    return true;
}

static inline vec3 crossing_position(const probe_ray *ray, const crossing *at)
{
    return plus(ray->origin.position, scaled(ray->direction.position, at->time));
}

/* Bounds the error of that position's height over any plane. */
static inline double crossing_error(const probe_ray *ray, const crossing *at)
{
    double extent = ray->origin.norm + at->time * ray->direction.norm;

    return at->time_error * ray->direction.norm + 2 * HEIGHT_ERROR * extent;
}

/* The plane is not the one that is crossed. */
static inline bool crossing_is_above(const probe_ray *ray, const crossing *at, const exact_plane *plane)
{
    double height = height_over(plane, crossing_position(ray, at));

    return fabs(height) > crossing_error(ray, at) ? height > 0 : crossing_is_above_exactly(ray, at, plane);
}

/* False both ways only for crossings of one plane. */
static inline bool crossing_precedes(const probe_ray *ray, const crossing *a, const crossing *b)
{
    if (fabs(a->time - b->time) > a->time_error + b->time_error)
        return a->time < b->time;

    return !planes_coincide(a->plane, b->plane) && crossing_is_above_exactly(ray, a, b->plane) != b->climbs;
}

#endif
