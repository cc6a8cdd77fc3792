/* Sampling chunks' blocks of a field. The GPU's time includes reading all samples back, which a terrain's
   update does not need. */

#include "gpu/terrain/field/fields.h"
#include "core/simd.h"
#include "gpu/cases.h"
#include "gpu/compute/commands.h"
#include "gpu/rig.h"
#include "terrain/field/field.h"

#include <stdio.h>

enum {
    BLOCK_SIDE = CHUNK_CELLS + 3,
    BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE,
    MOST_BLOCKS = 128,
    BLOCKS_IN_A_ROW = 8,
    LIMIT = SCREE_TERRAIN_LIMIT,
};

typedef struct field_run {
    scree_gpu *gpu;
    field *source;
    arena scratch;

    field_block blocks[MOST_BLOCKS];
    uint32_t block_count;
    compute_buffer samples, readback;

    uint64_t gpu_hash, cpu_hash;
} field_run;

static uint64_t hash_word(uint64_t hash, uint32_t word)
{
    return (hash ^ word) * 0x100000001B3U;
}

static void record_sampling(compute_job *job, void *user)
{
    const field_run *run = user;
    field_recipe recipe;
    field_dispatch dispatch = {.recipe = &recipe,
                               .bounds = {{-LIMIT, -LIMIT, -LIMIT}, {LIMIT, LIMIT, LIMIT}},
                               .blocks = run->blocks,
                               .block_count = run->block_count,
                               .samples = &run->samples};

    if (!field_write_recipe(run->source, &recipe))
        bench_fail("the field has no shader");

    gpu_sample_fields(job, &dispatch);
    compute_copy(job, &run->samples, 0, &run->readback, 0, run->samples.size);
    compute_lap(job, SCREE_KERNEL_FIELD);
}

static double time_gpu(void *work)
{
    field_run *run = work;
    size_t count = (size_t)run->block_count * BLOCK_SAMPLES;
    double start = bench_now();
    compute_job job = compute_open(run->gpu);

    if (compute_take(&job, COMPUTE_SCRATCH, count * sizeof(uint32_t), &run->samples) != SCREE_OK ||
        compute_take(&job, COMPUTE_OUTPUT, count * sizeof(uint32_t), &run->readback) != SCREE_OK ||
        compute_run(&job, record_sampling, run) != SCREE_OK)
        bench_fail(job.error.message);

    double time = bench_now() - start;
    const uint32_t *words = run->readback.mapped;

    run->gpu_hash = 0;

    for (size_t i = 0; i < count; i++)
        run->gpu_hash = hash_word(run->gpu_hash, words[i]);

    compute_count(run->gpu, SCREE_KERNEL_FIELD, run->block_count, 0);
    compute_close(&job, SCREE_OK);
    return time;
}

static uint64_t hash_samples(uint64_t hash, const sample_block *block)
{
    for (uint32_t i = 0; i < BLOCK_SAMPLES; i++) {
        size_t index =
            sample_index(block, i % BLOCK_SIDE, i / BLOCK_SIDE % BLOCK_SIDE, i / BLOCK_SIDE / BLOCK_SIDE);

        hash = hash_word(hash, (uint16_t)block->values[index] | (uint32_t)material_at(block, index) << 16);
    }

    return hash;
}

static double time_cpu(void *work)
{
    field_run *run = work;
    double time = 0;

    run->cpu_hash = 0;

    for (uint32_t i = 0; i < run->block_count; i++) {
        double start = bench_now();
        sample_block block;

        if (block_create(&block, run->blocks[i].origin, run->blocks[i].size, 0, &run->scratch) != SCREE_OK ||
            field_fill(run->source, &block, &run->scratch) != SCREE_OK)
            bench_fail("out of memory");

        time += bench_now() - start;
        run->cpu_hash = hash_samples(run->cpu_hash, &block);
        arena_reset(&run->scratch);
    }

    return time;
}

typedef struct field_case {
    const char *name;
    int32_t field;
    uint32_t radius, block_count;
} field_case;

/* The blocks lie side by side at the height of the radius, where the surface is. */
static void compare_field(bench *report, const gpu_contest *contest, const field_case *chosen)
{
    scree_terrain_desc desc = {.field = chosen->field, .seed = 1, .radius = chosen->radius};
    field_run run = {.gpu = contest->gpu,
                     .scratch.memory = heap_open(&(scree_context_desc){0}),
                     .block_count = chosen->block_count};
    char name[64];

    if (!run.scratch.memory ||
        field_open(run.scratch.memory, simd_best(), &desc, &run.scratch, &run.source, NULL) != SCREE_OK)
        bench_fail("the field could not be made");

    for (int32_t i = 0; i < (int32_t)run.block_count; i++)
        run.blocks[i] = (field_block){.origin = {i % BLOCKS_IN_A_ROW * CHUNK_CELLS,
                                                 (int32_t)chosen->radius - CHUNK_CELLS / 2,
                                                 i / BLOCKS_IN_A_ROW * CHUNK_CELLS},
                                      .size = {BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE},
                                      .first = (uint32_t)i * BLOCK_SAMPLES};

    (void)snprintf(name, sizeof name, "gpu/field-%s-%u", chosen->name, run.block_count);
    gpu_contest_run(report, contest, name, SCREE_KERNEL_FIELD, (bench_side){time_gpu, &run},
                    (bench_side){time_cpu, &run}, NULL);

    if (run.gpu_hash != run.cpu_hash)
        bench_fail("the GPU's samples are not the CPU's");

    field_close(run.source);
    arena_destroy(&run.scratch);
    heap_close(run.scratch.memory);
}

void bench_gpu_fields(bench *report)
{
    static const field_case cases[] = {
        {"hills", SCREE_FIELD_HILLS, 0, 1},           {"hills", SCREE_FIELD_HILLS, 0, 16},
        {"hills", SCREE_FIELD_HILLS, 0, MOST_BLOCKS}, {"plain", SCREE_FIELD_PLAIN, 0, 16},
        {"asteroid", SCREE_FIELD_ASTEROID, 300, 16},  {"planet", SCREE_FIELD_PLANET, 1000, 16},
    };
    gpu_contest contest = gpu_contest_open();

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        compare_field(report, &contest, &cases[i]);

    gpu_contest_close(&contest);
}
