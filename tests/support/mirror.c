/* Mirroring a world from its feed. */

#include "support/mirror.h"

#include "support/map/maps.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* No test has a world with as many chunks, so a higher index is not the small one that was promised. */
    INDEX_LIMIT = 1 << 20
};

static mirror mirror_of_feed(scree_world *world, scree_feed *feed, bool has_colliders)
{
    mirror copy = {.world = world, .feed = feed, .has_colliders = has_colliders};

    assert_that(feed != NULL);
    copy.slots = test_allocate(0, sizeof(mirrored_chunk));
    mirror_read(&copy);
    return copy;
}

mirror mirror_create(scree_world *world)
{
    return mirror_of_feed(world, scree_feed_create(world, NULL), false);
}

mirror mirror_create_collision(scree_world *world, const scree_box *region)
{
    const scree_box everywhere = {{-1e30, -1e30, -1e30}, {1e30, 1e30, 1e30}};
    scree_feed *feed = scree_feed_create_collision(world, NULL);

    assert_ok(scree_feed_set_region(feed, 0, region ? region : &everywhere, NULL));
    return mirror_of_feed(world, feed, true);
}

static void clear_slot(mirrored_chunk *slot)
{
    scree_mesh_release(slot->mesh);
    scree_collider_destroy(slot->collider);
    *slot = (mirrored_chunk){0};
}

void mirror_destroy(mirror *copy)
{
    for (uint32_t i = 0; i < copy->slot_count; i++)
        clear_slot(&copy->slots[i]);

    scree_feed_destroy(copy->feed);
    free(copy->slots);
}

static mirrored_chunk *slot_for(mirror *copy, uint64_t id)
{
    uint32_t index = (uint32_t)id;
    assert_that(id != 0 && index < INDEX_LIMIT);

    if (index >= copy->slot_count) {
        mirrored_chunk *slots = test_allocate(2 * (size_t)index + 1, sizeof *slots);

        memcpy(slots, copy->slots, copy->slot_count * sizeof *slots);
        free(copy->slots);
        copy->slots = slots;
        copy->slot_count = 2 * index + 1;
    }

    return &copy->slots[index];
}

static void take_change(mirror *copy, const scree_change *change)
{
    mirrored_chunk *slot = slot_for(copy, change->chunk);
    bool is_added = change->kind == SCREE_CHUNK_ADDED;
    bool is_removed = change->kind == SCREE_CHUNK_REMOVED;

    assert_in_range(change->kind, SCREE_CHUNK_ADDED, SCREE_CHUNK_REMOVED);
    assert_int_equal(slot->id, is_added ? 0 : change->chunk);
    assert_int_equal(change->mesh == NULL, is_removed);

    if (slot->last_read == copy->read_count)
        fail_with("the feed reported a chunk twice with no update between");

    clear_slot(slot);
    copy->chunk_count += is_added;
    copy->chunk_count -= is_removed;

    if (is_removed)
        return;

    *slot = (mirrored_chunk){.id = change->chunk,
                             .mesh = scree_mesh_retain(change->mesh),
                             .cell = change->bounds,
                             .last_read = copy->read_count};

    if (copy->has_colliders) {
        scree_error error = {0};
        slot->collider = scree_collider_create(copy->world, change->chunk, &error);
        assert_no_error(&error);
    }
}

uint32_t mirror_read_some(mirror *copy, uint32_t limit)
{
    uint32_t count = 0;
    copy->read_count++;

    for (scree_change change; count < limit && scree_feed_next(copy->feed, &change); count++)
        take_change(copy, &change);

    return count;
}

uint32_t mirror_read(mirror *copy)
{
    return mirror_read_some(copy, UINT32_MAX);
}

bool mirror_next(const mirror *copy, const mirrored_chunk **chunk)
{
    const mirrored_chunk *end = copy->slots + copy->slot_count;

    for (*chunk = *chunk ? *chunk + 1 : copy->slots; *chunk < end; ++*chunk)
        if ((*chunk)->id != 0)
            return true;

    return false;
}

const mirrored_chunk *mirror_find(const mirror *copy, uint64_t id)
{
    uint32_t index = (uint32_t)id;
    return index < copy->slot_count && copy->slots[index].id == id ? &copy->slots[index] : NULL;
}

void assert_same_mesh(const scree_mesh *a, const scree_mesh *b)
{
    scree_mesh_data one = mesh_data_of(a), other = mesh_data_of(b);

    assert_int_equal(one.vertex_count, other.vertex_count);
    assert_int_equal(one.triangle_count, other.triangle_count);
    assert_memory_equal(&one.origin, &other.origin, sizeof one.origin);
    assert_memory_equal(one.positions, other.positions, 3 * sizeof(float) * one.vertex_count);
    assert_memory_equal(one.uvs, other.uvs, 2 * sizeof(float) * one.vertex_count);
    assert_memory_equal(one.indices, other.indices, 3 * sizeof(uint32_t) * one.triangle_count);
    assert_memory_equal(one.materials, other.materials, sizeof(uint16_t) * one.triangle_count);
    assert_int_equal(one.normals != NULL, other.normals != NULL);

    if (one.normals)
        assert_memory_equal(one.normals, other.normals, 3 * sizeof(float) * one.vertex_count);
}

void assert_same_collider(const scree_collider *a, const scree_collider *b)
{
    scree_collider_data one = collider_data_of(a), other = collider_data_of(b);

    assert_int_equal(one.point_count, other.point_count);
    assert_int_equal(one.hull_count, other.hull_count);
    assert_int_equal(one.chain_count, other.chain_count);
    assert_memory_equal(&one.origin, &other.origin, sizeof one.origin);
    assert_memory_equal(one.points, other.points, 3 * sizeof(float) * one.point_count);
    assert_memory_equal(one.hulls, other.hulls, sizeof(scree_hull) * one.hull_count);

    for (uint32_t i = 0; i < one.chain_count; i++) {
        scree_chain chain = one.chains[i];

        assert_int_equal(chain.first_point, other.chains[i].first_point);
        assert_int_equal(chain.point_count, other.chains[i].point_count);
        assert_int_equal(chain.is_loop, other.chains[i].is_loop);
        assert_memory_equal(&one.edge_materials[chain.first_point], &other.edge_materials[chain.first_point],
                            sizeof(uint16_t) * chain.point_count);
    }
}

void assert_mirror_catches_up(mirror *copy)
{
    mirror_read(copy);

    mirror fresh =
        copy->has_colliders ? mirror_create_collision(copy->world, NULL) : mirror_create(copy->world);

    assert_int_equal(copy->chunk_count, fresh.chunk_count);
    assert_int_equal(copy->chunk_count, world_info_of(copy->world).chunk_count);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&fresh, &chunk);) {
        const mirrored_chunk *kept = mirror_find(copy, chunk->id);

        assert_that(kept != NULL);
        assert_memory_equal(&kept->cell, &chunk->cell, sizeof chunk->cell);
        assert_same_mesh(kept->mesh, chunk->mesh);

        if (copy->has_colliders)
            assert_same_collider(kept->collider, chunk->collider);
    }

    mirror_destroy(&fresh);
}
