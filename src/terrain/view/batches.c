/* A batch is one job of an update, and one submission to the GPU. The GPU samples the chunks that are noise
   alone; the CPU hands it the samples of the others, and afterwards closes the seams. Whatever the GPU has
   not finished, for any reason, is meshed as if there were none.

   The GPU's samples never come back, so the first dig in such a chunk samples its field once more. */

#include "terrain/view/batches.h"

#include "terrain/mesher/borders.h"
#include "terrain/view/accelerator.h"
#include "terrain/view/jobs.h"

/* Threads share the CPU's part of the work, but a smaller batch would not repay its way to the GPU. */
enum {
    LEAST_SHARED_CHUNKS = 8
};

typedef struct batch_work {
    terrain_update *update;
    arena *scratch;

    field_recipe recipe;
    marching_batch batch;
    marching_chunk chunks[MOST_BATCH_CHUNKS];
    uint32_t job_indices[MOST_BATCH_CHUNKS];
    LIST_OF(block_shape) slabs;

    uint32_t finished_count;
    size_t slab_words_read;
} batch_work;

static uint64_t count_samples(const terrain_update *update)
{
    uint64_t count = 0;

    for (uint32_t i = 0; i < update->work.count; i++) {
        block_shape shape = chunk_shape(&update->staged, chunk_job_at(update, i)->node);
        count += samples_in_shape(&shape);
    }

    return count;
}

static void count_chunks(const accelerator *offer, uint32_t all, uint32_t sampled, uint32_t meshed)
{
    accelerator_count(offer, KERNEL_FIELD, sampled, all - sampled);
    accelerator_count(offer, KERNEL_MARCHING_CUBES, meshed, all - meshed);
}

void plan_chunk_batches(terrain_update *update, const scree_context *context, job_round *round)
{
    const accelerator *offer = &context->accelerator;
    uint32_t count = update->work.count;

    if (!offer->terrain || count == 0)
        return;

    if (!accelerator_takes(offer, count_samples(update))) {
        count_chunks(offer, count, 0, 0);
        return;
    }

    uint32_t fewest = (count + MOST_BATCH_CHUNKS - 1) / MOST_BATCH_CHUNKS,
             shared = count / LEAST_SHARED_CHUNKS;

    shared = shared < context->thread_count ? shared : context->thread_count;
    round->job_count = update->batch_count = fewest > shared ? fewest : shared;
}

static bool is_unedited(const ground *source, const block_shape *shape)
{
    cell_box extent = shape_extent(shape);
    return !store_meets(source->edits, &extent);
}

/* Adds those of a range of jobs that the GPU samples, or those that it does not. */
static scree_status add_chunks(batch_work *work, uint32_t first, uint32_t end, bool are_sampled)
{
    const ground *source = &work->update->staged;
    marching_batch *batch = &work->batch;

    for (uint32_t index = first; index < end; index++) {
        const chunk_job *job = chunk_job_at(work->update, index);
        block_shape shape = chunk_shape(source, job->node);

        if (are_sampled != (batch->recipe && is_unedited(source, &shape)))
            continue;

        border_plan borders = plan_borders(job->finer);

        for (uint32_t i = 0; are_sampled && i < borders.slab_count; i++)
            TRY(LIST_PUSH(work->scratch, &work->slabs, slab_shape(&shape, borders.slab_places[i])));

        work->job_indices[batch->count] = index;
        work->chunks[batch->count++] =
            (marching_chunk){shape, tick_at_level(source->cell_size, shape.level), borders.split};
    }

    return SCREE_OK;
}

static scree_status give_samples(void *user, uint32_t index, uint32_t *words)
{
    batch_work *work = user;
    chunk_job *job = chunk_job_at(work->update, work->job_indices[index]);
    arena_mark mark = arena_save(work->scratch);
    sample_block block;

    TRY(block_create_shaped(&block, &work->chunks[index].block, work->scratch));
    TRY(read_chunk(&work->update->staged, job, &block, work->scratch));
    block_to_words(&block, words);

    arena_rewind(work->scratch, mark);
    return SCREE_OK;
}

/* The mesher asks for slabs in the order in which they were listed. */
typedef struct slab_stream {
    const uint32_t *words;
    size_t *position;
} slab_stream;

static scree_status read_sampled_slab(const void *user, sample_block *block, arena *scratch)
{
    const slab_stream *stream = user;
    block_shape shape = shape_of_block(block);

    (void)scratch;
    block_from_words(block, stream->words + *stream->position);
    *stream->position += samples_in_shape(&shape);
    return SCREE_OK;
}

static scree_status take_surface(void *user, uint32_t index, const plain_surface *surface,
                                 const uint32_t *slab_words)
{
    batch_work *work = user;
    const ground *source = &work->update->staged;
    chunk_job *job = chunk_job_at(work->update, work->job_indices[index]);
    sample_block block = block_without_room(&work->chunks[index].block);
    slab_stream slabs = {slab_words, &work->slab_words_read};
    bool is_sampled = index < work->batch.sampled_count;

    mesh_request request = {.samples = &block,
                            .cell_size = source->cell_size,
                            .simd = source->simd,
                            .finer = job->finer,
                            .read_finer = is_sampled ? read_sampled_slab : read_ground_slab,
                            .user = is_sampled ? (const void *)&slabs : source,
                            .plain = surface};

    TRY(mesh_samples(&request, work->scratch, &job->mesh));
    work->finished_count++;
    return SCREE_OK;
}

static scree_status fill_batch(batch_work *work, uint32_t first, uint32_t end)
{
    const ground *source = &work->update->staged;
    marching_batch *batch = &work->batch;

    *batch =
        (marching_batch){.chunks = work->chunks,
                         .cases = cube_cases,
                         .recipe = field_write_recipe(source->field, &work->recipe) ? &work->recipe : NULL,
                         .bounds = source->bounds,
                         .give_samples = give_samples,
                         .take_surface = take_surface,
                         .user = work};

    TRY(add_chunks(work, first, end, true));
    batch->sampled_count = batch->count;
    batch->slabs = work->slabs.items;
    batch->slab_count = work->slabs.count;
    return add_chunks(work, first, end, false);
}

static uint32_t start_of_batch(const terrain_update *update, uint32_t index)
{
    return (uint32_t)((uint64_t)update->work.count * index / update->batch_count);
}

scree_status run_chunk_batch(terrain_update *update, const scree_context *context, uint32_t index,
                             arena *scratch)
{
    const accelerator *offer = &context->accelerator;
    batch_work *work = ARENA_ZEROED(scratch, batch_work, 1);
    TRY_MEMORY(work);

    work->update = update;
    work->scratch = scratch;
    TRY(fill_batch(work, start_of_batch(update, index), start_of_batch(update, index + 1)));

    arena_mark mark = arena_save(scratch);

    /* The GPU may have been lost since the round was planned. */
    if (accelerator_takes(offer, UINT64_MAX))
        offer->terrain->march(offer->gpu, &work->batch);

    uint32_t finished = work->finished_count, sampled = work->batch.sampled_count;

    for (uint32_t i = finished; i < work->batch.count; i++) {
        arena_rewind(scratch, mark);
        TRY(run_chunk_job(update, work->job_indices[i], scratch));
    }

    count_chunks(offer, work->batch.count, sampled < finished ? sampled : finished, finished);
    return SCREE_OK;
}
