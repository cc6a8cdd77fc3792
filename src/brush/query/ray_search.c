/* A brush is convex, so a ray can only hit the faces through which it enters and leaves. Doubles narrow the
   faces down to those, without a branch, and the probe's exact tests decide among their fragments. */

#include "brush/query/ray_search.h"

/* Bounds the error of any crossing's time, as a share of that time plus the time that the ray would take to
   go as far as its start is from the origin. */
#define WORST_TIME_ERROR (4 * HEIGHT_ERROR / GRAZING_RATE)

/* In cache lines from their starts: a box's planes, and the fragments and first corners of a usual patch. */
enum {
    PREFETCHED_OF_SHAPE = 6,
    PREFETCHED_OF_PATCH = 8,
};

/* The faces through which a ray may enter or leave a brush. Nearly always there are two at most. */
typedef struct passage {
    uint32_t count;
    uint16_t faces[SCREE_MAX_BRUSH_FACES];
    double times[SCREE_MAX_BRUSH_FACES]; /* when it crosses each of the brush's: NaN for one that it grazes */
} passage;

void ray_search_begin(ray_search *search, const scree_ray *ray, fragment_hit *hits, uint32_t capacity)
{
    probe_ray_set(&search->ray, ray);
    search->speed = length_of(search->ray.direction.position);
    search->time_scale = search->ray.origin.norm / search->speed;
    search->max_distance = ray->max_distance > 0 ? ray->max_distance : INFINITY;
    search->wanted_volumes = UINT32_MAX;
    search->after = NULL;
    search->hits = hits;
    search->count = 0;
    search->capacity = capacity;
}

static inline double time_error(const ray_search *search, double time)
{
    return WORST_TIME_ERROR * (search->time_scale + fabs(time));
}

/* Finds no faces if the ray surely misses the brush before `limit`. */
static inline void find_passage(const ray_search *search, const convex *shape, double limit, passage *through)
{
    static const double unless_true[2] = {NAN, 0};

    const probe_ray *ray = &search->ray;
    double least_rate = GRAZING_RATE * ray->direction.norm, first = 0, last = limit;

    /* `greater` and `lesser` pass over a NaN that comes first. */
    for (uint32_t face = 0; face < shape->face_count; face++) {
        const exact_plane *plane = &shape->planes[face];
        double rate = dot(plane->normal, ray->direction.position);
        double time = -height_over(plane, ray->origin.position) / rate;

        first = greater(time + unless_true[rate < -least_rate], first);
        last = lesser(time + unless_true[rate > least_rate], last);
        through->times[face] = time + unless_true[fabs(rate) > least_rate];
    }

    first -= 2 * time_error(search, first);
    last += 2 * time_error(search, last);

    uint32_t count = 0;

    for (uint32_t face = 0; face < shape->face_count; face++) {
        through->faces[count] = (uint16_t)face;
        count += ((through->times[face] < first) | (through->times[face] > last)) ? 0 : 1;
    }

    through->count = first <= last ? count : 0;
}

static inline bool fragment_holds(const patch *source, const patch_fragment *fragment, const probe_ray *ray,
                                  const crossing *at)
{
    static const double signs[2] = {1, -1};

    const patch_corner *corners = &source->corners[fragment->first_corner];
    vec3 position = crossing_position(ray, at);
    double furthest_out = -INFINITY;

    for (uint32_t i = 0; i < fragment->corner_count; i++)
        furthest_out =
            greater(signs[corners[i].is_flipped] * height_over(corners[i].side, position), furthest_out);

    if (fabs(furthest_out) > crossing_error(ray, at))
        return furthest_out < 0;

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

/* The fragment of a face that holds a crossing of its plane, or NULL. */
static ALWAYS_INLINE const patch_fragment *find_fragment(const patch *source, uint32_t face,
                                                         const probe_ray *ray, const crossing *at)
{
    const patch_fragment *fragment = source->fragments, *end = fragment + source->fragment_count;

    while (fragment < end && fragment->face < face)
        fragment++;

    for (; fragment < end && fragment->face == face; fragment++)
        if (fragment_holds(source, fragment, ray, at))
            return fragment;

    return NULL;
}

/* The first of several tiles that has such a fragment becomes the hit's. */
static const patch_fragment *find_among_tiles(fragment_hit *hit, uint32_t face, const probe_ray *ray)
{
    const built_brush *built = &hit->entry->built;
    vec3 position = crossing_position(ray, &hit->at);
    aabb around = bounds_before_rounding(aabb_of_segment(position, position, crossing_error(ray, &hit->at)));

    for (; hit->tile < built->tiles + built->tile_count; hit->tile++) {
        const patch *source = hit->tile->patch;
        const patch_fragment *found =
            aabbs_meet(&around, &source->bounds) ? find_fragment(source, face, ray, &hit->at) : NULL;

        if (found)
            return found;
    }

    return NULL;
}

static void search_face(ray_search *search, const level_entry *entry, uint32_t face)
{
    const probe_ray *ray = &search->ray;
    fragment_hit hit = {.entry = entry, .tile = entry->built.tiles};

    if (!cross_plane(ray, &entry->shape->planes[face], &hit.at))
        return;

    hit.fragment = entry->built.tile_count == 1 ? find_fragment(entry->first_patch, face, ray, &hit.at)
                                                : find_among_tiles(&hit, face, ray);
    if (hit.fragment)
        keep_hit(search, &hit);
}

/* Once the search has enough hits, nothing beyond the last is of interest. */
static inline double narrowed_limit(const ray_search *search, double limit)
{
    if (search->count < search->capacity)
        return limit;

    const crossing *last = &search->hits[search->count - 1].at;
    return lesser(limit, last->time + last->time_error);
}

double ray_search_entry(void *user, void *item, double limit)
{
    ray_search *search = user;
    const level_entry *entry = item;
    passage through;

    /* Much of a ray's time goes to waiting for memory, so the shape and the patch are fetched side by side.
     */
    prefetch_lines(entry->shape, PREFETCHED_OF_SHAPE);
    prefetch_lines(entry->first_patch, PREFETCHED_OF_PATCH);
    find_passage(search, entry->shape, limit, &through);

    /* The nearer of two faces goes first, since a hit there often rules out the other. */
    uint32_t swap = through.count == 2 && through.times[through.faces[0]] > through.times[through.faces[1]];

    for (uint32_t i = 0; i < through.count; i++) {
        uint32_t face = through.faces[i ^ swap];

        if (through.times[face] > limit + 2 * time_error(search, limit))
            continue;

        search_face(search, entry, face);
        limit = narrowed_limit(search, limit);
    }

    return limit;
}

void ray_search_level(ray_search *search, const level_world *level)
{
    const probe_ray *ray = &search->ray;
    double limit = search->max_distance / search->speed;

    search->count = 0;
    box_tree_cast_ray(&level->tree,
                      &(box_ray){.origin = ray->origin.position,
                                 .direction = ray->direction.position,
                                 .limit = limit + time_error(search, limit),
                                 .prefetches_items = true},
                      ray_search_entry, search);
}
