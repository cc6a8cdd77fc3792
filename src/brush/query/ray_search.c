#include "brush/query/ray_search.h"

/* No crossing's time is further off than this share of it, plus this share of the time that it takes to go
   as far as the origin lies from zero. */
#define WORST_TIME_ERROR (4 * HEIGHT_ERROR / GRAZING_RATE)

void ray_search_begin(ray_search *search, const scree_ray *ray, fragment_hit *hits, uint32_t capacity)
{
    search->ray = probe_ray_from(ray->from, ray->direction);
    search->speed = length_of(search->ray.direction.position);
    search->max_distance = ray->max_distance > 0 ? ray->max_distance : INFINITY;
    search->wanted_volumes = UINT32_MAX;
    search->after = NULL;
    search->hits = hits;
    search->count = 0;
    search->capacity = capacity;
}

static inline bool fragment_holds(const patch *source, const patch_fragment *fragment, const probe_ray *ray,
                                  const crossing *at)
{
    const patch_corner *corners = &source->corners[fragment->first_corner];

    for (uint32_t i = 0; i < fragment->corner_count; i++)
        if (crossing_is_above(ray, at, corners[i].side) != corners[i].is_flipped)
            return false;

    return true;
}

static void keep_hit(ray_search *search, const fragment_hit *hit)
{
    uint32_t volumes = 1U << hit->fragment->front_volume | 1U << hit->fragment->back_volume;
    uint32_t place = search->count;

    if (!(volumes & search->wanted_volumes) || distance_to(search, hit) > search->max_distance ||
        (search->after && !crossing_precedes(&search->ray, search->after, &hit->at)))
        return;

    for (; place > 0 && crossing_precedes(&search->ray, &hit->at, &search->hits[place - 1].at); place--)
        if (place < search->capacity)
            search->hits[place] = search->hits[place - 1];

    if (place < search->capacity)
        search->hits[place] = *hit;

    search->count += search->count < search->capacity;
}

/* Whether a crossing may lie in a box that holds exact geometry. */
static inline bool may_lie_in(const probe_ray *ray, const crossing *at, const aabb *box)
{
    vec3 p = crossing_position(ray, at);
    double error = crossing_error(ray, at);

    return (p.x + error >= box->min[0]) & (p.x - error <= box->max[0]) & (p.y + error >= box->min[1]) &
           (p.y - error <= box->max[1]) & (p.z + error >= box->min[2]) & (p.z - error <= box->max[2]);
}

static void search_tile(ray_search *search, const level_entry *entry, const tile *part, double limit)
{
    const convex *shape = entry->built.brush->shape;
    const patch *source = part->patch;
    const patch_fragment *fragment = source->fragments, *end = fragment + source->fragment_count;

    while (fragment < end) {
        uint32_t face = fragment->face;
        crossing at;
        bool may_hit = cross_plane(&search->ray, &shape->planes[face], &at) &&
                       at.time - at.time_error <= limit && may_lie_in(&search->ray, &at, &shape->bounds);

        for (; fragment < end && fragment->face == face; fragment++) {
            if (may_hit && fragment_holds(source, fragment, &search->ray, &at)) {
                keep_hit(search, &(fragment_hit){at, entry, part, fragment});
                may_hit = false;
            }
        }
    }
}

/* Whether a ray's line may pass through a patch: no cross product of it with an axis separates the two. */
static bool may_pass_through(const probe_ray *ray, const patch *source)
{
    if (source->fragment_count == 0)
        return false;

    scree_box box = box_of_aabb(bounds_before_rounding(source->bounds));
    vec3 d = ray->direction.position, center = box_center(box), half = scaled(box_size(box), 0.5);
    vec3 miss = cross(d, minus(center, ray->origin.position));
    double error =
        HEIGHT_ERROR * ray->direction.norm * (ray->origin.norm + taxicab_norm(center) + taxicab_norm(half));

    return (fabs(miss.x) <= fabs(d.y) * half.z + fabs(d.z) * half.y + error) &
           (fabs(miss.y) <= fabs(d.z) * half.x + fabs(d.x) * half.z + error) &
           (fabs(miss.z) <= fabs(d.x) * half.y + fabs(d.y) * half.x + error);
}

double ray_search_entry(void *user, void *item, double limit)
{
    ray_search *search = user;
    const level_entry *entry = item;
    const built_brush *built = &entry->built;

    for (const tile *part = built->tiles; part < built->tiles + built->tile_count; part++)
        if (built->tile_count == 1 || may_pass_through(&search->ray, part->patch))
            search_tile(search, entry, part, limit);

    if (search->count < search->capacity)
        return limit;

    const crossing *last = &search->hits[search->count - 1].at;
    return lesser(limit, last->time + last->time_error);
}

void ray_search_level(ray_search *search, const level_world *level)
{
    const probe_ray *ray = &search->ray;
    double reach = search->max_distance + WORST_TIME_ERROR * (search->max_distance + ray->origin.norm);

    search->count = 0;
    box_tree_cast_ray(&level->tree, ray->origin.position, ray->direction.position, reach / search->speed,
                      ray_search_entry, search);
}
