/* A world that was loaded numbers its chunks anew, so they are joined and summed in the order of their
 * hashes. */

#include "rules/matter/patchwork.h"

#include "core/context.h"
#include "core/index_table.h"
#include "core/random.h"

#include <stdlib.h>

typedef struct patchwork_chunk {
    scree_mesh *mesh; /* NULL for a free place */
    mesh_tally tally;
} patchwork_chunk;

/* Hashes where each triangle is and what it is made of. The sums are over tetrahedra from the frame's origin.
 */
mesh_tally tally_of_mesh(const scree_mesh *mesh)
{
    scree_mesh_data data;
    mesh_tally tally = {0};

    scree_mesh_get_data(mesh, &data, NULL);

    const vec3f *points = (const vec3f *)data.positions;

    for (size_t i = 0; i < data.triangle_count; i++) {
        const uint32_t *corners = data.indices + 3 * i;
        vec3 a = plus(data.origin, widen(points[corners[0]]));
        vec3 b = plus(data.origin, widen(points[corners[1]]));
        vec3 c = plus(data.origin, widen(points[corners[2]]));
        vec3 sum = plus(plus(a, b), c);
        double six_volumes = dot(a, cross(b, c)), digest[2] = {six_volumes, sum.x + 3 * sum.y + 7 * sum.z};
        uint64_t bits[2];

        memcpy(bits, digest, sizeof bits);
        tally.volume += six_volumes;
        tally.moment = plus(tally.moment, scaled(sum, six_volumes));
        tally.hash = hash_with(tally.hash ^ scramble(bits[0] + scramble(bits[1])), data.materials[i]);
    }

    return (mesh_tally){tally.volume / 6, scaled(tally.moment, 1.0 / 24), scramble(tally.hash)};
}

static scree_status take_change(patchwork *work, heap *memory, const scree_change *change)
{
    uint32_t index = (uint32_t)change->chunk;

    if (index >= work->room) {
        uint32_t room = 2 * index + 8;
        patchwork_chunk *chunks = heap_enlarge(memory, work->chunks, work->room, room, sizeof *chunks);

        TRY_MEMORY(chunks);
        work->chunks = chunks;
        work->room = room;
    }

    patchwork_chunk *chunk = &work->chunks[index];

    scree_mesh_release(chunk->mesh);
    chunk->mesh = scree_mesh_retain(change->mesh);

    if (chunk->mesh)
        chunk->tally = tally_of_mesh(chunk->mesh);

    return SCREE_OK;
}

static scree_status catch_up(patchwork *work, heap *memory, scree_world *world, scree_error *error)
{
    if (!work->feed)
        TRY_MEMORY(work->feed = scree_feed_create(world, error));

    for (scree_change change; scree_feed_next(work->feed, &change);)
        TRY(take_change(work, memory, &change));

    return SCREE_OK;
}

static int compare_hashes(const void *a, const void *b)
{
    uint64_t first = ((const patchwork_chunk *)a)->tally.hash,
             second = ((const patchwork_chunk *)b)->tally.hash;

    return (first > second) - (first < second);
}

static scree_status join_chunks(const patchwork *work, scree_context *context, arena *scratch,
                                scree_mesh **mesh, mesh_tally *tally, scree_error *error)
{
    patchwork_chunk *sorted = ARENA_ARRAY(scratch, patchwork_chunk, work->room);
    scree_mesh **meshes = ARENA_ARRAY(scratch, scree_mesh *, work->room);
    uint32_t count = 0;

    TRY_MEMORY(sorted);
    TRY_MEMORY(meshes);

    for (uint32_t i = 0; i < work->room; i++)
        if (work->chunks[i].mesh)
            sorted[count++] = work->chunks[i];

    qsort(sorted, count, sizeof *sorted, compare_hashes);
    *tally = (mesh_tally){0};

    for (uint32_t i = 0; i < count; i++) {
        meshes[i] = sorted[i].mesh;
        tally->volume += sorted[i].tally.volume;
        tally->moment = plus(tally->moment, sorted[i].tally.moment);
        tally->hash = scramble(tally->hash + sorted[i].tally.hash);
    }

    TRY_MEMORY(*mesh = scree_mesh_join(context, meshes, count, NULL, error));
    return SCREE_OK;
}

scree_status patchwork_join(patchwork *work, scree_context *context, scree_world *world, scree_mesh **mesh,
                            mesh_tally *tally, scree_error *error)
{
    arena scratch = {.memory = context->memory};
    scree_status status = catch_up(work, context->memory, world, error);

    if (status == SCREE_OK)
        status = join_chunks(work, context, &scratch, mesh, tally, error);

    if (status != SCREE_OK)
        patchwork_clear(work);

    arena_destroy(&scratch);
    return status;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = ((const triangle_run *)a)->key, second = ((const triangle_run *)b)->key;

    return (first > second) - (first < second);
}

triangle_run *patchwork_list_runs(const patchwork *work, heap *memory, uint32_t *count)
{
    triangle_run *runs = heap_allocate(memory, work->room + 1, sizeof *runs);
    scree_mesh_data data;

    *count = 0;

    if (!runs)
        return NULL;

    for (uint32_t i = 0; i < work->room; i++)
        if (work->chunks[i].mesh && scree_mesh_get_data(work->chunks[i].mesh, &data, NULL) == SCREE_OK)
            runs[(*count)++] = (triangle_run){data.triangle_count, work->chunks[i].tally.hash};

    qsort(runs, *count, sizeof *runs, compare_keys);
    return runs;
}

void patchwork_clear(patchwork *work)
{
    for (uint32_t i = 0; i < work->room; i++)
        scree_mesh_release(work->chunks[i].mesh);

    scree_feed_destroy(work->feed);
    heap_free(work->chunks);
    *work = (patchwork){0};
}
