/* The brushes around a point act on the void, earliest first. They are gathered a batch at a time, so that a
   query needs no memory however many there are. */

#include "brush/query/point.h"

#include "brush/query/probe.h"
#include "brush/state/kind.h"
#include "core/space.h"

enum {
    BATCH_SIZE = 64
};

typedef struct point_search {
    probe_point point;
    const brush *last_actor; /* NULL before any has acted */

    /* Of the brushes that are still to act: the earliest, in order, and the latest that fills. */
    const level_entry *batch[BATCH_SIZE];
    uint32_t count;
    const level_entry *filler;
} point_search;

static bool shape_holds(const convex *shape, const probe_point *point)
{
    for (uint32_t face = 0; face < shape->face_count; face++)
        if (point_is_above(point, &shape->planes[face]))
            return false;

    return true;
}

static void add_to_batch(point_search *search, const level_entry *entry)
{
    uint32_t place = search->count;

    for (; place > 0 && acts_later(search->batch[place - 1]->built.brush, entry->built.brush); place--)
        if (place < BATCH_SIZE)
            search->batch[place] = search->batch[place - 1];

    if (place < BATCH_SIZE)
        search->batch[place] = entry;

    search->count += search->count < BATCH_SIZE;
}

static bool gather(void *user, void *item)
{
    point_search *search = user;
    const level_entry *entry = item;
    const brush *met = entry->built.brush;
    const brush *bar = search->filler ? search->filler->built.brush : search->last_actor;

    if ((bar && !acts_later(met, bar)) || !shape_holds(met->shape, &search->point))
        return true;

    if (met->fills && !met->shield)
        search->filler = entry;

    add_to_batch(search, entry);
    return true;
}

static matter act(const level_world *level, point_search *search, const level_entry *entry, matter met,
                  const level_entry **maker)
{
    const brush *actor = entry->built.brush;

    if (search->last_actor && !acts_later(actor, search->last_actor))
        return met;

    met = brush_act(actor, level->rules, met);
    search->last_actor = actor;

    if (met.maker == actor)
        *maker = entry;

    return met;
}

matter level_matter_at(const level_world *level, vec3 point, const level_entry **maker)
{
    matter met = {.volume = (uint8_t)level->state.void_volume};
    point_search search;

    *maker = NULL;

    if (largest_magnitude(point) > PROBE_LIMIT)
        return met;

    probe_point_set(&search.point, point);
    search.last_actor = NULL;

    do {
        search.count = 0;
        search.filler = NULL;
        box_tree_search(&level->tree, aabb_of_box((scree_box){search.point.position, search.point.position}),
                        gather, &search);

        /* Nothing that comes before a brush that fills can matter. */
        if (search.filler)
            met = act(level, &search, search.filler, met, maker);

        for (uint32_t i = 0; i < search.count; i++)
            met = act(level, &search, search.batch[i], met, maker);
    } while (search.count == BATCH_SIZE);

    return met;
}

scree_status level_sample(const scree_world *world, scree_vec3 point, scree_sample *sample)
{
    const level_world *level = as_const_level(world);
    const level_entry *maker;
    matter met = level_matter_at(level, point, &maker);

    *sample = is_solid(level->rules, met.volume) ? (scree_sample){true, met.material} : (scree_sample){0};
    return SCREE_OK;
}

scree_status scree_level_query_point(const scree_world *level, const scree_vec3 *point,
                                     scree_level_sample *sample, scree_error *error)
{
    TRY(require_level(level, error));
    TRY(REQUIRE(error, point));
    TRY(REQUIRE(error, sample));
    TRY(check_position(point, error));

    const level_entry *maker;
    matter met = level_matter_at(as_const_level(level), *point, &maker);

    *sample = (scree_level_sample){met.volume, met.material, maker ? met.maker->id : 0};
    return SCREE_OK;
}
