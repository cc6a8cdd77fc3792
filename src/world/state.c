/* A world's state as a whole: its hash, its save and its snapshots. */

#include "world/world.h"

struct scree_snapshot {
    const world_kind *kind;
    world_identity *identity;
    world_settings settings;
    void *geometry;
};

/* Returns the checksum. */
static uint64_t write_state(const scree_world *world, void *buffer, uint64_t *size)
{
    save_writer writer = save_begin(buffer, (uint32_t)world->kind->id);

    settings_save(&world->settings, &writer);
    world->kind->save(world, &writer);

    *size = writer.size;
    return save_end(&writer);
}

uint64_t scree_world_hash(const scree_world *world, scree_error *error)
{
    uint64_t size;
    return REQUIRE(error, world) == SCREE_OK ? write_state(world, NULL, &size) : 0;
}

size_t scree_world_save(const scree_world *world, void *buffer, size_t capacity, scree_error *error)
{
    uint64_t size;

    if (REQUIRE(error, world) != SCREE_OK)
        return 0;

    write_state(world, NULL, &size);

    if (buffer && size > capacity) {
        error_record(error, SCREE_OUT_OF_RANGE, NO_ELEMENT,
                     "the save needs %llu bytes, but the buffer has %zu", (unsigned long long)size, capacity);
        return 0;
    }

    if (buffer)
        write_state(world, buffer, &size);

    return (size_t)size;
}

int32_t scree_save_kind(const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, save) != SCREE_OK || load_begin(save, size, &reader, error) != SCREE_OK)
        return 0;

    if (reader.kind != SCREE_KIND_MAP) {
        error_record(error, SCREE_VERSION_MISMATCH, NO_ELEMENT,
                     "the save is of kind %u, which this library lacks", reader.kind);
        return 0;
    }

    return (int32_t)reader.kind;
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

    return error_explain(error, status);
}
