/* A batch of chunks takes one submission. Its passes sample the field, pack the signs of each row of points,
   count each row's vertices and triangles, and sum the counts. The sums place every vertex and triangle in
   the CPU's order, with no atomics and no welding. Then the output is written straight to the host's memory.
   If it does not fit, nothing is written, and only that last part runs again. */

#include "gpu/terrain/marching.h"

#include "gpu/compute/commands.h"
#include "gpu/compute/state.h"
#include "gpu/terrain/field/fields.h"

extern const gpu_shader march_signs_comp, march_count_comp, march_list_comp, march_vertices_comp,
    march_triangles_comp;

/* The first four are as in shaders/march_buffers.glsl and shaders/march_rows.glsl. */
enum {
    ROW_SURFACE_WORDS = 5,
    VERTEX_WORDS = 7,
    TRIANGLE_WORDS = 4,
    DISPATCH_WORDS = 4,

    MOST_SLABS = 12,               /* of a chunk: one on each edge */
    USUAL_CHUNK_WORDS = 96 * 1024, /* enough for some 6,000 vertices, and their triangles */
};

typedef struct chunk_block {
    uint32_t size[3], first;
    uint32_t split;
    float tick;
} chunk_block;

typedef struct marching_push {
    uint32_t block_count;
    uint32_t slice_rows, block_rows;
    uint32_t capacity; /* of the output, in words */
} marching_push;

/* The vertices and triangles before a chunk's. */
typedef struct chunk_start {
    uint32_t vertex, triangle;
} chunk_start;

typedef struct marching {
    const marching_batch *batch;
    marching_push push;

    /* The buffer of samples has the sampled chunks, then the slabs, then the chunks that are given. */
    field_block sampled[MOST_BATCH_CHUNKS * (1 + MOST_SLABS)];
    uint32_t slabs_first, given_first, sample_count;

    compute_buffer blocks, cases, given;
    compute_buffer samples, signs, surfaces, counts, items, dispatches;
    compute_buffer summary, output, slabs;
} marching;

static uint64_t bytes_of(uint64_t words)
{
    return words * sizeof(uint32_t);
}

/* Each block gets as many rows as the largest has. A chunk with seams is whole, so its signs are too. */
static marching_push plan_rows(const marching_batch *batch)
{
    uint32_t height = 0, depth = 0;

    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t *size = batch->chunks[i].block.size;

        height = size[1] - 2 > height ? size[1] - 2 : height;
        depth = size[2] - 2 > depth ? size[2] - 2 : depth;
    }

    return (marching_push){.block_count = batch->count, .slice_rows = height, .block_rows = height * depth};
}

static uint32_t row_count(const marching *work)
{
    return work->batch->count * work->push.block_rows;
}

/* Gives a block the next words of the buffer of samples. */
static field_block place_block(marching *work, const block_shape *shape)
{
    field_block block = {.level = shape->level, .first = work->sample_count};

    memcpy(block.origin, shape->origin, sizeof block.origin);
    memcpy(block.size, shape->size, sizeof block.size);
    work->sample_count += samples_in_shape(shape);
    return block;
}

static void lay_out_samples(marching *work, chunk_block *blocks)
{
    const marching_batch *batch = work->batch;

    for (uint32_t i = 0; i < batch->sampled_count; i++) {
        work->sampled[i] = place_block(work, &batch->chunks[i].block);
        blocks[i].first = work->sampled[i].first;
    }

    work->slabs_first = work->sample_count;

    for (uint32_t i = 0; i < batch->slab_count; i++)
        work->sampled[batch->sampled_count + i] = place_block(work, &batch->slabs[i]);

    work->given_first = work->sample_count;

    for (uint32_t i = batch->sampled_count; i < batch->count; i++)
        blocks[i].first = place_block(work, &batch->chunks[i].block).first;
}

static scree_status upload_inputs(compute_job *job, marching *work)
{
    const marching_batch *batch = work->batch;
    chunk_block blocks[MOST_BATCH_CHUNKS];

    for (uint32_t i = 0; i < batch->count; i++) {
        blocks[i] = (chunk_block){.split = batch->chunks[i].split, .tick = batch->chunks[i].tick};
        memcpy(blocks[i].size, batch->chunks[i].block.size, sizeof blocks[i].size);
    }

    lay_out_samples(work, blocks);
    TRY(compute_upload(job, blocks, batch->count * sizeof blocks[0], &work->blocks));
    TRY(compute_upload(job, batch->cases, CASE_COUNT * sizeof batch->cases[0], &work->cases));
    TRY(compute_take(job, COMPUTE_INPUT, bytes_of(work->sample_count - work->given_first), &work->given));

    uint32_t *words = work->given.mapped;

    for (uint32_t i = batch->sampled_count; i < batch->count; i++)
        TRY(batch->give_samples(batch->user, i, words + (blocks[i].first - work->given_first)));

    return SCREE_OK;
}

static scree_status take_buffers(compute_job *job, marching *work)
{
    uint64_t rows = row_count(work);

    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(work->sample_count), &work->samples));
    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(2 * rows), &work->signs));
    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(ROW_SURFACE_WORDS * rows), &work->surfaces));
    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(2 * rows + 1), &work->counts));
    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(2 * DISPATCH_WORDS), &work->dispatches));
    TRY(compute_take(job, COMPUTE_OUTPUT, bytes_of(2 * (work->batch->count + 1 + rows)), &work->summary));
    return compute_take(job, COMPUTE_OUTPUT, bytes_of(work->given_first - work->slabs_first), &work->slabs);
}

/* No item takes fewer words than a triangle. */
static scree_status take_output(compute_job *job, marching *work, uint32_t capacity)
{
    compute_give_back(job, &work->items);
    compute_give_back(job, &work->output);
    work->push.capacity = capacity;

    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(capacity / TRIANGLE_WORDS), &work->items));
    return compute_take(job, COMPUTE_OUTPUT, bytes_of(capacity), &work->output);
}

static compute_call call_of(const marching *work, const gpu_shader *shader)
{
    return (compute_call){.shader = shader,
                          .buffers = {&work->blocks, &work->cases, &work->samples, &work->signs,
                                      &work->surfaces, &work->counts, &work->items, &work->dispatches,
                                      &work->summary, &work->output},
                          .push = &work->push,
                          .push_size = sizeof work->push};
}

/* An invocation for each row, and one more for the totals. */
static void record_rows(compute_job *job, const marching *work, const gpu_shader *shader)
{
    compute_call call = call_of(work, shader);

    call.groups = compute_groups_for(row_count(work) + 1);
    compute_dispatch(job, &call);
}

/* An invocation for each vertex or each triangle, whose numbers only the GPU knows. */
static void record_items(compute_job *job, const marching *work, const gpu_shader *shader, uint64_t dispatch)
{
    compute_call call = call_of(work, shader);

    call.indirect = &work->dispatches;
    call.indirect_offset = bytes_of(dispatch * DISPATCH_WORDS);
    compute_dispatch(job, &call);
}

static void record_sampling(compute_job *job, const marching *work)
{
    const marching_batch *batch = work->batch;

    gpu_sample_fields(job, &(field_dispatch){.recipe = batch->recipe,
                                             .bounds = batch->bounds,
                                             .blocks = work->sampled,
                                             .block_count = batch->sampled_count + batch->slab_count,
                                             .samples = &work->samples});

    compute_copy(job, &work->samples, bytes_of(work->slabs_first), &work->slabs, 0,
                 bytes_of(work->given_first - work->slabs_first));
    compute_lap(job, SCREE_KERNEL_FIELD);
}

static void record_writing(compute_job *job, void *user)
{
    const marching *work = user;

    record_rows(job, work, &march_list_comp);
    record_items(job, work, &march_vertices_comp, 0);
    record_items(job, work, &march_triangles_comp, 1);
    compute_lap(job, SCREE_KERNEL_MARCHING_CUBES);
}

static void record_marching(compute_job *job, void *user)
{
    const marching *work = user;

    if (work->batch->sampled_count > 0)
        record_sampling(job, work);

    compute_copy(job, &work->given, 0, &work->samples, bytes_of(work->given_first),
                 bytes_of(work->sample_count - work->given_first));

    record_rows(job, work, &march_signs_comp);
    record_rows(job, work, &march_count_comp);
    compute_prefix_sum(job, &work->counts, 2 * row_count(work));
    record_writing(job, user);
}

static uint32_t words_needed(const marching *work)
{
    const chunk_start *starts = work->summary.mapped;
    chunk_start total = starts[work->batch->count];

    return VERTEX_WORDS * total.vertex + TRIANGLE_WORDS * total.triangle;
}

static plain_surface surface_of(const marching *work, uint32_t index)
{
    const chunk_start *starts = work->summary.mapped;
    chunk_start start = starts[index], end = starts[index + 1], total = starts[work->batch->count];
    const float *vectors = work->output.mapped;
    const uint32_t *words = work->output.mapped, *triangles = words + (size_t)VERTEX_WORDS * total.vertex;
    const uint32_t *signs = (const uint32_t *)(starts + work->batch->count + 1);

    return (plain_surface){.vertex_count = end.vertex - start.vertex,
                           .triangle_count = end.triangle - start.triangle,
                           .positions = vectors + 3 * (size_t)start.vertex,
                           .normals = vectors + 3 * ((size_t)total.vertex + start.vertex),
                           .vertex_materials = words + 6 * (size_t)total.vertex + start.vertex,
                           .indices = triangles + 3 * (size_t)start.triangle,
                           .materials = triangles + 3 * (size_t)total.triangle + start.triangle,
                           .signs = signs + 2 * (size_t)index * work->push.block_rows};
}

static scree_status run_marching(compute_job *job, marching *work)
{
    const marching_batch *batch = work->batch;

    /* Normals need the same rounding as the fields do. */
    if (!gpu_can_sample_fields(job->gpu->device))
        return FAIL(&job->error, SCREE_UNSUPPORTED, "this GPU cannot round floats as the terrain needs");

    TRY(upload_inputs(job, work));
    TRY(take_buffers(job, work));
    TRY(take_output(job, work,
                    (uint32_t)compute_first_room(job->gpu, (uint64_t)USUAL_CHUNK_WORDS * batch->count)));
    TRY(compute_run(job, record_marching, work));

    if (words_needed(work) > work->push.capacity) {
        compute_count_repeat(job->gpu, SCREE_KERNEL_MARCHING_CUBES);
        TRY(take_output(job, work, words_needed(work)));
        TRY(compute_run(job, record_writing, work));
    }

    for (uint32_t i = 0; i < batch->count; i++) {
        plain_surface surface = surface_of(work, i);
        TRY(batch->take_surface(batch->user, i, &surface, work->slabs.mapped));
    }

    return SCREE_OK;
}

static void march(scree_gpu *gpu, const marching_batch *batch)
{
    compute_job job = compute_open(gpu);
    marching work = {.batch = batch, .push = plan_rows(batch)};

    compute_close(&job, run_marching(&job, &work));
}

const terrain_accelerator gpu_terrain = {.march = march};
