/* The two ray queries of a level: for all surfaces, and for the first solid. */

#include "brush/query/point.h"
#include "brush/query/ray_search.h"
#include "brush/state/kind.h"
#include "core/space.h"
#include "world/query.h"

/* A search is made again for each so many hits, so that a query needs no memory. */
enum {
    BATCH_SIZE = 64
};

static scree_status check_start(const scree_ray *ray, scree_error *error)
{
    if (largest_magnitude(ray->from) > PROBE_LIMIT)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the ray starts over 2^29 units from the origin");

    return SCREE_OK;
}

static scree_level_hit describe(const ray_search *search, const fragment_hit *hit)
{
    const patch_fragment *fragment = hit->fragment;
    vec3 normal = plane_rounded(hit->at.plane).normal;

    return (scree_level_hit){.brush = hit->entry->id,
                             .face = fragment->face,
                             .material = fragment->material,
                             .volume_before = hit->at.climbs ? fragment->back_volume : fragment->front_volume,
                             .volume_after = hit->at.climbs ? fragment->front_volume : fragment->back_volume,
                             .distance = distance_to(search, hit),
                             .point = crossing_position(&search->ray, &hit->at),
                             .normal = fragment->is_flipped ? minus((vec3){0}, normal) : normal};
}

uint32_t scree_level_query_ray(const scree_world *level, const scree_ray *ray, scree_level_hit *hits,
                               uint32_t capacity, scree_error *error)
{
    if (require_level(level, error) != SCREE_OK || REQUIRE(error, ray) != SCREE_OK ||
        (capacity > 0 && REQUIRE(error, hits) != SCREE_OK) || check_ray(level, ray, error) != SCREE_OK ||
        check_start(ray, error) != SCREE_OK)
        return 0;

    fragment_hit batch[BATCH_SIZE];
    ray_search search;
    crossing last;
    uint32_t count = 0;
    double furthest = 0;

    ray_search_begin(&search, ray, batch, BATCH_SIZE);

    while (count < capacity) {
        search.capacity = capacity - count < BATCH_SIZE ? capacity - count : BATCH_SIZE;
        ray_search_level(&search, as_const_level(level));

        /* The order is exact, and rounding must not contradict it. */
        for (uint32_t i = 0; i < search.count; i++, count++) {
            hits[count] = describe(&search, &batch[i]);
            hits[count].distance = furthest = greater(furthest, hits[count].distance);
        }

        if (search.count < BATCH_SIZE)
            break;

        last = batch[BATCH_SIZE - 1].at;
        search.after = &last;
    }

    return count;
}

static uint64_t chunk_of(const scree_world *world, const tile *part)
{
    return chunk_id(part->slot, world->chunks.slots[part->slot].generation);
}

/* The chunk of an entry whose cell holds a point. The void has none. */
static uint64_t chunk_at(const scree_world *world, const level_entry *entry, vec3 point)
{
    for (uint32_t i = 0; entry && i < entry->built.tile_count; i++) {
        const tile *part = &entry->built.tiles[i];

        if (!part->patch->cell || boxes_touch(&part->patch->cell->box, &(scree_box){point, point}))
            return chunk_of(world, part);
    }

    return 0;
}

/* The solid's surface is closed, so a ray whose first crossing of it leads in did not start inside. */
scree_status level_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                            scree_error *error)
{
    TRY(check_start(ray, error));

    const level_world *level = as_const_level(world);
    fragment_hit first;
    ray_search search;

    ray_search_begin(&search, ray, &first, 1);
    search.wanted_volumes = level->rules.solid;
    ray_search_level(&search, level);

    if (search.count > 0) {
        scree_level_hit met = describe(&search, &first);

        if (is_solid(level->rules, met.volume_after)) {
            *hit = (scree_hit){true,         met.material, chunk_of(world, first.tile),
                               met.distance, met.point,    met.normal};
            return SCREE_OK;
        }
    }

    const level_entry *maker;
    matter start = level_matter_at(level, ray->from, &maker);

    *hit = (scree_hit){0};

    if (is_solid(level->rules, start.volume))
        *hit = (scree_hit){.is_found = true,
                           .material = start.material,
                           .chunk = chunk_at(world, maker, ray->from),
                           .point = ray->from};

    return SCREE_OK;
}
