/* A thing's level follows from the angle that it spans. Each level has about a quarter of the triangles of
   the one before, and serves from twice as far, so triangles keep their size in the picture. */

#include "game/scene/detail.h"

#include "core/context.h"
#include "core/error.h"

#include <scree/io.h>

enum {
    OWN_MESH = -1,
    FEWEST_TRIANGLES = 120,   /* no mesh is made simpler than this */
    TRIANGLES_A_FRAME = 4000, /* once a frame has simplified so many, it starts on no other mesh */
};

static void release_item(thing_detail *item)
{
    for (int level = 0; level < SIMPLER_LEVELS; level++)
        scree_mesh_release(item->simpler[level]);
}

void detail_release(detail_cache *cache)
{
    for (uint32_t i = 0; i < cache->count; i++)
        release_item(&cache->items[i]);

    heap_free(cache->items);
    *cache = (detail_cache){.context = cache->context};
}

static void release_the_gone(detail_cache *cache, const match_state *state)
{
    uint32_t kept = 0, next = 0;

    for (uint32_t i = 0; i < cache->count; i++) {
        while (next < state->thing_count && state->things[next].id < cache->items[i].id)
            next++;

        if (next < state->thing_count && state->things[next].id == cache->items[i].id)
            cache->items[kept++] = cache->items[i];
        else
            release_item(&cache->items[i]);
    }

    cache->count = kept;
}

/* Both lists ascend by id. A new thing may come anywhere, since a server tells of the nearest first. */
static scree_status match_things(detail_cache *cache, const match_state *state)
{
    if (state->thing_count > cache->capacity) {
        uint32_t capacity = 2 * state->thing_count;
        thing_detail *items =
            heap_enlarge(cache->context->memory, cache->items, cache->count, capacity, sizeof *items);

        TRY_MEMORY(items);
        cache->items = items;
        cache->capacity = capacity;
    }

    release_the_gone(cache, state);

    for (uint32_t i = state->thing_count, kept = cache->count; i-- > 0;) {
        thing_id id = state->things[i].id;
        bool is_known = kept > 0 && cache->items[kept - 1].id == id;

        cache->items[i] = is_known ? cache->items[--kept] : (thing_detail){.id = id};
    }

    cache->count = state->thing_count;
    return SCREE_OK;
}

static uint32_t triangles_of(const scree_mesh *mesh)
{
    scree_mesh_data data = {0};

    scree_mesh_get_data(mesh, &data, NULL);
    return data.triangle_count;
}

static double share_kept_at(int level)
{
    return ldexp(1, -2 * (level + 1));
}

/* What is built keeps its straight edges, and has few triangles anyway. */
static int level_for(const thing_state *thing, vec3 eye, render_quality quality)
{
    double whole_within = quality == QUALITY_LOW ? 2 : quality == QUALITY_MEDIUM ? 6 : 12; /* radii */
    double radii = distance_between(thing->center, eye) / thing->radius;
    double triangles = triangles_of(thing->mesh);
    int level = OWN_MESH;

    if (thing->kind != THING_ASTEROID && thing->kind != THING_BOULDER)
        return OWN_MESH;

    while (level + 1 < SIMPLER_LEVELS && radii > ldexp(whole_within, level + 1) &&
           triangles * share_kept_at(level) > 2 * FEWEST_TRIANGLES)
        level++;

    return level;
}

static scree_status simplify(scree_context *context, thing_detail *item, const thing_state *thing, int level,
                             scree_error *error)
{
    double least = (double)FEWEST_TRIANGLES / triangles_of(thing->mesh);
    scree_optimize_desc desc = {.keep = greater(share_kept_at(level), least), .sloppy = true};
    scree_error fault = {0};
    scree_mesh *mesh = scree_mesh_optimize(context, &thing->mesh, 1, &desc, &fault);

    if (!mesh)
        return FAIL(error, fault.code, "%s", fault.message);

    scree_mesh_release(item->simpler[level]);
    item->simpler[level] = mesh;
    item->revisions[level] = thing->revision;
    return SCREE_OK;
}

static scree_mesh *best_at_hand(const thing_detail *item, const thing_state *thing, int level)
{
    while (level != OWN_MESH && !item->simpler[level])
        level--;

    return level == OWN_MESH ? thing->mesh : item->simpler[level];
}

scree_status detail_update(detail_cache *cache, const match_state *state, vec3 eye, render_quality quality,
                           scree_error *error)
{
    int64_t allowance = cache->count == 0 ? INT64_MAX : TRIANGLES_A_FRAME;
    uint32_t first = cache->turn;

    TRY(error_explain(error, match_things(cache, state)));

    for (uint32_t step = 0; step < cache->count; step++) {
        uint32_t i = (first + step) % cache->count;
        const thing_state *thing = &state->things[i];
        thing_detail *item = &cache->items[i];
        int level = level_for(thing, eye, quality);

        if (level != OWN_MESH && allowance > 0 &&
            (!item->simpler[level] || item->revisions[level] != thing->revision)) {
            TRY(simplify(cache->context, item, thing, level, error));
            allowance -= triangles_of(thing->mesh);
            cache->turn = i + 1;
        }

        item->shown = best_at_hand(item, thing, level);
    }

    return SCREE_OK;
}
