/* Both sides fill blocks of 35^3 samples with the benchmarks' field, as it stands and warped. Their lattices
   have different gradients, so the results are compared by how much is solid and how much surface it has. */

#include "terrain/noise.h"

#include "terrain/runs.h"
#include "turns.h"

#include "core/simd.h"
#include "terrain/field/field.h"

/* Compiled here, so that it can be inlined. */
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

enum {
    BLOCK_SIDE = CHUNK_CELLS + 3,
    BLOCKS_HIGH = FIELD_CELLS / CHUNK_CELLS,
    BLOCK_COUNT = 8 * BLOCKS_HIGH,
    WARP = 20,
};

typedef struct noise_work {
    scree_noise_desc desc;
    field *source; /* NULL for the peer */
    arena *scratch;
    uint64_t solid_count, crossing_count;
} noise_work;

static float peer_formula(const scree_noise_desc *desc, float x, float y, float z)
{
    float frequency = (float)(1 / desc->wavelength), amplitude = 1;
    float ground = (y - (float)desc->ground) / (float)desc->relief, lowest = -(float)desc->depth_limit;
    float sum = ground > lowest ? ground : lowest;
    float at[3] = {x, y, z};

    for (int axis = 0; axis < 3 && desc->warp > 0; axis++)
        at[axis] += (float)desc->warp *
                    stb_perlin_noise3_seed(x * frequency, y * frequency, z * frequency, 0, 0, 0, 100 + axis);

    for (int k = 0; k < (int)desc->octaves; k++) {
        sum += amplitude *
               stb_perlin_noise3_seed(at[0] * frequency, at[1] * frequency, at[2] * frequency, 0, 0, 0, k);
        frequency *= 2;
        amplitude *= (float)desc->gain;
    }

    return sum;
}

static void fill_by_peer(const scree_noise_desc *desc, sample_block *block)
{
    /* No sum reaches 4, so this needs no clamp. */
    const float scale = 8192;

    for (uint32_t z = 0; z < BLOCK_SIDE; z++)
        for (uint32_t y = 0; y < BLOCK_SIDE; y++)
            for (uint32_t x = 0; x < BLOCK_SIDE; x++)
                block->values[sample_index(block, x, y, z)] =
                    (int16_t)(scale * peer_formula(desc, (float)block->origin[0] + (float)x,
                                                   (float)block->origin[1] + (float)y,
                                                   (float)block->origin[2] + (float)z));
}

static void count_solid(noise_work *work, const sample_block *block)
{
    for (uint32_t z = 0; z < CHUNK_CELLS; z++) {
        for (uint32_t y = 0; y < CHUNK_CELLS; y++) {
            const int16_t *row = block->values + sample_index(block, 0, y, z);

            for (uint32_t x = 0; x < CHUNK_CELLS; x++) {
                work->solid_count += row[x] < 0;
                work->crossing_count += (row[x] < 0) != (row[x + 1] < 0);
            }
        }
    }
}

/* The blocks stand in towers, which are far enough apart to share no lattice cell. */
static double time_blocks(void *user)
{
    const uint32_t size[3] = {BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE};

    noise_work *work = user;
    double time = 0;

    work->solid_count = work->crossing_count = 0;

    for (int32_t i = 0; i < BLOCK_COUNT; i++) {
        int32_t origin[3] = {i / BLOCKS_HIGH * 173, i % BLOCKS_HIGH * CHUNK_CELLS, i * 131};
        sample_block block;

        if (block_create(&block, origin, size, 0, work->scratch) != SCREE_OK)
            bench_fail("out of memory");

        double start = bench_now();

        if (!work->source)
            fill_by_peer(&work->desc, &block);
        else if (field_fill(work->source, &block, work->scratch) != SCREE_OK)
            bench_fail("out of memory");

        time += bench_now() - start;
        count_solid(work, &block);
        arena_reset(work->scratch);
    }

    return time;
}

static void compare_noise(bench *report, const char *name, double warp, const char *goal)
{
    if (!bench_wants(report, name))
        return;

    arena scratch = {.memory = heap_open(&(scree_context_desc){0})};
    scree_terrain_desc desc = endless_field();
    noise_work ours = {.desc = *desc.noise, .scratch = &scratch};

    ours.desc.warp = warp;
    desc.noise = &ours.desc;

    noise_work peer = ours;

    if (!scratch.memory ||
        field_open(scratch.memory, simd_best(), &desc, &scratch, &ours.source, NULL) != SCREE_OK)
        bench_fail("the field could not be made");

    bench_case result = bench_compare((bench_side){time_blocks, &ours}, (bench_side){time_blocks, &peer});
    double evaluations =
        (double)BLOCK_COUNT * BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE * (ours.desc.octaves + (warp > 0 ? 3 : 0));

    bench_check_agreement("solid samples", (double)ours.solid_count, (double)peer.solid_count, 0.15);
    bench_check_agreement("crossing edges", (double)ours.crossing_count, (double)peer.crossing_count, 0.3);

    /* For one point of one octave. */
    result.unit = "ns";
    result.ours *= 1e6 / evaluations;
    result.peer *= 1e6 / evaluations;
    bench_report_as(report, result, name, "stb_perlin", goal);

    field_close(ours.source);
    arena_destroy(&scratch);
    heap_close(scratch.memory);
}

void bench_terrain_noise(bench *report)
{
    compare_noise(report, "terrain/noise-grid", 0, "30 times");
    compare_noise(report, "terrain/noise-points", WARP, "4 times");
}
