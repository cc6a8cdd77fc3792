/* Finding the nearest fragments that a ray crosses. Drawn fragments never overlap, and a probe's ray meets no
   edge, so no two crossings tie. */

#ifndef BRUSH_QUERY_RAY_SEARCH_H
#define BRUSH_QUERY_RAY_SEARCH_H

#include "brush/query/probe.h"
#include "brush/state/level.h"

typedef struct fragment_hit {
    crossing at;
    const level_entry *entry;
    const tile *tile;
    const patch_fragment *fragment;
} fragment_hit;

typedef struct ray_search {
    probe_ray ray;
    double speed;        /* the distance that it goes in a unit of time */
    double time_scale;   /* that it would take to go as far as its start is from the origin */
    double max_distance; /* may be infinite */

    uint32_t wanted_volumes; /* a bit for each. A fragment needs one of them on a side */
    const crossing *after;   /* only what comes later is wanted; may be NULL */

    fragment_hit *hits; /* from near to far */
    uint32_t count, capacity;
} ray_search;

/* Sets up a search for the nearest `capacity` fragments of any kind, which is not zero. The ray has been
   checked, and starts within PROBE_LIMIT. */
void ray_search_begin(ray_search *search, const scree_ray *ray, fragment_hit *hits, uint32_t capacity);

/* Tries the fragments of one entry. A box_ray_visitor, with times for its limits. */
double ray_search_entry(void *user, void *item, double limit);

void ray_search_level(ray_search *search, const level_world *level);

static inline double distance_to(const ray_search *search, const fragment_hit *hit)
{
    return hit->at.time * search->speed;
}

#endif
