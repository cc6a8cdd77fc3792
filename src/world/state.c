/* A world's state as a whole: its hash, its save and its snapshots. */

#include "world/world.h"

struct scree_snapshot {
    const world_kind *kind;
    world_identity *identity;
    world_settings settings;
    void *geometry;
};

static void write_state(const void *source, save_writer *writer)
{
    const scree_world *world = source;

    settings_save(&world->settings, writer);
    world->kind->save(world, writer);
}

uint64_t scree_world_hash(const scree_world *world, scree_error *error)
{
    return REQUIRE(error, world) == SCREE_OK ? save_hash(world->kind->id, write_state, world) : 0;
}

size_t scree_world_save(const scree_world *world, void *buffer, size_t capacity, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK)
        return 0;

    return save_to_buffer(world->kind->id, write_state, world, buffer, capacity, error);
}

scree_snapshot *scree_snapshot_create(const scree_world *world, scree_error *error)
{
    if (REQUIRE(error, world) != SCREE_OK)
        return NULL;

    scree_snapshot *snapshot = HEAP_NEW(world->memory, scree_snapshot);

    if (snapshot) {
        snapshot->kind = world->kind;
        snapshot->identity = world->identity;
        shared_add(&world->identity->references, 1);

        if (settings_copy(&world->settings, world->memory, &snapshot->settings) == SCREE_OK)
            snapshot->geometry = world->kind->take_snapshot(world);

        if (snapshot->geometry)
            return snapshot;
    }

    scree_snapshot_destroy(snapshot);
    error_explain(error, SCREE_OUT_OF_MEMORY);
    return NULL;
}

void scree_snapshot_destroy(scree_snapshot *snapshot)
{
    if (!snapshot)
        return;

    if (snapshot->geometry)
        snapshot->kind->free_snapshot(snapshot->geometry);

    settings_free(&snapshot->settings);
    world_identity_release(snapshot->identity);
    heap_free(snapshot);
}

scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot, scree_error *error)
{
    TRY(REQUIRE(error, world));
    TRY(REQUIRE(error, snapshot));
    TRY(world_require_idle(world, error));

    if (snapshot->identity != world->identity)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the snapshot was taken of another world");

    world_settings settings;
    TRY(error_explain(error, settings_copy(&snapshot->settings, world->memory, &settings)));

    /* An update without edits, whose staged state comes from the snapshot. */
    scree_status status = world_close_update(world, world->kind->stage_snapshot(world, snapshot->geometry));

    settings_free(status == SCREE_OK ? &world->settings : &settings);

    if (status == SCREE_OK)
        world->settings = settings;

    if (status == SCREE_BAD_STATE)
        return FAIL(error, status, "what is queued cannot follow this snapshot; discard it first");

    return error_explain(error, status);
}
