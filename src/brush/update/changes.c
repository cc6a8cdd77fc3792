/* The public functions that add, change and remove brushes. */

#include "brush/update/queue.h"

static scree_status make_brush(level_world *level, const scree_brush_desc *desc, const brush *previous,
                               arena *scratch, brush **made, scree_error *error)
{
    TRY(REQUIRE(error, desc));

    arena_mark mark = arena_save(scratch);
    scree_status status =
        brush_from_desc(level->world.memory, desc, previous, level->uv_scale, scratch, made, error);

    arena_rewind(scratch, mark);
    return status;
}

/* Takes over the brush, even on failure. */
static scree_status queue_addition(level_world *level, brush *made, uint64_t *id)
{
    uint64_t next_id = outlook_of(level)->last_id + 1;

    made->id = next_id;
    TRY(queue_change(level, (level_change){.kind = CHANGE_ADD, .id = next_id, .brush = made}));

    *id = next_id;
    return SCREE_OK;
}

uint64_t scree_brush_add(scree_world *level, const scree_brush_desc *desc, scree_error *error)
{
    uint64_t id = 0;
    brush *made;

    if (require_level(level, error) == SCREE_OK &&
        error_explain(error, make_brush(as_level(level), desc, NULL, &level->scratch, &made, error)) ==
            SCREE_OK)
        error_explain(error, queue_addition(as_level(level), made, &id));

    return id;
}

enum {
    BRUSHES_IN_A_JOB = 32
};

typedef struct attempt {
    brush *made;
    scree_status status;
} attempt;

typedef struct batch {
    level_world *level;
    const scree_brush_desc *const *descs;
    attempt *attempts;
    uint32_t count;
} batch;

static void make_some(void *user, uint32_t job, arena *scratch)
{
    const batch *all = user;

    for (uint64_t i = (uint64_t)job * BRUSHES_IN_A_JOB; i < all->count && i / BRUSHES_IN_A_JOB == job; i++)
        all->attempts[i].status =
            make_brush(all->level, all->descs[i], NULL, scratch, &all->attempts[i].made, NULL);
}

/* Queues all the brushes that were made, or none. Takes them over either way. */
static scree_status queue_batch(const batch *all, uint64_t *ids)
{
    scree_world *world = &all->level->world;
    edit_queue before = world->queue;
    scree_status status = SCREE_OK;

    for (uint32_t i = 0; i < all->count; i++) {
        if (all->attempts[i].status == SCREE_OUT_OF_MEMORY)
            status = SCREE_OUT_OF_MEMORY;

        if (status == SCREE_OK && all->attempts[i].made)
            status = queue_addition(all->level, all->attempts[i].made, &ids[i]);
        else
            brush_release(all->attempts[i].made);
    }

    if (status != SCREE_OK) {
        edit_queue_truncate(world, &world->queue, before.last, before.count);
        memset(ids, 0, all->count * sizeof(uint64_t));
    }

    return status;
}

/* Tries the first brush that was refused again, for the words. */
static scree_status explain_refusal(const batch *all, scree_error *error)
{
    for (uint32_t i = 0; i < all->count; i++) {
        scree_error cause = {0};
        brush *made = NULL;

        if (all->attempts[i].status == SCREE_OK)
            continue;

        make_brush(all->level, all->descs[i], NULL, &all->level->world.scratch, &made, &cause);
        return FAIL_AT(error, all->attempts[i].status, i, "brush %u was refused: %.400s", i,
                       cause.code != SCREE_OK ? cause.message : "no memory was left to say why");
    }

    return SCREE_OK;
}

scree_status scree_brushes_add(scree_world *level, const scree_brush_desc *const *descs, uint32_t count,
                               uint64_t *ids, scree_error *error)
{
    TRY(require_level(level, error));

    if (count == 0)
        return SCREE_OK;

    TRY(REQUIRE(error, descs));
    TRY(REQUIRE(error, ids));
    memset(ids, 0, count * sizeof(uint64_t));

    batch all = {as_level(level), descs, heap_allocate_zeroed(level->memory, count, sizeof(attempt)), count};

    if (!all.attempts)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    pool_run(level->context->workers, make_some, &all, (count - 1) / BRUSHES_IN_A_JOB + 1, &level->scratch);

    scree_status status = error_explain(error, queue_batch(&all, ids));

    if (status == SCREE_OK)
        status = explain_refusal(&all, error);

    heap_free(all.attempts);
    return status;
}

static scree_status find_brush(scree_world *level, uint64_t id, const brush **found, scree_error *error)
{
    TRY(require_level(level, error));
    TRY(error_explain(error, find_queued_brush(as_level(level), id, found)));

    return *found ? SCREE_OK : refuse_missing_brush(id, error);
}

static scree_status find_own_brush(scree_world *level, uint64_t id, const brush **found, scree_error *error)
{
    TRY(find_brush(level, id, found, error));

    if ((*found)->is_edit)
        return FAIL(error, SCREE_UNSUPPORTED, "brush %llu is that of an edit, and can only be removed",
                    (unsigned long long)id);

    return SCREE_OK;
}

scree_status scree_brush_get_desc(scree_world *level, uint64_t id, scree_brush_desc *desc, scree_error *error)
{
    const brush *found;

    TRY(find_own_brush(level, id, &found, error));
    TRY(REQUIRE(error, desc));

    brush_describe(found, desc);
    return SCREE_OK;
}

scree_status scree_brush_change(scree_world *level, uint64_t id, const scree_brush_desc *desc,
                                scree_error *error)
{
    const brush *previous;
    brush *made;

    TRY(find_own_brush(level, id, &previous, error));
    TRY(error_explain(error, make_brush(as_level(level), desc, previous, &level->scratch, &made, error)));

    made->id = id;
    return error_explain(
        error,
        queue_change(as_level(level), (level_change){.kind = CHANGE_REPLACE, .id = id, .brush = made}));
}

scree_status scree_brush_remove(scree_world *level, uint64_t id, scree_error *error)
{
    const brush *found;

    TRY(find_brush(level, id, &found, error));

    return error_explain(error,
                         queue_change(as_level(level), (level_change){.kind = CHANGE_REMOVE, .id = id}));
}

scree_status scree_level_set_void(scree_world *level, uint32_t volume, scree_error *error)
{
    TRY(require_level(level, error));
    TRY(check_volume(volume, error));

    return error_explain(
        error, queue_change(as_level(level), (level_change){.kind = CHANGE_VOID, .void_volume = volume}));
}
