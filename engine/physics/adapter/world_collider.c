/* The feed's changes are first noted, and then turned into bodies, so a failure loses none of them.
   A terrain's chunk collides by its mesh. Other chunks collide by their hulls, which hold only what is solid.
 */

#include "physics/adapter/world_collider.h"

#include "core/context.h"
#include "core/sort.h"
#include "physics/adapter/followed_regions.h"
#include "physics/adapter/prisms.h"

#include <scree/terrain.h>

/* In a terrain's cells, and otherwise in metres. */
static const double tile_side = 16;

typedef struct chunk_body {
    uint64_t chunk; /* 0 once it has been removed */
    scree_box bounds;
    body_id body;     /* 0 where nothing is solid */
    scree_mesh *news; /* the chunk's mesh, retained for as long as the body is out of date */
} chunk_body;

struct world_collider {
    scree_context *context;
    simulation *sim;
    scree_world *world;
    world_collider_desc desc;
    bool is_terrain;

    scree_feed *feed;
    followed_regions regions;
    uint32_t still_rounds; /* since a body was awake, or their number changed */
    uint32_t known_body_count;

    arena memory;
    LIST_OF(chunk_body) chunks;
    bool has_news;
    uint64_t built_count;
};

static scree_status check_frame(const piece_frame *frame, int32_t kind, scree_error *error)
{
    if (!frame_is_at_rest(frame))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame of a world's collider must be at rest");

    if ((kind == SCREE_KIND_MAP) != (frame->depth > 0))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a map needs a depth, and no other world takes one");

    return check_piece_frame(frame, error);
}

static scree_status start_collider(world_collider *collider, scree_error *error)
{
    scree_world_info world;
    scree_terrain_info terrain = {.cell_size = 1};

    TRY(scree_world_get_info(collider->world, &world, error));
    TRY(check_frame(&collider->desc.frame, world.kind, error));
    collider->is_terrain = world.kind == SCREE_KIND_TERRAIN;

    if (collider->is_terrain)
        TRY(scree_terrain_get_info(collider->world, &terrain, error));

    TRY_MEMORY(collider->feed = scree_feed_create_collision(collider->world, error));
    return followed_regions_start(&collider->regions, collider->context->memory, collider->feed,
                                  MOST_NAMED_REGIONS, tile_side * terrain.cell_size);
}

world_collider *world_collider_create(scree_context *context, simulation *sim, scree_world *world,
                                      const world_collider_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, sim) != SCREE_OK)
        return NULL;

    world_collider *collider = HEAP_NEW(context->memory, world_collider);

    if (!collider) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *collider = (world_collider){.context = context_retain(context),
                                 .sim = sim,
                                 .world = world,
                                 .memory = {.memory = context->memory}};

    if (desc)
        collider->desc = *desc;

    if (error_explain(error, start_collider(collider, error)) != SCREE_OK) {
        world_collider_destroy(collider);
        return NULL;
    }

    return collider;
}

void world_collider_destroy(world_collider *collider)
{
    if (!collider)
        return;

    for (uint32_t i = 0; i < collider->chunks.count; i++) {
        body_destroy(collider->sim, collider->chunks.items[i].body);
        scree_mesh_release(collider->chunks.items[i].news);
    }

    scree_feed_destroy(collider->feed);
    followed_regions_free(&collider->regions);
    arena_destroy(&collider->memory);
    scree_context_destroy(collider->context);
    heap_free(collider);
}

world_collider_info world_collider_get_info(const world_collider *collider)
{
    world_collider_info info = {0, collider->regions.list.count, collider->built_count};

    for (uint32_t i = 0; i < collider->chunks.count; i++)
        info.body_count += collider->chunks.items[i].body != 0;

    return info;
}

scree_status world_collider_set_region(world_collider *collider, uint32_t index, const scree_box *box,
                                       scree_error *error)
{
    TRY(REQUIRE(error, collider));

    if (index >= MOST_NAMED_REGIONS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "region %u is not below the limit of %d", index,
                    MOST_NAMED_REGIONS);

    return scree_feed_set_region(collider->feed, index, box, error);
}

/* In the world's space. Half of the path on every side allows for a body that is turned aside. */
static scree_box reach_of_body(const body_info *body, const simulation_info *sim, const piece_frame *frame)
{
    vec3 path = scaled(plus(body->state.velocity, scaled(sim->gravity, sim->step)), sim->step);
    vec3 from = point_into_frame(frame, body->center);
    vec3 to = plus(from, direction_into_frame(frame, path));

    return box_widened(box_with_point((scree_box){from, from}, to),
                       body->shape->outer.radius + length_of(path) / 2);
}

static scree_status cover_bodies(void *user, followed_regions *regions, scree_error *error)
{
    const world_collider *collider = user;
    simulation_info info = simulation_get_info(collider->sim);

    for (body_id id = 0; (id = simulation_next_body(collider->sim, id)) != 0;) {
        body_info body;

        if (body_get_info(collider->sim, id, &body) && body.kind == BODY_DYNAMIC &&
            filters_meet(&body.filter, &collider->desc.traits.filter))
            TRY(followed_regions_cover(regions, reach_of_body(&body, &info, &collider->desc.frame), error));
    }

    return SCREE_OK;
}

scree_status world_collider_follow_bodies(world_collider *collider, scree_error *error)
{
    TRY(REQUIRE(error, collider));
    simulation_info info = simulation_get_info(collider->sim);

    if (info.awake_count > 0 || info.body_count != collider->known_body_count)
        collider->still_rounds = 0;

    /* Once all is still and the idle regions have gone, there is nothing to look at. */
    if (collider->still_rounds > REGION_LINGER)
        return SCREE_OK;

    TRY(followed_regions_update(&collider->regions, cover_bodies, collider, error));
    collider->known_body_count = info.body_count;
    collider->still_rounds++;
    return SCREE_OK;
}

/* There is room for one more chunk. */
static void note_change(world_collider *collider, const scree_change *change)
{
    chunk_body *noted = collider->chunks.items;

    if (change->kind == SCREE_CHUNK_ADDED) {
        noted += collider->chunks.count++;
        *noted = (chunk_body){.chunk = change->chunk};
    }

    while (noted->chunk != change->chunk)
        noted++;

    scree_mesh_release(noted->news);
    collider->has_news = true;

    if (change->kind == SCREE_CHUNK_REMOVED)
        *noted = (chunk_body){0, noted->bounds, noted->body, NULL};
    else
        *noted = (chunk_body){change->chunk, change->bounds, noted->body, scree_mesh_retain(change->mesh)};
}

static shape *shape_of_mesh(const world_collider *collider, const chunk_body *chunk, vec3 *origin,
                            scree_error *error)
{
    scree_mesh_data data;

    if (scree_mesh_get_data(chunk->news, &data, error) != SCREE_OK || data.triangle_count == 0)
        return NULL;

    *origin = data.origin;
    return shape_create_mesh(collider->context, chunk->news, error);
}

static shape *shape_of_hulls(const world_collider *collider, const chunk_body *chunk, vec3 *origin,
                             scree_error *error)
{
    scree_collider *hulls = scree_collider_create(collider->world, chunk->chunk, error);
    double depth = collider->desc.frame.depth;
    scree_collider_data data;
    shape *made = NULL;

    if (hulls && scree_collider_get_data(hulls, &data, error) == SCREE_OK && data.hull_count > 0) {
        *origin = data.origin;
        made = depth > 0 ? shape_create_prisms(collider->context, hulls, depth, error)
                         : shape_create_from_collider(collider->context, hulls, error);
    }

    scree_collider_destroy(hulls);
    return made;
}

/* The old body stays until the new one is there. */
static scree_status rebuild_body(world_collider *collider, chunk_body *chunk, scree_error *error)
{
    scree_error failure = {0};
    vec3 origin = {0};
    body_id body = 0;
    shape *solid =
        (collider->is_terrain ? shape_of_mesh : shape_of_hulls)(collider, chunk, &origin, &failure);

    if (solid) {
        body_desc desc = desc_with_traits(&collider->desc.traits, BODY_STATIC, solid,
                                          state_in_frame(&collider->desc.frame, origin, solid));

        body = body_create(collider->sim, &desc, &failure);
        shape_release(solid);
    }

    if (failure.code != SCREE_OK)
        return FAIL(error, failure.code, "%s", failure.message);

    body_destroy(collider->sim, chunk->body);
    scree_mesh_release(chunk->news);
    *chunk = (chunk_body){chunk->chunk, chunk->bounds, body, NULL};
    collider->built_count += body != 0;
    return SCREE_OK;
}

static bool chunk_precedes(const chunk_body *a, const chunk_body *b)
{
    vec3 from_a = minus(b->bounds.min, a->bounds.min);

    if (from_a.x != 0)
        return from_a.x > 0;

    return from_a.y != 0 ? from_a.y > 0 : from_a.z > 0;
}

DEFINE_SORT(sort_chunk_bodies, chunk_body, chunk_precedes)

/* The feed's order depends on what is drawn, and the order of bodies shows in a simulation's last bits.
   So the chunks go by their places. */
static scree_status apply_news(world_collider *collider, scree_error *error)
{
    chunk_body *chunks = collider->chunks.items;
    uint32_t kept = 0;

    TRY(error_explain(error, sort_chunk_bodies(chunks, collider->chunks.count, &collider->memory)));

    for (uint32_t i = 0; i < collider->chunks.count; i++)
        if (chunks[i].news)
            TRY(rebuild_body(collider, &chunks[i], error));

    for (uint32_t i = 0; i < collider->chunks.count; i++) {
        if (chunks[i].chunk != 0)
            chunks[kept++] = chunks[i];
        else
            body_destroy(collider->sim, chunks[i].body);
    }

    collider->chunks.count = kept;
    collider->has_news = false;
    return SCREE_OK;
}

scree_status world_collider_take_changes(world_collider *collider, scree_error *error)
{
    TRY(REQUIRE(error, collider));

    for (scree_change change;;) {
        TRY(error_explain(error, LIST_RESERVE(&collider->memory, &collider->chunks, 1)));

        if (!scree_feed_next(collider->feed, &change))
            break;

        note_change(collider, &change);
    }

    return collider->has_news ? apply_news(collider, error) : SCREE_OK;
}

scree_status world_collider_update(world_collider *collider, scree_error *error)
{
    TRY(world_collider_follow_bodies(collider, error));
    TRY(scree_world_update(collider->world, error));
    return world_collider_take_changes(collider, error);
}
