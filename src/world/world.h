/* What all worlds share, and the table of functions that makes one a map or another kind.

   A kind's struct begins with a scree_world. This layer checks arguments, queues edits, runs rounds of jobs
   and serves feeds; the kind owns the geometry. During an update the kind builds its new state beside the
   published one, which queries go on reading, and either publishes it whole or abandons it. */

#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "core/context.h"
#include "core/error.h"
#include "core/rounds.h"
#include "world/chunk_table.h"
#include "world/settings.h"

/* The start of a kind's own record of an edit, which is one heap block. */
typedef struct queued_edit {
    struct queued_edit *next;
    uint64_t id; /* 0 for a change of the kind's own, which has no result */
    int32_t op;
    uint32_t material; /* 0 unless the operation places one */
    bool detach, was_held;
    material_set indestructible; /* as it was when the edit was made */
} queued_edit;

typedef struct edit_queue {
    queued_edit *first, *last;
    uint32_t count;
} edit_queue;

typedef struct world_update {
    bool open;
    edit_queue edits;
    arena memory; /* lasts as long as the update's results; only the driving thread takes from it */
    rounds work;

    scree_edit_result *results; /* one for each edit, zeroed, for the kind to fill. They own their pieces */
    uint32_t result_count;
} world_update;

typedef struct published_results {
    arena memory;
    scree_edit_result *items;
    uint32_t count, next;
} published_results;

/* Outlives its world while snapshots point to it, so that no other world can be taken for theirs. */
typedef struct world_identity {
    shared_count references;
} world_identity;

typedef void chunk_visitor(void *user, uint32_t slot);

typedef struct world_kind {
    int32_t id;
    bool is_flat, can_smooth;

    void (*destroy)(scree_world *world); /* frees what the kind added, but not the world's own block */
    void (*measure)(const scree_world *world, scree_world_info *info); /* amount and bounds */

    /* Checks what is special to the kind, and makes its record. This layer fills in the start. */
    scree_status (*take_edit)(scree_world *world, const scree_edit *edit, queued_edit **record,
                              scree_error *error);

    /* Gives up what a record holds, before its block is freed. May be NULL. */
    void (*release_edit)(scree_world *world, queued_edit *record);

    scree_status (*plan_round)(scree_world *world, job_round *round);
    scree_status (*run_job)(scree_world *world, uint32_t index, arena *scratch);
    scree_status (*publish)(scree_world *world); /* changes nothing if it fails */
    void (*abandon)(scree_world *world);

    /* Visits at least the chunks whose cells meet the box. */
    void (*visit_chunks)(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user);
    bool (*solid_meets_box)(const scree_world *world, const chunk_slot *chunk, const scree_box *box);

    /* Only for a kind that does not have all its chunks all the time. */
    bool (*holds_solid)(const scree_world *world, const scree_box *box);
    scree_status (*check_region)(const scree_world *world, const scree_box *box, scree_error *error);

    scree_status (*sample)(const scree_world *world, scree_vec3 point, scree_sample *sample);
    scree_status (*cast_ray)(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                             scree_error *error);

    /* NULL where the mesh is the collider. */
    scree_status (*build_collider)(const scree_world *world, const chunk_slot *chunk, arena *scratch,
                                   scree_collider **collider);

    /* `box` may be NULL, and so may the function. */
    scree_status (*build_solid)(const scree_world *world, const scree_box *box, arena *scratch,
                                scree_solid **solid, scree_error *error);

    void (*save)(const scree_world *world, save_writer *writer);
    void *(*take_snapshot)(const scree_world *world); /* NULL on failure */
    void (*free_snapshot)(void *snapshot);

    /* Stages the snapshot's state, as the rounds of an update stage theirs. */
    scree_status (*stage_snapshot)(scree_world *world, const void *snapshot);
} world_kind;

struct scree_world {
    const world_kind *kind;
    scree_context *context;
    heap *memory;
    world_identity *identity;
    void *user_data;

    world_settings settings;
    chunk_table chunks;

    edit_queue queue;
    uint64_t last_edit_id;
    world_update update;
    published_results results;
    arena scratch; /* for the driving thread */
};

/* A zeroed block of `size` bytes that begins with a world, or NULL. */
scree_world *world_create(scree_context *context, const world_kind *kind, size_t size);

/* Refuses a call that would change what an open update relies on. */
static inline scree_status world_require_idle(const scree_world *world, scree_error *error)
{
    if (world->update.open)
        return FAIL(error, SCREE_BAD_STATE, "an update has been prepared; commit it first");

    return SCREE_OK;
}

/* Frees the queued edits after `last`, or all of them if it is NULL. */
void edit_queue_truncate(scree_world *world, edit_queue *queue, queued_edit *last, uint32_t count);

void edit_queue_append(edit_queue *queue, queued_edit *record);

/* Publishes the open update if `status` is SCREE_OK, and abandons it if not. Returns how that went. */
scree_status world_close_update(scree_world *world, scree_status status);

/* Releases the pieces of some results. */
void release_pieces(const scree_edit_result *results, uint32_t count);

void world_identity_release(world_identity *identity);

#endif
