/* The integer stage of the probes' tests. A plane has up to 384 bits and a probe 63, so the products of two
   heights fit a `big`. */

#include "brush/query/probe.h"

/* A direction's largest part is kept within these, where fine steps hold nine digits of it or more. */
#define SHORTEST_DIRECTION 0.1
#define LONGEST_DIRECTION 1e8

void probe_ray_set(probe_ray *ray, const scree_ray *given)
{
    vec3 direction = given->direction;

    while (largest_magnitude(direction) < SHORTEST_DIRECTION)
        direction = scaled(direction, 10);

    while (largest_magnitude(direction) > LONGEST_DIRECTION)
        direction = (vec3){direction.x / 10, direction.y / 10, direction.z / 10};

    probe_point_set(&ray->direction, direction);
    probe_point_set(&ray->origin, given->from);
}

/* How far a point lies along a plane's normal, in fine steps. */
static big reach_of(const probe_point *point, const plane_integers *plane)
{
    big3 steps = {big_from_word(point->steps.x), big_from_word(point->steps.y),
                  big_from_word(point->steps.z)};

    return big3_dot(&plane->normal, &steps);
}

static big height_of(const probe_point *point, const plane_integers *plane)
{
    big steps = big_from_word(FINE_STEPS);
    big reached = reach_of(point, plane), needed = big_multiply(&plane->offset, &steps);

    return big_subtract(&reached, &needed);
}

/* Whether the vanishing move takes a point on a plane above it. */
static bool move_climbs(const exact_plane *plane)
{
    vec3 normal = plane->normal;

    if (normal.x != 0)
        return normal.x > 0;

    return normal.y != 0 ? normal.y > 0 : normal.z > 0;
}

bool point_is_above_exactly(const probe_point *point, const exact_plane *plane)
{
    plane_integers integers;
    plane_get_integers(plane, &integers);

    int sign = height_of(point, &integers).sign;
    return sign != 0 ? sign > 0 : move_climbs(plane);
}

bool cross_plane_exactly(const probe_ray *ray, const exact_plane *plane, crossing *found)
{
    vec3 normal = plane->normal, direction = ray->direction.position;

    /* Rays and planes along the axes need no integers to be seen as parallel. */
    if (normal.x * direction.x == 0 && normal.y * direction.y == 0 && normal.z * direction.z == 0)
        return false;

    plane_integers integers;
    plane_get_integers(plane, &integers);

    big height = height_of(&ray->origin, &integers), rate = reach_of(&ray->direction, &integers);
    bool starts_above = height.sign != 0 ? height.sign > 0 : move_climbs(plane);

    if (rate.sign == 0 || starts_above == (rate.sign > 0))
        return false;

    double time = fabs(big_to_double(&height) / big_to_double(&rate));

    *found = (crossing){plane, rate.sign > 0, time, HEIGHT_ERROR * time};
    return true;
}

/* With heights h and rates r, the crossing of plane c lies (h r_c - h_c r) / r_c above the other plane.
   The vanishing move adds the parts of the normals to the heights, one after another. */
bool crossing_is_above_exactly(const probe_ray *ray, const crossing *at, const exact_plane *plane)
{
    plane_integers crossed, other;

    plane_get_integers(at->plane, &crossed);
    plane_get_integers(plane, &other);

    big crossed_rate = reach_of(&ray->direction, &crossed), rate = reach_of(&ray->direction, &other);
    big crossed_height = height_of(&ray->origin, &crossed), height = height_of(&ray->origin, &other);
    const big *crossed_terms[] = {&crossed_height, &crossed.normal.x, &crossed.normal.y, &crossed.normal.z};
    const big *terms[] = {&height, &other.normal.x, &other.normal.y, &other.normal.z};
    int sign = 0;

    for (int i = 0; i < 4 && sign == 0; i++)
        sign = big_determinant(terms[i], &crossed_rate, crossed_terms[i], &rate).sign;

    return sign * crossed_rate.sign > 0;
}
