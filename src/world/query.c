/* The public queries: check the arguments, then ask the kind of world. */

#include "world/query.h"

#include "core/space.h"
#include "core/spatial/frustum.h"
#include "mesh/mesh.h"
#include "world/chunks.h"

typedef struct box_query {
    const scree_world *world;
    const scree_box *box;
    uint64_t *chunks;
    uint32_t capacity, count;
} box_query;

scree_status scree_world_query_point(const scree_world *world, const scree_vec3 *point, scree_sample *sample,
                                     scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, point));
    TRY(REQUIRE(error, sample));
    TRY(check_position(point, error));

    return error_explain(error, world->kind->sample(world, *point, sample));
}

static void test_chunk(void *user, uint32_t slot)
{
    box_query *query = user;
    const chunk_slot *chunk = &query->world->chunks.slots[slot];

    if (!query->world->kind->solid_meets_box(query->world, chunk, query->box))
        return;

    if (query->count < query->capacity)
        query->chunks[query->count] = chunk_id(slot, chunk->generation);

    query->count++;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the visitor writes through `chunks`. */
uint32_t scree_world_query_box(const scree_world *world, const scree_box *box, uint64_t *chunks,
                               uint32_t capacity, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK || REQUIRE(error, box) != SCREE_OK ||
        (capacity > 0 && REQUIRE(error, chunks) != SCREE_OK) || check_box(box, error) != SCREE_OK)
        return 0;

    if (capacity == 0 && world->kind->holds_solid)
        return world->kind->holds_solid(world, box);

    box_query query = {world, box, chunks, capacity, 0};

    world->kind->visit_chunks(world, box, test_chunk, &query);
    return query.count;
}

uint32_t scree_world_query_frustum(const scree_world *world, const scree_frustum *frustum, uint64_t *chunks,
                                   uint32_t capacity, scree_error *error)
{
    frustum_planes view;
    uint32_t count = 0;

    if (REQUIRE(error, world) != SCREE_OK || REQUIRE(error, frustum) != SCREE_OK ||
        (capacity > 0 && REQUIRE(error, chunks) != SCREE_OK) ||
        frustum_from_camera(frustum, &view, error) != SCREE_OK)
        return 0;

    for (uint32_t slot = 0; slot < world->chunks.used_count; slot++) {
        const chunk_slot *chunk = &world->chunks.slots[slot];

        if (!is_drawn(chunk) || !frustum_may_see(&view, chunk->bounds) || chunk->mesh->triangle_count == 0)
            continue;

        if (count < capacity)
            chunks[count] = chunk_id(slot, chunk->generation);

        count++;
    }

    return count;
}

scree_status check_ray(const scree_world *world, const scree_ray *ray, scree_error *error)
{
    if (!vec3_is_finite(ray->from) || !vec3_is_finite(ray->direction))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the ray's start or direction is not finite");

    if (isnan(ray->max_distance) || ray->max_distance < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the ray's greatest distance is negative or NaN");

    if (ray->direction.x == 0 && ray->direction.y == 0 && (world->kind->is_flat || ray->direction.z == 0))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the ray has no direction");

    return SCREE_OK;
}

scree_status scree_world_query_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                                   scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, ray));
    TRY(REQUIRE(error, hit));
    TRY(check_ray(world, ray, error));

    return world->kind->cast_ray(world, ray, hit, error);
}

scree_collider *scree_collider_create(const scree_world *world, uint64_t chunk, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK)
        return NULL;

    if (!world->kind->build_collider) {
        error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT,
                     "a terrain's collider is the mesh that its collision feed gives");
        return NULL;
    }

    const chunk_slot *found = chunks_find(&world->chunks, chunk);

    if (!found) {
        error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "the world has no chunk %llu",
                     (unsigned long long)chunk);
        return NULL;
    }

    arena scratch = {.memory = world->memory};
    scree_collider *collider = NULL;

    error_explain(error, world->kind->build_collider(world, found, &scratch, &collider));
    arena_destroy(&scratch);
    return collider;
}

scree_solid *scree_solid_from_world(const scree_world *world, const scree_box *box, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK || (box && check_box(box, error) != SCREE_OK))
        return NULL;

    if (!world->kind->build_solid) {
        error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT, "a flat world gives no solid");
        return NULL;
    }

    arena scratch = {.memory = world->memory};
    scree_solid *solid = NULL;

    error_explain(error, world->kind->build_solid(world, box, &scratch, &solid, error));
    arena_destroy(&scratch);
    return solid;
}
