/* Distances, overlaps and casts, all as questions about the difference of two cores. */

#include "physics/convex/separation.h"

#include "physics/convex/expansion.h"

enum {
    MOST_RESTING_STEPS = 3,
    MOST_CAST_STEPS = 48,
};

/* In metres. A cast aims to stop at the middle one, and lets pass what stays beyond the least. */
#define LEAST_CAST_GAP 0.25e-3
#define AIMED_CAST_GAP 0.5e-3
#define MOST_CAST_GAP 0.75e-3

/* A path with a smaller sine to a surface slides along it, but for rounding. */
#define SLIDING_SINE 1e-6

/* How far above a face of the difference a target is put, to find the part of the face beneath it. */
#define FACE_CLEARANCE 1e-6

static const vec3 origin = {0, 0, 0};

/* A cache may be from other shapes, if a body's was replaced. */
static void start_from_cache(simplex *near, const core_pair *pair, const separation_cache *cache)
{
    uint32_t count = 0;

    for (; count < cache->count && cache->of_a[count] < pair->a.count && cache->of_b[count] < pair->b.count;
         count++)
        near->corners[count] = corner_of_difference(pair, cache->of_a[count], cache->of_b[count]);

    near->count = count;
    if (count == 0)
        simplex_start(near, pair);
}

static void fill_cache(separation_cache *cache, const simplex *near, double gap)
{
    cache->gap = (float)greater(gap * (1 - 0x1p-23), 0);
    cache->count = (uint8_t)near->count;
    cache->overlapped = near->height > 0;

    for (uint32_t i = 0; i < near->count; i++) {
        cache->of_a[i] = (uint8_t)near->corners[i].of_a;
        cache->of_b[i] = (uint8_t)near->corners[i].of_b;
    }
}

/* The usual case: the cached triangle still lies in a face of the difference, with the origin above it or
   just beneath. Either way this sets the triangle's own normal and height. */
static bool is_still_nearest(simplex *near, const core_pair *pair)
{
    near->normal = unit(area_vector(near->corners[0].at, near->corners[1].at, near->corners[2].at));
    near->height = dot(near->corners[0].at, near->normal);

    if (near->height >= pair->resting_depth || !simplex_is_over_origin(near))
        return false;

    double height = dot(farthest_in_difference(pair, near->normal).at, near->normal);
    if (height - near->height > LEAST_GAIN)
        return false;

    near->height = height;
    return true;
}

/* Walks from a triangle that was on the surface of the difference to one that has the origin just beneath it.
   Each step lifts the origin out along the last normal, and finds the nearest point from there. */
static bool follow_resting_contact(simplex *near, const core_pair *pair)
{
    for (int step = 0; step < MOST_RESTING_STEPS && fabs(near->height) < pair->resting_depth; step++) {
        vec3 lifted = scaled(near->normal, near->height + pair->resting_depth / 2);

        if (simplex_approach(near, pair, lifted, INFINITY) == APPROACH_INSIDE) {
            near->count = 3;
            return false;
        }

        if (near->count == 3 && near->height < pair->resting_depth && simplex_is_over_origin(near))
            return true;
    }

    return false;
}

static void find_way_out(simplex *near, const core_pair *pair)
{
    expand_to_nearest_face(near, pair);

    if (simplex_is_over_origin(near))
        return;

    vec3 normal = near->normal;
    double height = near->height;

    /* Only rounding can put the target inside, and then the base of the tetrahedron is near enough. */
    if (simplex_approach(near, pair, scaled(normal, height + FACE_CLEARANCE), INFINITY) == APPROACH_INSIDE)
        near->count = 3;

    near->normal = normal;
    near->height = height;
}

bool find_separation(const core_pair *pair, double margin, separation_cache *cache, separation *found)
{
    double radii = (double)pair->a.radius + pair->b.radius;
    simplex near;

    start_from_cache(&near, pair, cache);

    bool is_found = near.count == 3 && (is_still_nearest(&near, pair) ||
                                        (cache->overlapped && follow_resting_contact(&near, pair)));
    if (!is_found && simplex_approach(&near, pair, origin, margin + radii) == APPROACH_INSIDE)
        find_way_out(&near, pair);

    double distance = -near.height - radii;
    fill_cache(cache, &near, distance);

    if (distance > margin)
        return false;

    vec3 on_a = simplex_point_on_a(&near, pair);
    *found = (separation){near.normal, distance, on_a, minus(on_a, scaled(near.normal, near.height))};
    return true;
}

bool cores_overlap(const core_pair *pair)
{
    double radii = (double)pair->a.radius + pair->b.radius;
    simplex near;

    simplex_start(&near, pair);
    return simplex_approach(&near, pair, origin, radii) == APPROACH_INSIDE || -near.height <= radii;
}

/* Each step goes up to the plane that parts the two, which is Newton's method on a convex function: it never
   overshoots (Mirtich's conservative advancement, 1996). */
bool cores_cast(const core_pair *pair, vec3f path, cast_hit *hit)
{
    double radii = (double)pair->a.radius + pair->b.radius, share = 0;
    vec3 way = widen(path);
    simplex near;
    cast_hit last = {.point = narrow(pair->b_in_a.position)};

    simplex_start(&near, pair);

    for (int step = 0; step < MOST_CAST_STEPS; step++) {
        vec3 moved = scaled(way, share);
        bool is_inside = simplex_approach(&near, pair, moved, INFINITY) == APPROACH_INSIDE;
        double gap = dot(moved, near.normal) - near.height - radii;

        if (is_inside || gap <= 0)
            break;

        double closing = -dot(way, near.normal), final_gap = gap - closing * (1 - share);
        if (final_gap >= LEAST_CAST_GAP || (final_gap > 0 && closing <= SLIDING_SINE * length_of(way)))
            return false;

        vec3 point = plus(simplex_point_on_a(&near, pair), scaled(near.normal, pair->a.radius));
        last = (cast_hit){.share = (float)share, .point = narrow(point), .normal = narrow(near.normal)};

        if (gap <= MOST_CAST_GAP)
            break;

        share += (gap - AIMED_CAST_GAP) / closing;
    }

    *hit = last;
    return true;
}
